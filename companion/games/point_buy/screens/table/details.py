"""A creep or a tower in full: every number with its working, and every value correctable."""

from functools import partial

import flet as ft

from companion.engine import limits
from companion.engine.distances import distance
from companion.engine.reference import Term
from companion.engine.rules.actions import Action
from companion.engine.rules.statuses import Status
from companion.engine.words import count
from companion.ui.foresight.table_odds import workings
from companion.ui.reactive.live import each
from companion.ui.table.corrections import number_row
from companion.ui.table.markers import marker_editor
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button, toggle
from companion.ui.widgets.forms import ask_text, choice
from companion.ui.widgets.keywords import words_button
from companion.ui.widgets.labels import caps, facts, note
from companion.ui.widgets.layout import column, flow, in_rows
from ...content import terms
from ...content.catalogue import Aura, BroodKind
from ...content.house import HOUSE_RULE_LABEL, HouseStatus
from ...content.keywords import status_terms, terms_of
from ...foresight.odds import odds_against
from ...rules import actions, calculations
from ...rules.combat import auras
from ...rules.corrections import most_turns
from ...rules.heroes import HEROES
from ...rules.state import Creep, Game, Tower
from ..wording import ability_effects, trait_effects, weapon_lines

# The label for each priority that a tower can be given with one tap.
_PRIORITIES = {
    "": "Nearest the exit",
    "the strongest": "Strongest",
    "the weakest": "Weakest",
    "the fastest": "Fastest",
    "the closest": "Closest",
}


def pick_creep(seat: Seat[Game]) -> None:
    """Ask for a creep by its number, and open its details."""

    def open_instead(creep_id: str) -> None:
        seat.device.close()
        open_creep(seat, creep_id)

    def number_button(creep: Creep) -> ft.Control:
        tap = partial(open_instead, creep.id)
        return button(f"#{creep.number}", tap, "plain", name=seat.game.called(creep), width=60)

    def content() -> ft.Control:
        return flow(*(number_button(creep) for creep in seat.game.units_in_order()), gap=6)

    seat.device.open("Which creep?", content)


def open_creep(seat: Seat[Game], creep_id: str) -> None:
    """Open a creep's details, for as long as it is on the table."""
    dialog = _CreepDetails(seat, creep_id)
    seat.device.open(
        lambda: seat.game.called(dialog.creep),
        dialog.content,
        while_=lambda: creep_id in seat.game.creeps,
    )


def open_tower(seat: Seat[Game], tower_id: str) -> None:
    """Open a tower's details, for as long as it is on the table."""
    dialog = _TowerDetails(seat, tower_id)
    seat.device.open(
        lambda: dialog.tower.name, dialog.content, while_=lambda: tower_id in seat.game.towers
    )


def _creep_facts(game: Game, creep: Creep) -> list[str]:
    """Return a creep's worth, move, statuses and traits, a sentence for each.

    A "stated" value or move is one that its profile gives outright, in place of the rules' own.
    """
    profile = game.profile_of(creep)
    move = calculations.move(game, creep)
    worth = count(profile.value, "point")
    if profile.stated_value:
        worth += " (a stated value)"
    lines = [f"Worth {worth}. Moves {distance(move.value)}{move.working}."]
    if profile.stated_move:
        lines.append(f"Its base move of {distance(profile.move)} is a {HOUSE_RULE_LABEL}.")
    for status in creep.statuses_in_order():
        if isinstance(status.kind, HouseStatus):
            lines.append(f"{status.kind.name}: {status.kind.effect}")
    lines += trait_effects(profile, game.roster)
    if profile.note:
        lines.append(profile.note)
    return lines


def _creep_terms(game: Game, creep: Creep) -> list[Term]:
    """Return the keywords in a creep's row and details: what has happened to it, then its own."""
    found = []
    for status in creep.statuses_in_order():
        found += status_terms(status.kind)
    for aura in auras.offered(creep, auras.bearers(game)):
        found.append(terms.PRICED[f"buffs-{aura}"])
    if creep.flag:
        found.append(terms.FLAG)
    found += terms_of(game.profile_of(creep))
    for kind in game.roster.statuses_in_play():  # the corrections name them all
        found += status_terms(kind)
    return [*found, terms.ROLL, terms.DAMAGE]


def shots_at(game: Game, creep: Creep) -> str:
    """Return a line for each weapon that reaches the creep: its roll and damage, with working."""
    lines = []
    for tower in game.towers_in_order():
        if not game.reaches(tower, creep.lane):
            continue
        profile = game.profile_of(tower)
        for weapon in profile.carried:
            need = calculations.need(game, tower, weapon, creep)
            damage = calculations.damage(
                profile, weapon, game.profile_of(creep), creep.auras, close=False
            )
            lines.append(
                f"{tower.name}, {profile.weapon(weapon).name}: {need.value}+"
                f"{need.working}; damage {damage.value}{damage.working}"
            )
    return "\n".join(lines) or "No armed tower can reach it."


