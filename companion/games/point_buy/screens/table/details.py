"""A creep or a tower in full: every number with its working, and every value correctable."""

from functools import partial

import flet as ft

from companion.engine import limits
from companion.engine.distances import distance
from companion.engine.rules.actions import Action
from companion.engine.rules.statuses import Status
from companion.engine.words import count, tallied
from companion.ui.foresight.table_odds import workings
from companion.ui.reactive.live import each
from companion.ui.table.corrections import number_row
from companion.ui.table.markers import marker_editor
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button, toggle
from companion.ui.widgets.forms import ask_text, choice
from companion.ui.widgets.labels import caps, facts, note
from companion.ui.widgets.layout import column, flow, in_rows
from ...content import catalogue
from ...content.catalogue import ABILITIES
from ...content.house import MARK, HouseStatus
from ...content.options import counted
from ...foresight.odds import odds_against
from ...rules import actions, calculations
from ...rules.combat import auras
from ...rules.corrections import most_turns
from ...rules.state import PLAYER, Creep, Game, Tower
from ..wording import weapon_lines

_PRIORITIES = {
    "": "Nearest the objective",
    "the strongest": "Strongest",
    "the weakest": "Weakest",
    "the fastest": "Fastest",
    "the closest": "Closest",
}


def _creep_facts(game: Game, creep: Creep) -> list[str]:
    profile, move = game.profile_of(creep), calculations.move(game, creep)
    stated = " (a stated value)" if profile.stated_value else ""
    lines = [
        f"Worth {count(profile.value, 'point')}{stated}. Moves"
        f" {distance(move.value)}: {move.working}."
    ]
    lines += [f"Its base move of {distance(profile.move)} is a {MARK}."] * bool(profile.stated_move)
    for held in creep.statuses_in_order():
        if isinstance(held.kind, HouseStatus):
            lines.append(f"{held.kind.name}: {held.kind.effect}")
    lines += [
        f"{catalogue.TRAITS[key].name}: {catalogue.TRAITS[key].effect}"
        for key in counted(profile.traits)
        if key not in ("extra-health", "fast", "slow")
    ]
    for kind, brood in profile.broods.items():
        units = tallied(game.roster.creeps[key].name for key in brood.units)
        rate = "" if kind == "splitting" else f", {brood.rate} a turn"
        lines.append(f"{catalogue.BROODS[kind].name}: {units}{rate}.")
    return [*lines, profile.note] if profile.note else lines


def _shots_at(game: Game, creep: Creep) -> str:
    lines = []
    for tower in (t for t in game.towers_in_order() if game.reaches(t, creep.lane)):
        profile = game.profile_of(tower)
        for weapon in profile.carried:
            need = calculations.need(game, tower, weapon, creep)
            damage = calculations.damage(
                profile, weapon, game.profile_of(creep), creep.auras, close=False
            )
            lines.append(
                f"{tower.name}, {profile.weapon(weapon).name}: {need.value}+"
                f" ({need.working}); damage {damage.value} ({damage.working})"
            )
    return "\n".join(lines) or "No tower has a weapon."


def pick_creep(seat: Seat[Game]) -> None:
    def entry(creep: Creep) -> ft.Control:
        def tap() -> None:
            seat.device.close()
            open_creep(seat, creep.id)

        return button(f"#{creep.number}", tap, "plain", name=seat.game.called(creep), width=60)

    seat.device.open("Which creep?", lambda: flow(*map(entry, seat.game.units_in_order()), gap=6))


