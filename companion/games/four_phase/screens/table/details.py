"""A monster or a building in full: every number with its working, and every value correctable."""

from functools import partial
from typing import Any

import flet as ft

from companion.engine.rules.actions import Action
from companion.engine.words import count
from companion.ui.foresight.table_odds import workings
from companion.ui.reactive.live import when
from companion.ui.table.corrections import number_row
from companion.ui.table.markers import marker_editor
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button, toggle
from companion.ui.widgets.forms import ask_text, choice
from companion.ui.widgets.labels import caps, facts, note, text
from companion.ui.widgets.layout import column, flow
from companion.ui.widgets.profiles import pick_listed
from companion.ui.widgets.wave_editor import wave_editor
from ...content.profiles import BUILDINGS, EffectKind
from ...content.wording import improvements, stat_lines
from ...foresight.odds import odds_against
from ...rules import actions, calculations
from ...rules.corrections import MONSTER_RANGES, STRONGEST_MARKER, building_ranges
from ...rules.state import Building, Game, Monster
from ..wording import held_back, listing, ready

_STATS = {"xp": "XP", "level": "Level", "wounds": "Wounds", "number": "Number"}
_MARKERS: dict[EffectKind, str] = {"poison": "Poison strength", "slow": "Inches slowed"}


def _rolls_at(game: Game, monster: Monster) -> str:
    lines = []
    for building in game.buildings_in_order():
        if building.kind == "gates":
            lines.append(
                f"At {building.name}, {calculations.against_gate(game, monster, building).working}"
            )
            continue
        hit, wound = calculations.strike(game.rules, game.arms(building), game.profile_of(monster))
        hits = f"hits on {hit.working}; " if hit else ""
        lines.append(f"{building.name} {hits}wounds on {wound.working}")
    if "poison" in monster.markers:
        lines.append(f"Its poison wounds on {calculations.poison(game, monster).working}")
    return "\n".join(lines) or "Nothing is built yet."


def open_monster(seat: Seat[Game], key: str) -> None:
    def monster() -> Monster:
        return seat.game.unit(key)

    def about() -> list[str]:
        profile = seat.game.profile_of(monster())
        return [*stat_lines(profile), calculations.move_working(seat.game, monster()), profile.note]

    def stat(name: Any) -> ft.Control:
        def correct(value: int) -> Action:
            return actions.CorrectMonster(monster=key, stat=name, value=value)

        ends = MONSTER_RANGES[name]
        return number_row(seat, _STATS[name], lambda: getattr(monster(), name), correct, *ends)

    def amount(kind: EffectKind) -> int:
        return held.amount if (held := monster().markers.get(kind)) else 0

    def mark(kind: EffectKind, to: int) -> Action:
        return actions.CorrectMarker(monster=key, effect=kind, amount=to)

    def marker(kind: EffectKind) -> ft.Control:
        ends = (0, STRONGEST_MARKER[kind])
        return number_row(seat, _MARKERS[kind], partial(amount, kind), partial(mark, kind), *ends)

    def kill(player: str) -> ft.Control:
        players = seat.game.players
        label = f"Kill, for {players[player].name}" if len(players) > 1 else "Kill, with gold"
        action = actions.RemoveMonster(monster=key, killed=True, player=player)
        return button(label, partial(seat.play, action), "bad")

    def corrections() -> ft.Control:
        down = partial(amount, "knock-down")
        flip = toggle(
            "Knocked down", lambda: bool(down()), lambda: seat.play(mark("knock-down", 1 - down()))
        )
        remove = partial(seat.play, actions.RemoveMonster(monster=key))
        ends = flow(
            flip, *map(kill, sorted(seat.game.players)), button("Remove, no gold", remove, "bad")
        )
        return column(stat("wounds"), *map(marker, _MARKERS), stat("number"), ends)

    def make() -> ft.Control:
        return column(
            facts(about),
            None if seat.player else corrections(),
            marker_editor(seat, key),
            workings(seat.device, lambda: odds_against(seat.game, monster())),
            caps("Rolls"),
            note(lambda: _rolls_at(seat.game, monster()), 13),
        )

    seat.device.open(
        lambda: seat.game.called(monster()), make, while_=lambda: key in seat.game.monsters
    )


