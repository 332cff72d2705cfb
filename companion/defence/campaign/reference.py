"""The house rules for heroes, as both defences' references state them."""

from companion.engine.reference import Chapter, Rule, ours


def heroes_chapter(worth: Rule) -> Chapter:
    """Return the chapter on heroes. `worth` is the game's own rule for what one is worth."""
    rules = (
        ours(
            "After a campaign's game, won or lost, each player keeps one tower as their hero. It"
            " starts their next game on the table, free, and keeps its name and its kills.",
            also_called="hero, campaign, veteran, crown, keep a tower",
        ),
        ours(
            "A player who does not choose keeps the hero that they came with, or else their tower"
            " with most kills. Taking a new hero retires the old one."
        ),
        ours(
            "Equal terms: a player whose hero is worth less than the best at the start, or who has"
            " none, is paid the difference.",
            also_called="missed a week, catch up, fair",
        ),
        ours(
            "One who joins later is paid that difference too, or pays it if their hero is worth"
            " more. What the others were paid and have yet to spend is left out of the average"
            " purse."
        ),
        ours(
            "The hero of one who takes over a seat, or whose name is corrected, stands at once."
            " The seat pays its worth, as far as its purse goes."
        ),
        worth,
        ours("A hero cannot be sold. One that the game master removes can still be kept."),
        ours(
            "A hero that is handed over is only lent, and nobody else can keep it. A player who"
            " has none yet, and gives up their towers or their seat, keeps the one with most kills."
        ),
        ours("A hero uses up a miniature like any tower. If none is left for it, use a stand-in."),
        ours(
            "An enemy that is no match for the defence hardens for one evening of a campaign. Each"
            " then takes two or more times as much to kill, and pays the same. The evening's story"
            " says how much, and its cards have the right figures.",
            also_called="hardened, tougher, more health, more wounds",
        ),
    )
    return Chapter("Heroes", rules)