class _CreepDetails:
    """The dialog for one creep. Only the game master is offered the corrections."""

    def __init__(self, seat: Seat[Game], creep_id: str) -> None:
        self.seat = seat
        self.creep_id = creep_id

    @property
    def creep(self) -> Creep:
        return self.seat.game.unit(self.creep_id)

    def content(self) -> ft.Control:
        seat = self.seat
        return column(
            facts(lambda: _creep_facts(seat.game, self.creep)),
            words_button(lambda: _creep_terms(seat.game, self.creep)),
            each(
                flow(gap=6),
                lambda: auras.offered(self.creep, auras.bearers(seat.game)),
                self._aura_toggle,
            ),
            None if seat.player else self._corrections(),
            marker_editor(seat, self.creep_id),
            workings(seat.device, lambda: odds_against(seat.game, self.creep)),
            caps("Shots at it"),
            note(lambda: shots_at(seat.game, self.creep), size=13),
        )

    def _aura_toggle(self, aura: Aura) -> ft.Control:
        def flip() -> object:
            inside = aura not in self.creep.auras
            return self.seat.play(actions.MarkAura(creep=self.creep_id, aura=aura, inside=inside))

        return toggle(f"In {aura} aura", lambda: aura in self.creep.auras, flip, size=14)

    def _corrections(self) -> ft.Control:
        variant = self.seat.game.variant
        statuses = self.seat.game.roster.statuses_in_play()
        lasting = [status for status in statuses if most_turns(status) > 1]
        single_turn = [status for status in statuses if most_turns(status) == 1]
        return column(
            self._health_row(),
            *(self._status_row(status) for status in lasting),
            *(self._stock_row(kind) for kind in sorted(self.creep.stock)),
            self._number_row(),
            flow(*(self._status_toggle(status) for status in single_turn), gap=6),
            self._flag_toggle() if variant.goal == "flags" else None,
            self._path_choice() if variant.paths else None,
            *self._removal_rows(),
        )

    def _health_row(self) -> ft.Control:
        return number_row(
            self.seat,
            "Health",
            lambda: self.creep.health,
            lambda health: actions.CorrectHealth(creep=self.creep_id, health=health),
            least=1,
            most=limits.COUNTER,
        )

    def _number_row(self) -> ft.Control:
        return number_row(
            self.seat,
            "Number",
            lambda: self.creep.number,
            lambda number: actions.CorrectNumber(creep=self.creep_id, number=number),
            least=1,
            most=limits.CREEPS_ON_TABLE,
        )

    def _stock_row(self, kind: BroodKind) -> ft.Control:
        brood = self.seat.game.profile_of(self.creep).broods[kind]
        return number_row(
            self.seat,
            "Left to summon" if kind == "summoning" else "Left aboard",
            lambda: self.creep.stock[kind],
            lambda units: actions.CorrectStock(creep=self.creep_id, brood=kind, units=units),
            least=0,
            most=len(brood.units),
        )

    def _status_correction(self, status: Status, turns: int) -> Action:
        return actions.CorrectStatus(creep=self.creep_id, status=status.key, turns=turns)

    def _status_row(self, status: Status) -> ft.Control:
        return number_row(
            self.seat,
            f"{status.name} turns left",
            lambda: self.creep.turns_of(status.key),
            partial(self._status_correction, status),
            least=0,
            most=most_turns(status),
        )

    def _status_toggle(self, status: Status) -> ft.Control:
        def is_on() -> bool:
            return status.key in self.creep.statuses

        def flip() -> object:
            return self.seat.play(self._status_correction(status, turns=0 if is_on() else 1))

        return toggle(status.adjective.capitalize(), is_on, flip, size=14)

    def _flag_toggle(self) -> ft.Control:
        def flip() -> object:
            carrying = not self.creep.flag
            return self.seat.play(actions.CorrectFlag(creep=self.creep_id, carrying=carrying))

        return flow(toggle("Has a flag", lambda: self.creep.flag, flip, size=14))

    def _path_choice(self) -> ft.Control:
        def correct(name: str | None) -> object:
            return self.seat.play(actions.CorrectPath(creep=self.creep_id, path=name))

        labels: dict[str | None, str] = {None: "Undecided"}
        for path in self.seat.game.variant.paths:
            labels[path.name] = path.name[:30]
        return choice("Path", labels, lambda: self.creep.path, correct)

    def _removal_rows(self) -> list[ft.Control]:
        players = self.seat.game.players
        buttons = []
        for player_id, player in sorted(players.items()):
            label = f"Kill, for {player.name}" if len(players) > 1 else "Kill, with bounty"
            kill = actions.RemoveCreep(creep=self.creep_id, killed=True, player=player_id)
            buttons.append(self._removal_button(label, kill))
        remove = actions.RemoveCreep(creep=self.creep_id, killed=False)
        buttons.append(self._removal_button("Remove, no bounty", remove))
        return in_rows(buttons, across=2)

    def _removal_button(self, label: str, removal: Action) -> ft.Control:
        return button(label, partial(self.seat.play, removal), "bad", size=14, expand=True)


