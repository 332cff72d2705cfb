"""The titles and sentences from which a campaign's story is told.

A chapter's story is a *scene*, which fits its place in the campaign, and then a sentence on its
star, for whose name "{}" stands. That name is the user's own text. It is never made plural, takes
no article and governs no verb, so that "Orc", "Wolves" and "The Butcher" all read well.

A scene must be true whether the evening before it was won or lost, and suit any period.
"""

from typing import NamedTuple

from companion.defence.tuning import Threat


class Lines(NamedTuple):
    """The titles and the sentences for one kind of chapter."""

    titles: tuple[str, ...]
    sentences: tuple[str, ...]


CAMPAIGN_NAMES = (
    "The Long Watch",
    "The Road Must Hold",
    "Fire on the Border",
    "The Last Outpost",
    "A Season of Smoke",
    "The Thin Line",
    "Until the Thaw",
    "The War for the Pass",
)

OPENING = Lines(
    ("Smoke on the Horizon", "The First Alarm", "An End to Quiet", "Strangers on the Road"),
    (
        "The road has been quiet for so long that grass grows in the ruts.",
        "At dusk the birds go up from the far ridge, all at once.",
        "The outpost up the valley has not answered for three days.",
        "You were promised a dull posting, and until tonight it was one.",
        "The last of the farmers hurry in, and the barrier drops behind them.",
    ),
)
# For the evenings between the first and the last.
MIDDLE_SCENES = (
    "The dead are barely counted when the alarm sounds again.",
    "Rain has turned the road to mud, and something is wading through it.",
    "You have had one night of sleep, and there will not be a second.",
    "There are more fires on the hills than there were last night.",
    "The relief column is late, and nobody speaks of it any more.",
    "You have patched the defences with doors, crates and hope.",
    "A cold wind brings the sound of many feet.",
    "The supplies are counted twice, and come out short both times.",
)
FINALE = Lines(
    ("The Last Stand", "The Reckoning", "All or Nothing", "The Longest Night", "Here It Ends"),
    (
        "There is no ground left to give.",
        "Every fire on the hills goes out at once.",
        "By morning this will be over, one way or the other.",
        "Everyone who can still stand is on the line tonight.",
    ),
)

# For the boss, when it has been kept for the last evening.
BOSS = (
    "Behind every attack there has been one name, and tonight you meet it: “{}”.",
    "The enemy has held back its worst until now, and the word runs down the line: “{}”.",
    "The ranks part at last, and the oldest sentry breathes a name: “{}”.",
    "All the rest was only to clear the road for what the prisoners call “{}”.",
)
# And when the collection is too small for that.
FAMILIAR_BOSS = (
    "The enemy gathers for one last assault, under a name that you know too well: “{}”.",
    "One score is left to settle, and the name beside it is “{}”.",
)

# For a star that is new, by its threat. Of several threats, the first here is told of. A brood
# comes first because its other threats may be its children's.
BY_THREAT: dict[Threat, Lines] = {
    "brood": Lines(
        ("More Within", "An Ill Cargo", "The Count Is Wrong"),
        (
            "The scouts warn of something called “{}”, and say that it never comes alone.",
            "A scrawled report says “{}”, and under that: “There are more where it falls.”",
        ),
    ),
    "leader": Lines(
        ("Under One Banner", "Drums in the Dark", "The Rallying Cry"),
        (
            "The enemy has found something to rally round, and its name is “{}”.",
            "Their ranks grow bolder wherever one cry goes up: “{}”.",
        ),
    ),
    "stunning": Lines(
        ("The Silent Towers", "A Numbing Blow", "Sabotage"),
        (
            "A forward post fell silent in mid-signal, and its last word was “{}”.",
            "Something out there can silence a tower, and the crews call it “{}”.",
        ),
    ),
    "armoured": Lines(
        ("The Iron Tide", "Hard Shells", "Sparks in the Dark"),
        (
            "The patrol saw its shots glance off something new, and named it “{}”.",
            "A scout throws down a slab of armour, and says only: “{}”.",
        ),
    ),
    "hidden": Lines(
        ("Half Seen", "Out of the Mist", "Shadows on the Road"),
        (
            "The sentries keep shooting at shadows, and have a name for what they miss: “{}”.",
            "Nobody has had a clear shot at the thing that they call “{}”.",
        ),
    ),
    "fast": Lines(
        ("No Time to Aim", "The Headlong Dash", "Swift as Rumour"),
        (
            "A runner arrives barely ahead of the news, and gasps it out: “{}”.",
            "Something is coming faster than the warnings, which all say “{}”.",
        ),
    ),
    "tough": Lines(
        ("Heavy Footsteps", "Hard to Kill", "The Ground Shakes"),
        (
            "The patrol hit something again and again, and it kept walking: they call it “{}”.",
            "One good hit will not be enough for what the scouts call “{}”.",
        ),
    ),
    "warded": Lines(
        ("Charmed Lives", "Old Tricks Fail", "Proof Against Harm"),
        (
            "Not all of your tricks will work on what the scouts call “{}”.",
            "The veterans say that some harms slide off the thing that they call “{}”.",
        ),
    ),
}
# For a new star with no threat that is left to tell of. These and the next never run out.
NEWCOMER = Lines(
    (
        "Fresh Tracks",
        "A New Name",
        "The Gathering Storm",
        "Word from the Scouts",
        "The Rising Tide",
    ),
    (
        "The scouts come back with a single name: “{}”.",
        "Someone has chalked a warning on the wall, and it reads “{}”.",
        "There are strange tracks by the ford, and the trackers agree on a name: “{}”.",
        "A message gets through at last, and all that can be read of it is “{}”.",
        "The lookout stares for a long moment, and then calls down: “{}”.",
    ),
)
# For a star that may have been met before.
FAMILIAR = Lines(
    ("No Respite", "Hold the Line", "Blow upon Blow", "The Hungry Road", "Embers and Ash"),
    (
        "The lookout does not need a second glance to call it: “{}”.",
        "The report is short, and nobody is surprised by it: “{}”.",
        "The crews take their places, and pass a weary word along: “{}”.",
        "By now even the cook knows what is meant by “{}”.",
    ),
)
