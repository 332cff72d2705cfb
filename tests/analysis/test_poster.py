"""What a game's picture says, in games that are worked by hand."""

from datetime import UTC, date, datetime, timedelta, timezone
from types import SimpleNamespace

import pytest

from companion.analysis.debrief import debrief
from companion.analysis.poster import poster_of
from companion.defence.campaign.evening import Evening
from companion.defence.campaign.hero import Hero
from companion.engine.content.lending import PlainUnit
from companion.engine.highlights import Verdict
from companion.engine.rules.player_changes import HandOver
from companion.games import GAMES
from companion.games.four_phase.rules import actions as four_phase_do
from companion.games.free_table.rules import actions as free_do
from companion.games.point_buy.content.variant import Variant
from companion.games.point_buy.rules import actions as do
from companion.games.township.foresight.highlights import closest_call
from companion.games.township.rules.events import Fought
from companion.games.township.rules.state import Strength
from companion.session import open_game as open_game_module
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from companion.storage.records import MemoryRecords
from companion.ui.game_screens import screens_of
from companion.ui.poster.picture import picture
from companion.ui.poster.shapes import Words
from tests.support import four_phase, free_table, township
from tests.support.foresight import replay
from tests.support.point_buy import begin, creep, tower
from tests.support.point_buy_variants import duel
from tests.support.saved_games import play, start

ARCHER = tower("pistol=3", "Archer", icon="bowman", colour="green")
CREEPS = {"goblin": creep(name="Goblin"), "troll": creep("extra-health=2", "Troll")}


class Table:
    """A saved game, with the shortest ways to play Point-Buy in it."""

    @classmethod
    async def at(cls, position):
        table = cls()
        data_folder = await DataFolder.open(GAMES, MemoryRecords())
        table.open_game = await start(data_folder, position, "Harrow Ford")
        return table

    @classmethod
    async def facing(cls, *waves, lives=3, **scenario):
        """Return a game with one Archer, against waves of one creep each."""
        at = begin(
            {"archer": ARCHER}, CREEPS, waves=[(key,) for key in waves], lives=lives, **scenario
        )
        while at.game.question:
            at.play(do.ReportStartingRoll(faces=(), finish=True))
        if not at.game.towers:
            at.play(do.AddTower(profile="archer"))
        return await cls.at(at)

    @property
    def game(self):
        return self.open_game.state

    @property
    def creep(self):
        return self.game.units_in_order()[0].id

    async def play(self, *actions):
        await play(self.open_game, *actions)

    async def hit(self):
        """Have the first tower hit the first creep, and end the turn."""
        shooter = self.game.towers_in_order()[0].id
        shot = do.Shoot(tower=shooter, weapon="pistol", target=self.creep, roll=False)
        await self.play(shot)
        await self.end_turn()

    async def leak(self):
        await self.play(do.ReportLeaks(creeps=(self.creep,)))
        await self.end_turn()

    async def end_turn(self):
        if self.game.phase in ("enemy", "defender") and not self.game.result:
            await self.play(do.FinishTurn())

    async def wave(self, *turns):
        await self.play(do.StartWave())
        for turn in turns:
            await turn()

    async def poster(self, zone=UTC, campaign_name=""):
        story = await debrief(self.open_game.definition, self.open_game.journal)
        return poster_of(story, zone, campaign_name)

    async def highlights(self):
        return (await self.poster()).highlights

    async def words_in_picture(self):
        shapes = picture(await self.poster(), screens_of(self.open_game.definition).emblem, {})
        return [shape.text for shape in shapes if isinstance(shape, Words)]


def sentences(highlights):
    return [feat.sentence for feat in highlights.feats]


def set_clock(monkeypatch, moment):
    monkeypatch.setattr(open_game_module, "time", SimpleNamespace(time=moment.timestamp))


async def test_a_victory_that_cost_a_life(monkeypatch):
    set_clock(monkeypatch, datetime(2026, 3, 5, 20, tzinfo=UTC))
    table = await Table.facing("goblin", "goblin", "goblin")
    await table.wave(table.hit)
    await table.wave(table.leak)
    await table.wave(table.hit)
    poster = await table.poster()
    assert poster.sentences.splitlines() == [
        "Defender played Harrow Ford on 5 March 2026.",
        "Victory. The defence held all 3 waves, with 2 lives left.",
        "Best tower: Archer, with 2 kills.",
        "Closest call: wave 2 left the defence with 2 lives.",
    ]
    highlights = poster.highlights
    assert highlights.trend.marks == ["Start", "1", "2", "3"]
    assert highlights.trend.lines == {"": [3, 3, 2, 2]}
    assert highlights.gallery == ("Top towers", [("Archer", ARCHER.appearance, "", "2 kills")])
    assert highlights.totals == ["2 creeps killed", "1 got through"]


