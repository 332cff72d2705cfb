"""Creeps that harden for one evening of a campaign, since they are no match for its heroes."""

from collections import Counter

import pytest

from companion.analysis.tuning.ladder import strength
from companion.defence.campaign.standing import PlayedGame
from companion.defence.maps.layouts import layouts
from companion.defence.ratings import rating_holds
from companion.engine import limits
from companion.engine.model import checked
from companion.exchange.presets import presets
from companion.exchange.printing import contents
from companion.games import GAMES
from companion.games.four_phase.rules import start as four_phase_start
from companion.games.point_buy.content.scenario import Pack
from companion.games.point_buy.rules import start as point_buy_start
from tests.support.heroes import hero
from tests.support.point_buy import creep
from tests.support.simulated_campaign import EVERYONE, SimulatedCampaign
from tests.support.tuning import Pretending, quick_search  # noqa: F401

MIGHTY = [("greenskin-tide", "archmage", 1), ("valley-road", "arrow-tower", 3)]


def before_the_finale(preset, profile, level):
    """Return a campaign of three evenings, in which everybody has kept this tower."""
    campaign = SimulatedCampaign(presets(GAMES)[preset], evenings=3)
    game = campaign.game
    heroes = [hero(name, profile, name).replace(level=level) for name in EVERYONE]
    scenario = game.tuning.prepared(game.scenario_type(name="Past", heroes=heroes), EVERYONE)
    state = game.begin(campaign.pack, scenario, EVERYONE, 1, True).state
    for number in (1, 2):
        won = state.replace(evening=campaign.standing.next, result="victory")
        campaign.games.append(PlayedGame(f"game-{number}", number, won))
    return campaign


async def composed(campaign):
    composer = campaign.composer(EVERYONE)
    return composer, await composer.run(Pretending(lambda scenario, luck: luck * 9))


def health_and_reward(roster):
    if hasattr(roster, "creeps"):
        return {key: (each.health, each.value) for key, each in roster.creeps.items()}
    return {key: (each.wounds, each.gold) for key, each in roster.monsters.items()}


@pytest.mark.parametrize(("preset", "profile", "level"), MIGHTY)
async def test_mighty_heroes_meet_a_hardened_enemy_in_handy_waves(preset, profile, level):
    campaign = before_the_finale(preset, profile, level)
    usual = health_and_reward(campaign.pack)
    composer, tuned = await composed(campaign)
    scenario = tuned.scenario
    state = composer.opening(scenario, seed=1, app_dice=True).state

    assert tuned.hardening > 1
    hardened = {key: (health * tuned.hardening, paid) for key, (health, paid) in usual.items()}
    assert health_and_reward(state.roster) == health_and_reward(tuned.job.pack) == hardened
    assert rating_holds(composer.pack, scenario)
    assert f"has {tuned.hardening}× its" in state.evening.house_rule
    assert state.description.endswith(f"House rule: {state.evening.house_rule}")
    assert type(state).model_validate_json(state.model_dump_json()) == state

    assert scenario.map in layouts(campaign.table, scenario.map_shape)
    assert all(len(wave) <= 20 and max(Counter(wave).values()) <= 10 for wave in scenario.waves)
    foes = {foe.id: foe for foe in campaign.game.tuning.foes(campaign.pack)}
    strengths = [strength(foes[key] for key in wave) for wave in scenario.waves]
    assert strengths == sorted(strengths)

    assert health_and_reward(campaign.pack) == health_and_reward(campaign.campaign.pack) == usual


async def test_no_wave_outgrows_the_table_though_fuller_waves_keep_helping():
    pretending = Pretending(lambda scenario, luck: luck * 9)

    async def with_lone_turns(job, report):
        lone = 18 - sum(map(len, job.scenario.waves)) // 12
        await pretending(job, lambda trial: report(trial.replace(turns=40, lone_turns=lone)))

    await before_the_finale(*MIGHTY[0]).composer(EVERYONE).run(with_lone_turns)
    tried = {wave for job in pretending.jobs for wave in job.scenario.waves}
    assert len(pretending.jobs) > 2
    assert all(len(wave) <= 20 and max(Counter(wave).values()) <= 10 for wave in tried)


@pytest.mark.parametrize(
    ("mighty", "start", "kind"),
    [(MIGHTY[0], point_buy_start, "Creep"), (MIGHTY[1], four_phase_start, "Monster")],
)
async def test_a_card_that_is_printed_from_a_hardened_game_says_so(mighty, start, kind):
    campaign = before_the_finale(*mighty)
    wave_kind = campaign.game.scenario_type.wave_kind
    longest_note = "Painted by Bo.".ljust(limits.NOTE_LENGTH, ".")
    noted = {
        key: each.replace(note=longest_note) for key, each in campaign.pack.of(wave_kind).items()
    }
    campaign.pack = campaign.pack.with_profiles(wave_kind, noted)
    composer, tuned = await composed(campaign)
    state = composer.opening(tuned.scenario, seed=1, app_dice=True).state
    assert type(state).model_validate_json(state.model_dump_json()) == state

    cards = contents(GAMES, start.pack_of(state, "Finale")).cards
    assert kind in {card.kind for card in cards}
    for card in cards:
        printed = " ".join(line.text for line in card.lines)
        says_so = f"House rule: {state.evening.house_rule} Painted by Bo." in printed
        assert says_so == (card.kind == kind)


async def test_the_next_evening_does_not_inherit_a_hardening():
    campaign = before_the_finale(*MIGHTY[0])
    campaign.games.pop()
    composer, tuned = await composed(campaign)
    state = composer.opening(tuned.scenario, seed=1, app_dice=True).state
    assert state.evening.house_rule
    campaign.games.append(PlayedGame("game-2", 2, state.replace(result="victory")))
    following = campaign.composer(EVERYONE)
    assert following.pack.creeps == campaign.pack.creeps
    assert not following.evening.house_rule


def test_hardening_stops_at_the_most_that_a_profile_can_have():
    pack = Pack(name="Box", creeps={"wyrm": creep("extra-health=6000", "Wyrm")})
    assert checked(GAMES["point-buy"].tuning.hardened(pack, 2)).creeps["wyrm"].health == 10_000
    hardened = checked(GAMES["four-phase"].tuning.hardened(presets(GAMES)["valley-road"], 1000))
    assert {monster.wounds for monster in hardened.monsters.values()} == {999}