def open_creep(seat: Seat[Game], key: str) -> None:
    device = seat.device

    def creep() -> Creep:
        return seat.game.unit(key)

    number = partial(number_row, seat)

    def correct(status: Status, turns: int) -> Action:
        return actions.CorrectStatus(creep=key, status=status.key, turns=turns)

    def status_stepper(status: Status) -> ft.Control:
        return number(
            f"{status.name} ticks" if status.counts_ticks else f"{status.name} turns",
            lambda: creep().turns_of(status.key),
            partial(correct, status),
            0,
            most_turns(status),
        )

    def status_switch(status: Status) -> ft.Control:
        def is_on() -> bool:
            return status.key in creep().statuses

        def flip() -> object:
            return seat.play(correct(status, 0 if is_on() else 1))

        return toggle(status.adjective.capitalize(), is_on, flip, size=14)

    def aura_mark(aura: catalogue.Aura) -> ft.Control:
        def flip() -> object:
            inside = aura not in creep().auras
            return seat.play(actions.MarkAura(creep=key, aura=aura, inside=inside))

        return toggle(f"In {aura} aura", lambda: aura in creep().auras, flip, size=14)

    def stock(kind: catalogue.BroodKind) -> ft.Control:
        return number(
            "Left to summon" if kind == "summoning" else "Left aboard",
            lambda: creep().stock[kind],
            lambda n: actions.CorrectStock(creep=key, brood=kind, units=n),
            *(0, len(seat.game.profile_of(creep()).broods[kind].units)),
        )

    def remove(label: str, killed: bool, player: str = PLAYER) -> ft.Control:
        tap = partial(seat.play, actions.RemoveCreep(creep=key, killed=killed, player=player))
        return button(label, tap, "bad", size=14, expand=True)

    def removals() -> list[ft.Control]:
        players = sorted(seat.game.players.items())
        label = "Kill, for {}" if len(players) > 1 else "Kill, with bounty"
        kills = [remove(label.format(player.name), True, seat_id) for seat_id, player in players]
        return in_rows([*kills, remove("Remove, no bounty", False)], 2)

    def carrying() -> ft.Control:
        def flip() -> object:
            return seat.play(actions.CorrectFlag(creep=key, carrying=not creep().flag))

        return flow(toggle("Has a flag", lambda: creep().flag, flip, size=14))

    def path() -> ft.Control:
        def take(name: str | None) -> object:
            return seat.play(actions.CorrectPath(creep=key, path=name))

        ways: dict[str | None, str] = {None: "Undecided"}
        ways.update({way.name: way.name[:30] for way in seat.game.variant.paths})
        return choice("Path", ways, lambda: creep().path, take)

    def corrections() -> ft.Control:
        variant = seat.game.variant
        statuses = seat.game.roster.statuses_in_play()
        return column(
            number(
                "Health",
                lambda: creep().health,
                lambda n: actions.CorrectHealth(creep=key, health=n),
                *(1, limits.COUNTER),
            ),
            *(status_stepper(status) for status in statuses if most_turns(status) > 1),
            *map(stock, sorted(creep().stock)),
            number(
                "Number",
                lambda: creep().number,
                lambda n: actions.CorrectNumber(creep=key, number=n),
                *(1, limits.CREEPS_ON_TABLE),
            ),
            flow(*(status_switch(status) for status in statuses if most_turns(status) == 1), gap=6),
            carrying() if variant.goal == "flags" else None,
            path() if variant.paths else None,
            *removals(),
        )

    def make() -> ft.Control:
        return column(
            facts(lambda: _creep_facts(seat.game, creep())),
            each(flow(gap=6), lambda: auras.offered(creep(), auras.bearers(seat.game)), aura_mark),
            None if seat.player else corrections(),
            marker_editor(seat, key),
            workings(device, lambda: odds_against(seat.game, creep())),
            caps("Shots at it"),
            note(lambda: _shots_at(seat.game, creep()), 13),
        )

    device.open(lambda: seat.game.called(creep()), make, while_=lambda: key in seat.game.creeps)


def _tower_facts(game: Game, tower: Tower) -> list[str]:
    profile = game.profile_of(tower)
    stated = " (a stated cost)" if profile.stated_cost else ""
    needs = (calculations.need(game, tower, key) for key in profile.carried)
    return [
        f"{profile.name}: cost {profile.cost}{stated}, sells for {profile.sale_price},"
        f" {count(tower.kills, 'kill')}.",
        *(
            f"{w}. Hits on {n.value}+: {n.working}."
            for w, n in zip(weapon_lines(profile), needs, strict=True)
        ),
        *(
            f"{ABILITIES[key].name}{f' ×{n}' * (n > 1)}: {ABILITIES[key].effect}"
            for key, n in counted(profile.abilities).items()
        ),
        *(f"{one.name}: {one.effect}" for one in profile.statuses),
        *[f"It belongs to {game.players[tower.owner].name}."] * (len(game.players) > 1),
        *([profile.note] if profile.note else []),
    ]


def open_tower(seat: Seat[Game], key: str) -> None:
    device = seat.device

    def tower() -> Tower:
        return seat.game.tower(key)

    def correct(stunned: bool, reload: bool = False) -> object:
        return seat.play(actions.CorrectTower(tower=key, stunned=stunned, reload=reload))

    def note_priority(priority: str) -> object:
        return seat.play(actions.NotePriority(tower=key, priority=priority))

    def rename(name: str) -> object:
        return seat.play(actions.RenameTower(tower=key, name=name))

    def corrections() -> ft.Control:
        return flow(
            toggle("Stunned", lambda: tower().stunned, lambda: correct(not tower().stunned)),
            button(
                "Give its shots back",
                lambda: correct(tower().stunned, reload=True),
                enabled=lambda: bool(tower().fired),
            ),
            button("Remove, no refund", partial(seat.play, actions.RemoveTower(tower=key)), "bad"),
        )

    def make() -> ft.Control:
        about = facts(lambda: _tower_facts(seat.game, tower()))
        if seat.player not in (None, tower().owner):
            return column(about, marker_editor(seat, key))
        buffed = toggle(
            "Buffed",
            lambda: tower().buffed,
            lambda: seat.play(actions.MarkBuffed(tower=key, inside=not tower().buffed)),
        )
        return column(
            about,
            choice("It targets", _PRIORITIES, lambda: tower().priority, note_priority),
            flow(
                button(
                    "Other priority",
                    lambda: ask_text(
                        device, "Priority", "It targets", tower().priority, note_priority
                    ),
                ),
                button(
                    "Rename", lambda: ask_text(device, "Rename tower", "Name", tower().name, rename)
                ),
                buffed if auras.can_be_buffed(seat.game, tower()) else None,
            ),
            None if seat.player else corrections(),
            marker_editor(seat, key),
            gap=12,
        )

    device.open(lambda: tower().name, make, while_=lambda: key in seat.game.towers)