async def test_a_flawless_win_names_the_creep_that_lasted_longest():
    table = await Table.facing("troll", "goblin")
    await table.wave(table.hit, table.end_turn, table.hit, table.hit)
    await table.wave(table.hit)
    call = "Closest call: Troll lasted 4 turns in wave 1, until Archer stopped it."
    assert sentences(await table.highlights())[-1] == call


async def test_a_defeat_names_the_creep_that_was_nearly_stopped():
    table = await Table.facing("troll", "goblin", "goblin", lives=2)
    await table.wave(table.hit, table.hit, table.leak)
    await table.wave(table.leak)
    highlights = await table.highlights()
    assert highlights.verdict == Verdict("Defeat", "The last life fell in wave 2.", lost=True)
    assert sentences(highlights) == [
        "Closest call: Troll got through wave 1 with only 1 health left."
    ]
    assert highlights.trend.lines == {"": [2, 1, 0]}
    assert not highlights.gallery.portraits


async def test_what_was_undone_or_corrected_cost_nothing():
    table = await Table.facing("goblin", "goblin")
    await table.play(do.StartWave())
    await table.play(do.ReportLeaks(creeps=(table.creep,)), Undo())
    await table.hit()
    await table.play(do.CorrectCounter(counter="lives", value=1))
    await table.play(do.CorrectCounter(counter="lives", value=3))
    await table.wave(table.hit)
    highlights = await table.highlights()
    assert highlights.trend.lines == {"": [3, 3, 3]}
    assert "Goblin lasted 1 turn in wave 2" in sentences(highlights)[-1]


async def test_a_leak_that_was_remembered_late_takes_back_the_kill():
    table = await Table.facing("goblin", "goblin", lives=1)
    await table.play(do.StartWave())
    goblin = table.creep
    archer = table.game.towers_in_order()[0].id
    await table.play(do.Shoot(tower=archer, weapon="pistol", target=goblin, roll=False))
    await table.play(do.RememberLate(wave=1, turn=1, report=do.ReportLeaks(creeps=(goblin,))))
    assert sentences(await table.highlights()) == [
        "Closest call: Goblin took the last life in wave 1."
    ]


async def test_playing_on_changes_neither_the_result_nor_its_day(monkeypatch):
    set_clock(monkeypatch, datetime(2026, 3, 5, 23, 30, tzinfo=UTC))
    table = await Table.facing("goblin", lives=1)
    await table.wave(table.hit)
    set_clock(monkeypatch, datetime(2026, 3, 12, 20, tzinfo=UTC))
    await table.play(do.PlayOn())
    await table.wave(table.leak)
    assert table.game.result == "defeat"
    poster = await table.poster()
    sentence = "The defence held the wave, with 1 life left. Play went on to wave 2."
    assert poster.highlights.verdict == Verdict("Victory", sentence)
    assert poster.highlights.trend.lines == {"": [1, 1, 0]}
    assert poster.day == date(2026, 3, 5)
    assert (await table.poster(timezone(timedelta(hours=1)))).day == date(2026, 3, 6)


async def test_a_flag_that_was_won_back():
    table = await Table.facing("goblin", variant=Variant(goal="flags"))
    await table.play(do.StartWave())
    await table.play(do.ReportLeaks(creeps=(table.creep,)))  # it takes a flag
    await table.hit()
    highlights = await table.highlights()
    assert highlights.verdict.sentence == "The defence held the wave, with 3 flags left."
    call = "Closest call: Goblin had a flag in wave 1, until Archer stopped it."
    assert sentences(highlights)[-1] == call
    assert highlights.trend.title == "Flags, wave by wave"