def building_facts(game: Game, building: Building) -> list[str]:
    profile = game.profile_of(building)
    owner = f"{game.players[building.owner].name}'s " if len(game.players) > 1 else ""
    if building.kind == "gates":
        return [f"{owner}{profile.name}", *stat_lines(profile), profile.note]
    lines = [f"{owner}{profile.name}, with {count(building.kills, 'kill')}"]
    lines += stat_lines(game.arms(building))
    if building.kind == "towers":
        tower = game.roster.towers[building.profile]
        for number, level in enumerate(tower.levels, 2):
            xp = f"{building.xp} of " * (number == building.level + 1) + f"{level.xp} XP"
            stage = "reached" if number <= building.level else xp
            lines.append(f"Level {number} ({stage}): {improvements(tower, level)}")
    return [*lines, profile.note]


def open_building(seat: Seat[Game], key: str) -> None:
    device = seat.device

    def building() -> Building:
        return seat.game.building(key)

    def stat(name: Any, ends: tuple[int, int]) -> ft.Control:
        def correct(value: int) -> Action:
            return actions.CorrectBuilding(building=key, stat=name, value=value)

        return number_row(seat, _STATS[name], lambda: getattr(building(), name), correct, *ends)

    def rename() -> None:
        def save(name: str) -> object:
            return seat.play(actions.RenameBuilding(building=key, name=name))

        ask_text(device, "Rename", "Name", building().name, save)

    def give(player: str) -> object:
        return seat.play(actions.CorrectOwner(building=key, player=player))

    def corrections() -> ft.Control:
        players = seat.open_game.ruleset.players(seat.game)
        reload = partial(seat.play, actions.Reload(building=key))
        remove = partial(seat.play, actions.RemoveBuilding(building=key))
        return column(
            *(stat(*pair) for pair in building_ranges(seat.game, building()).items()),
            choice("Owner", players, lambda: building().owner, give) if len(players) > 1 else None,
            flow(
                when(lambda: building().has_fired, lambda: button("Give its attacks back", reload)),
                button("Rename", rename),
                button("Remove, no refund", remove, "bad"),
            ),
            gap=12,
        )

    def make() -> ft.Control:
        own = flow(button("Rename", rename)) if seat.player == building().owner else None
        about = facts(lambda: building_facts(seat.game, building()))
        return column(
            about, own if seat.player else corrections(), marker_editor(seat, key), gap=12
        )

    device.open(lambda: building().name, make, while_=lambda: key in seat.game.buildings)


def open_coming(seat: Seat[Game]) -> None:
    """Show the next wave, which the game master may also edit or roll again."""

    def summary() -> str:
        entering = ready(seat.game)
        waiting = held_back(seat.game)
        if entering and waiting:
            return f"Ready: {entering}\n{waiting}"
        return entering or waiting or "Nothing is coming."

    def make() -> ft.Control:
        if seat.player:
            return text(summary)
        editor = wave_editor(
            seat.device,
            listing(seat.game.roster, "monsters"),
            lambda: seat.game.coming,
            lambda wave: seat.play(actions.EditWave(coming=wave)),
        )
        again = partial(seat.play, actions.RollWaveAgain())
        return column(
            when(lambda: held_back(seat.game), lambda: text(summary)),
            button(
                "Roll again", again, picture=ft.Icons.REFRESH, enabled=lambda: seat.game.more_waves
            ),
            editor,
        )

    seat.device.open("The next wave", make)


def add_monster(seat: Seat[Game]) -> None:
    def add(key: str) -> object:
        return seat.play(actions.AddMonster(profile=key))

    pick_listed(seat.device, "Add a monster", listing(seat.game.roster, "monsters"), add)


def add_building(seat: Seat[Game], player: str) -> None:
    offered = [(kind, item) for kind in BUILDINGS for item in listing(seat.game.roster, kind)]

    def add(place: str) -> object:
        kind, item = offered[int(place)]
        return seat.play(actions.AddBuilding(among=kind, profile=item.key, player=player))

    items = [item._replace(key=str(place)) for place, (_, item) in enumerate(offered)]
    pick_listed(seat.device, "Add a building, free", items, add)