def _tower_facts(game: Game, tower: Tower) -> list[str]:
    profile = game.profile_of(tower)
    cost = f"{profile.cost} (a stated cost)" if profile.stated_cost else str(profile.cost)
    kills = count(tower.kills, "kill")
    if of_a_hero := HEROES.fact(game, tower):
        lines = [f"{profile.name}: cost {cost}, {kills}.", of_a_hero]
    else:
        lines = [f"{profile.name}: cost {cost}, sells for {profile.sale_price}, {kills}."]
    for weapon, weapon_line in zip(profile.carried, weapon_lines(profile), strict=True):
        need = calculations.need(game, tower, weapon)
        lines.append(f"{weapon_line}. Hits on {need.value}+{need.working}.")
    lines += ability_effects(profile)
    if len(game.players) > 1:
        lines.append(f"It belongs to {game.players[tower.owner].name}.")
    if profile.note:
        lines.append(profile.note)
    return lines


def _tower_terms(game: Game, tower: Tower) -> list[Term]:
    """Return the keywords on a tower's card and in its details."""
    found = list(terms_of(game.profile_of(tower)))
    if tower.buffed or auras.can_be_buffed(game, tower):
        found.append(terms.PRICED["buffs"])
    return [*found, terms.STUNNED_TOWER]


class _TowerDetails:
    """The dialog for one tower. Its owner can change it, and the game master can correct it."""

    def __init__(self, seat: Seat[Game], tower_id: str) -> None:
        self.seat = seat
        self.tower_id = tower_id

    @property
    def tower(self) -> Tower:
        return self.seat.game.tower(self.tower_id)

    def content(self) -> ft.Control:
        seat = self.seat
        about = column(
            facts(lambda: _tower_facts(seat.game, self.tower)),
            words_button(lambda: _tower_terms(seat.game, self.tower)),
        )
        if seat.forbids(actions.NotePriority(tower=self.tower_id, priority="")):
            return column(about, marker_editor(seat, self.tower_id))
        may_rename = seat.player in (None, self.tower.owner)
        buffed = None
        if auras.can_be_buffed(seat.game, self.tower):
            buffed = toggle("Buffed", lambda: self.tower.buffed, self._flip_buffed)
        return column(
            about,
            choice("It targets", _PRIORITIES, lambda: self.tower.priority, self._note_priority),
            flow(
                button("Other priority", self._ask_priority),
                button("Rename", self._ask_name) if may_rename else None,
                buffed,
            ),
            None if seat.player else self._corrections(),
            marker_editor(seat, self.tower_id),
            gap=12,
        )

    def _corrections(self) -> ft.Control:
        remove = partial(self.seat.play, actions.RemoveTower(tower=self.tower_id))
        return flow(
            toggle("Stunned", lambda: self.tower.stunned, self._flip_stunned),
            button("Give its shots back", self._reload, enabled=lambda: bool(self.tower.fired)),
            button("Remove, no refund", remove, "bad"),
        )

    def _flip_buffed(self) -> object:
        return self.seat.play(actions.MarkBuffed(tower=self.tower_id, inside=not self.tower.buffed))

    def _flip_stunned(self) -> object:
        stunned = not self.tower.stunned
        return self.seat.play(
            actions.CorrectTower(tower=self.tower_id, stunned=stunned, reload=False)
        )

    def _reload(self) -> object:
        return self.seat.play(
            actions.CorrectTower(tower=self.tower_id, stunned=self.tower.stunned, reload=True)
        )

    def _note_priority(self, priority: str) -> object:
        return self.seat.play(actions.NotePriority(tower=self.tower_id, priority=priority))

    def _ask_priority(self) -> None:
        ask_text(
            self.seat.device, "Priority", "It targets", self.tower.priority, self._note_priority
        )

    def _ask_name(self) -> None:
        def rename(name: str) -> object:
            return self.seat.play(actions.RenameTower(tower=self.tower_id, name=name))

        ask_text(self.seat.device, "Rename tower", "Name", self.tower.name, rename)