async def test_rivals_each_have_their_own_lives():
    rivals = {"players": ("Red", "Blue"), "contest": "survival", "lanes": "twin"}
    at = duel(rivals, phase="enemy", lives=1)
    table = await Table.at(at)
    await table.leak()
    await table.end_turn()
    highlights = await table.highlights()
    sentence = "Blue kept 1 life and Red fell in wave 1."
    assert highlights.verdict == Verdict("Blue wins", sentence, names={"Red", "Blue"})
    assert "Red and Blue" not in await table.words_in_picture()
    assert highlights.trend.lines == {"Red": [1, 0], "Blue": [1, 1]}


async def test_a_commander_is_named_and_can_win():
    table = await Table.at(duel({"players": ("Red",), "commander": "Max"}, phase="enemy", lives=1))
    await table.leak()
    highlights = await table.highlights()
    assert highlights.verdict == Verdict("Max wins", "The last life fell in wave 1.")
    assert highlights.players == ["Red", "Max (commander)"]
    assert "Red and Max (commander)" in await table.words_in_picture()


async def test_a_tower_that_changes_hands_keeps_its_kills():
    table = await Table.facing("goblin", "goblin", variant=Variant(players=("Ann", "Bo")))
    await table.wave(table.hit)
    await table.play(HandOver(player="player-1", to="player-2"))
    await table.wave(table.hit)
    assert sentences(await table.highlights())[0] == "Best tower: Archer (Bo), with 2 kills."


async def test_a_campaigns_game_shows_its_evening_and_heroes():
    hero = Hero(name="Old Reliable", player="Defender", profile="archer", kills=7)
    at = begin({"archer": ARCHER}, CREEPS, waves=[("goblin",)], heroes=[hero])
    while at.game.question:
        at.play(do.ReportStartingRoll(faces=(), finish=True))
    evening = Evening(campaign="c", number=2, out_of=4, title="The Ford", story="They come.")
    at.game = at.game.replace(evening=evening)
    table = await Table.at(at)
    await table.wave(table.hit)
    poster = await table.poster(campaign_name="The Long March")
    assert poster.occasion == "The Long March, evening 2 of 4"
    portrait = ("Old Reliable", ARCHER.appearance, "Defender", "8 kills")
    assert poster.highlights.gallery == ("Heroes, and all their kills so far", [portrait])
    assert (await table.poster()).occasion == "Evening 2 of 4"


async def test_four_phase_counts_by_waves_and_wounds():
    ogre = four_phase.monster("Ogre", wounds=2)
    at = four_phase.fight([four_phase.tower("Keep")], [ogre], lives=1)
    table = await Table.at(at)
    await table.play(four_phase_do.ReportWound(building=at.building().id, monster=at.monster().id))
    while table.game.step != "movement":
        await table.play(four_phase_do.MoveOn())
    await table.play(four_phase_do.ReportLeaks(monsters=at.ids(1)))
    highlights = await table.highlights()
    assert highlights.verdict == Verdict("Defeat", "The last life fell in wave 1.", lost=True)
    assert sentences(highlights) == [
        "Closest call: Ogre got through wave 1 with only 1 wound left."
    ]
    assert highlights.trend.lines == {"": [1, 0]}


async def test_a_monster_lasts_from_its_first_move():
    at = four_phase.fight([four_phase.tower("Keep")], [four_phase.monster("Imp")], step="building")
    table = await Table.at(at)
    for _turn in range(2):
        await table.play(four_phase_do.MoveOn())
        while table.game.step != "combat":
            await table.play(four_phase_do.MoveOn())
    await table.play(four_phase_do.ReportWound(building=at.building().id, monster=table.creep))
    call = "Closest call: Imp lasted 2 turns in wave 1, until Keep stopped it."
    assert sentences(await table.highlights())[-1] == call


def fight(attack, defence, defender="Wall", combat="multiply", killed=False):
    """Return a Township fight with so many beads a side. The attack's multiplier is 2, to 1."""
    return Fought(
        player="one",
        side="Light",
        attack=Strength(player="one", unit="attacker_1", name="Ace", beads=attack, multiplier=2),
        defence=Strength(
            player="two", unit="defender_1", name=defender, beads=defence, multiplier=1
        ),
        combat=combat,
        killed=killed,
    )


def test_townships_closest_call_is_its_narrowest_real_fight():
    fights = [
        fight(4, 1, "Far", killed=True),
        fight(2, 5, "Near"),
        fight(0, 0, "Missed"),
        fight(1, 9, "Safe"),
    ]
    call = closest_call(township.Town().game, fights)
    assert call.sentence == "Closest call: Near held off Ace, with a strength of 5 against 4."


