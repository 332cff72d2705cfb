"""The words that mean the same in both tower defences. The published texts explain none of them."""

from companion.engine.reference import Term

INCHES = Term(
    "inches",
    "Inches",
    'The mark " means inches, so 6" is six inches on a tape measure or a ruler. In Settings you'
    " can have every distance in centimetres.",
    also_called='inch, ", cm, centimetre, mm, millimetre, metric, unit of distance',
    origin="ruling",
)
MEASURING = Term(
    "measuring",
    "Measuring",
    "Measure a move along the route, round its bends, from the front of the miniature's base to"
    " where that front stops. Measure range in a straight line, between the nearest edges of the"
    " two bases. You may measure at any time.",
    also_called="ruler, yardstick, tape, tape measure, distance, inch, base",
    origin="ruling",
)
OVERTAKING = Term(
    "overtaking",
    "Overtaking",
    "Enemies never hold each other up: a faster one walks straight past. If several stop on the"
    " same spot, stand them side by side.",
    also_called="overtake, pass, same spot, same place, share a spot, pile up, side by side",
    origin="ruling",
)
TERRAIN = Term(
    "terrain",
    "Terrain",
    "The scenery on the table: books, mugs and boxes will do. Woods, rocks and ruins block sight."
    " Water and other miniatures do not. A tower stands beside the route, clear of the terrain.",
    also_called="scenery, obstacle, cover, tree, forest, wall, hill, river, blocks sight",
    origin="ruling",
)
