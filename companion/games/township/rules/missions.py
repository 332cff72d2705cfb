"""The two missions that last one turn: resource gathering and positioning."""

from companion.engine.errors import Refused, refuse
from companion.engine.rules.abacus import gathered
from companion.engine.words import count
from . import actions, calculations, events
from .play import Play
from .state import ACTIONS_TO_POSITION, POSITIONS, Game, Positioning, Reward, Take, opponent
from .turns import pass_turn

_ORDINALS = ("first", "second", "third", "fourth")


def trade(play: Play, _: actions.RollTrade) -> str:
    """Roll the four d8 of resource gathering, and ask the winner which beads they take."""
    play.require("gather resources", "mission")
    proposer = play.game.active
    play.tell_of(proposer, events.Launched, mission="trade")
    proposer_name = play.side(proposer).name
    opponent_name = play.side(opponent(proposer)).name
    purposes = (
        f"the beads that {proposer_name} could win",
        f"the beads that {opponent_name} could win",
        f"the most cells that {proposer_name} could take from",
        f"the most cells that {opponent_name} could take from",
    )
    with play.throw("Resource gathering"):
        digits = tuple(play.roll("trade", 8, purpose) for purpose in purposes)
    deal = calculations.deal(digits, play.game.rules.halves)
    taker = proposer if deal.to_proposer else opponent(proposer)
    play.tell_of(
        taker,
        events.Dealt,
        proposer=proposer,
        digits=digits,
        rounded=deal.rounded,
        beads=deal.beads,
        cells=deal.cells,
    )
    play.set(phase="trade", question=Take(player=taker, beads=deal.beads, cells=deal.cells))
    # A taker with no room is still asked, because they may release beads first.
    if not play.side(opponent(taker)).abacus.total():
        take(play, actions.TakeBeads(beads=()))
    return "Resource gathering"


def take(play: Play, action: actions.TakeBeads) -> str:
    question = play.answer(Take)
    refuse(calculations.objection(play.game, question, action.beads))
    beads = gathered(action.beads)
    total = sum(entry.count for entry in beads)
    play.tell_of(question.player, events.Took, beads=total)
    for entry in beads:
        play.slide(opponent(question.player), entry.row, entry.category, -entry.count, "trade")
    for entry in beads:
        play.slide(question.player, entry.row, entry.category, entry.count, "trade")
    pass_turn(play)
    return f"Take {count(total, 'bead')}"


def targets_to_roll(game: Game) -> int:
    """Return how many targets positioning has: four, or one for each living unit if fewer."""
    living = sum(len(side.living) for side in game.sides.values())
    return min(len(_ORDINALS), living)


def roll_targets(play: Play, _: actions.RollTargets) -> str:
    play.require("start positioning", "mission")
    target_count = targets_to_roll(play.game)
    if target_count == 0:
        raise Refused("No unit is alive to fill a position.")
    play.tell_of(play.game.active, events.Launched, mission="positioning")
    targets: list[int] = []
    with play.throw("Target positions"):
        for ordinal in _ORDINALS[:target_count]:
            face = play.roll("positions", len(POSITIONS), f"the {ordinal} space")
            while face in targets and play.game.rules.duplicates == "roll-again":
                purpose = f"the {ordinal} space again, since {face} is a repeat"
                face = play.roll("positions", len(POSITIONS), purpose)
            targets.append(face)
    positioning = Positioning(targets=tuple(sorted(set(targets))))
    play.set(phase="positioning", positioning=positioning)
    play.tell(events.TargetsSet(targets=positioning.targets))
    return "Positioning"


def spend_action(play: Play, action: actions.SpendAction) -> str:
    play.require("use a positioning action", "positioning")
    assert play.game.positioning
    done = (*play.game.positioning.done, action.manoeuvre)
    if len(done) > ACTIONS_TO_POSITION:
        raise Refused("All three actions are used. Are the targets filled?")
    play.set(positioning=play.game.positioning.replace(done=done))
    play.tell_of(play.game.active, events.Manoeuvred, manoeuvre=action.manoeuvre, number=len(done))
    if play.game.rules.positioning == "paid":
        play.pay_to_move(action.row)
    return f"Positioning action {len(done)}"


def succeed(play: Play, _: actions.ReportSuccess) -> str:
    play.require("report filled targets", "positioning")
    with play.throw("Reward"):
        beads = play.roll("positions", 6, "the reward")
    play.tell_of(play.game.active, events.Positioned, reward=beads)
    play.set(question=Reward(player=play.game.active, beads=beads))
    return "Targets filled"


def fail(play: Play, _: actions.ReportFailure) -> str:
    play.require("give up the targets", "positioning")
    play.tell_of(play.game.active, events.Positioned, reward=0)
    pass_turn(play)
    return "Targets not filled"


def place_reward(play: Play, action: actions.PlaceReward) -> str:
    question = play.answer(Reward)
    refuse(calculations.objection(play.game, question, action.beads))
    for entry in gathered(action.beads):
        play.slide(question.player, entry.row, entry.category, entry.count, "reward")
    unplaced = question.beads - sum(entry.count for entry in action.beads)
    if unplaced > 0:
        play.tell_of(question.player, events.Lost, beads=unplaced, reason="reward")
    pass_turn(play)
    return "Place the reward"