@pytest.mark.parametrize(
    ("narrowest", "deed"),
    [
        (fight(1, 2), "held off Ace in a dead heat"),
        (fight(2, 3, killed=True), "fell to Ace, with a strength of 3 against 4"),
        (fight(2, 2, combat="tie-break", killed=True), "fell to Ace on a tie-break"),
        (fight(2, 3, combat="tie-break"), "held off Ace, with 3 beads against 2"),
    ],
)
def test_a_township_fight_is_told_by_what_decided_it(narrowest, deed):
    assert closest_call(township.Town().game, [narrowest]).detail == deed


async def test_townships_units_share_its_kills():
    open_game = await replay(await DataFolder.open(GAMES, MemoryRecords()), "running-start", 1, 300)
    story = await debrief(open_game.definition, open_game.journal)
    sides = open_game.state.sides.values()
    kills = [int(unit.deed.split()[0]) for unit in story.highlights.gallery.portraits]
    assert sum(kills) == sum(side.kills for side in sides) > 0
    beads = {name: line[-1] for name, line in story.highlights.trend.lines.items()}
    assert beads == {side.name: side.abacus.total() for side in sides}


async def test_a_free_table_tells_what_it_counted():
    at = free_table.begin("skirmish")
    at.play(free_do.AddUnits(units=(PlainUnit(name="Captain", health=4),), owner="p1"))
    at.play(free_do.AddUnits(units=(PlainUnit(name="Brute", health=3),), owner="p2"))
    captain, brute = (unit.id for unit in at.game.units_in_order())
    table = await Table.at(at)
    await table.play(
        free_do.StepCounter(key="score.p1", by=2),
        free_do.SetTurn(value=2),
        free_do.StepUnits(units=(captain, brute), stat="health", by=-2),
        free_do.StepUnits(units=(captain,), stat="xp", by=3),
        free_do.StepCounter(key="score.p2", by=5),
    )
    score = "Score after 2 turns: Red 2 and Blue 5."
    names = {"Red", "Blue"}
    assert (await table.highlights()).verdict == Verdict("Still in play", score, names=names)
    await table.play(free_do.EndGame(ending="p2"))
    highlights = await table.highlights()
    assert highlights.verdict == Verdict("Blue won", score, names=names)
    assert "Red and Blue" not in await table.words_in_picture()
    assert [unit.name for unit in highlights.gallery.portraits] == ["Brute", "Captain"]
    assert sentences(highlights) == [
        "Best unit on the table: Captain (Red), with 3 XP.",
        "Closest call: Brute (Blue) still stands, with 1 of its 3 health.",
    ]
    assert highlights.trend.lines == {"Red": [0, 2, 2], "Blue": [0, 0, 5]}


@pytest.mark.parametrize(
    ("health", "wounds", "is_close"), [(6, 1, False), (6, 3, False), (6, 4, True), (2, 1, True)]
)
async def test_a_unit_has_a_close_call_only_if_it_is_nearly_down(health, wounds, is_close):
    at = free_table.begin("skirmish")
    at.play(free_do.AddUnits(units=(PlainUnit(name="Captain", health=health),)))
    table = await Table.at(at)
    await table.play(free_do.StepUnits(units=(table.creep,), stat="health", by=-wounds))
    assert bool((await table.highlights()).feats) == is_close


async def test_a_blank_table_claims_nothing():
    table = await Table.at(free_table.begin("blank"))
    await table.play(free_do.EndGame(ending="lost"))
    highlights = await table.highlights()
    assert highlights.verdict == Verdict("Everyone lost", "After 1 turn.", lost=True)
    assert not (highlights.gallery.portraits or highlights.feats or highlights.trend)


async def test_rivals_who_last_equally_are_told_that_bounty_decided():
    rivals = {"players": ("Red", "Blue"), "contest": "survival", "lanes": "twin"}
    at = duel(rivals, waves=[("c1",)], lives=2)
    table = await Table.at(at.play(do.RemoveCreep(creep=at.creep(2).id)))
    await table.hit()
    sentence = "Red kept 2 lives and Blue kept 2 lives. Bounty broke the tie."
    verdict = Verdict("Red wins", sentence, names={"Red", "Blue"})
    assert (await table.highlights()).verdict == verdict
