"""What a tap means in Four-Phase, through real Flet sessions."""

from companion.engine.errors import MOVED_ON
from companion.games.four_phase.rules import actions as do
from tests.support.four_phase import fight, monster, tower
from tests.support.host_and_guests import evening, part, shown, together
from tests.support.saved_games import play, undo_label
from tests.support.sheet import hit


async def test_a_late_tap_for_a_poison_wound_does_not_cure_the_poison():
    position = fight([], [monster(wounds=2)]).mark("poison").until("poison")
    at = await evening(position.opening, "four-phase")
    phone = await at.seated("player-1")
    late = part(phone, "hit-poison-1")
    await play(at.open_game, do.MoveOn())
    await together((phone, late))
    assert undo_label(at.open_game) == "End poison rolls" and MOVED_ON in shown(phone)


async def test_a_splash_towers_wound_can_be_reported_after_its_effect():
    icy = tower(splash={}, effect={"kind": "slow"})
    position = fight([icy], [monster(wounds=3)] * 2, rules={"splash": "others"}).affect()
    at = await evening(position.opening, "four-phase")
    master = await at.master()
    await hit(master, "A", 1)
    await hit(master, "A", 2, "splash")
    labels = [step.label for step in at.open_game.history()]
    assert labels[:2] == ["Tower splashed #2", "Tower wounded #1"]


async def test_a_player_is_offered_the_debrief_at_the_end():
    position = fight([], [monster()]).play(do.CorrectCounter(counter="lives", value=0))
    at = await evening(position.opening, "four-phase")
    phone = await at.seated("player-1")
    assert "Debrief" in shown(phone)


async def test_a_player_who_taps_a_counter_is_told_before_typing_a_number():
    at = await evening(fight([], [monster()]).opening, "four-phase")
    phone = await at.seated("player-1")
    await phone.tap("Lives")
    assert not phone.device.dialogs and "Only the game master" in shown(phone)
