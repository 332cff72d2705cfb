"""The dialogs for a monster, a building and the next wave, and for adding to the table by hand.

Every number is shown with how it was worked out, and the game master can correct every value.
A seat whose `player` is None is the game master's.
"""

from collections.abc import Callable
from functools import partial
from typing import Literal

import flet as ft

from companion.engine.reference import Term
from companion.engine.rules.actions import Action
from companion.engine.words import count
from companion.ui.foresight.table_odds import workings
from companion.ui.reactive.live import when
from companion.ui.table.corrections import number_row
from companion.ui.table.markers import marker_editor
from companion.ui.table.next_wave import gentler_or_fiercer
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button, toggle
from companion.ui.widgets.forms import ask_text, choice
from companion.ui.widgets.keywords import words_button
from companion.ui.widgets.labels import caps, facts, note, text
from companion.ui.widgets.layout import column, flow
from companion.ui.widgets.profiles import ListedProfile, pick_listed
from companion.ui.widgets.wave_editor import wave_editor
from ...content import terms
from ...content.keywords import terms_of
from ...content.profiles import BUILDINGS, BuildingKind, EffectKind
from ...content.wording import improvements, stat_lines
from ...foresight.odds import odds_against
from ...rules import actions, attacks, calculations
from ...rules.corrections import MONSTER_RANGES, STRONGEST_MARKER, building_ranges
from ...rules.heroes import HEROES
from ...rules.state import Building, Game, Monster
from ..wording import held_back, listing, ready_names


def _rolls_at(game: Game, monster: Monster) -> str:
    """Return a line of working for each building's roll with this monster, and for its poison."""
    lines = []
    for building in game.buildings_in_order():
        if building.kind == "gates":
            roll = calculations.against_gate(game, monster, building)
            lines.append(f"At {building.name}, {roll.working}")
            continue
        hit, wound = calculations.strike(game.rules, game.arms(building), game.profile_of(monster))
        if hit:
            lines.append(f"{building.name} hits on {hit.working}; wounds on {wound.working}")
        else:
            lines.append(f"{building.name} wounds on {wound.working}")
    if "poison" in monster.markers:
        lines.append(f"Its poison wounds on {calculations.poison(game, monster).working}")
    return "\n".join(lines) or "Nothing is built yet."


class _MonsterDialog:
    def __init__(self, seat: Seat[Game], monster_id: str) -> None:
        self.seat = seat
        self.monster_id = monster_id

    @property
    def monster(self) -> Monster:
        return self.seat.game.unit(self.monster_id)

    def build(self) -> ft.Control:
        seat = self.seat
        return column(
            facts(self._facts),
            words_button(self._terms),
            None if seat.player else self._corrections(),
            marker_editor(seat, self.monster_id),
            workings(seat.device, lambda: odds_against(seat.game, self.monster)),
            caps("Rolls"),
            note(lambda: _rolls_at(seat.game, self.monster), 13),
        )

    def _facts(self) -> list[str]:
        game = self.seat.game
        profile = game.profile_of(self.monster)
        return [*stat_lines(profile), calculations.move_working(game, self.monster), profile.note]

    def _terms(self) -> list[Term]:
        own = terms_of(self.seat.game.profile_of(self.monster))
        return [*own, *terms.EFFECTS.values(), terms.ROLL]

    def _corrections(self) -> ft.Control:
        remove = partial(self.seat.play, actions.RemoveMonster(monster=self.monster_id))
        buttons = flow(
            toggle("Knocked down", self._is_down, self._flip_knock_down),
            *map(self._kill_button, sorted(self.seat.game.players)),
            button("Remove, no gold", remove, "bad"),
        )
        return column(
            self._stat_row("Wounds", "wounds", lambda: self.monster.wounds),
            self._effect_row("Poison strength", "poison"),
            self._effect_row("Inches slowed", "slow"),
            self._stat_row("Number", "number", lambda: self.monster.number),
            buttons,
        )

    def _stat_row(
        self, label: str, stat: Literal["wounds", "number"], value: Callable[[], int]
    ) -> ft.Control:
        def correction(new_value: int) -> Action:
            return actions.CorrectMonster(monster=self.monster_id, stat=stat, value=new_value)

        least, most = MONSTER_RANGES[stat]
        return number_row(self.seat, label, value, correction, least, most)

    def _effect_row(self, label: str, effect: EffectKind) -> ft.Control:
        return number_row(
            self.seat,
            label,
            partial(self._amount_of, effect),
            partial(self._effect_correction, effect),
            least=0,
            most=STRONGEST_MARKER[effect],
        )

    def _amount_of(self, effect: EffectKind) -> int:
        """Return how strong this effect is on the monster, or 0 if it has none."""
        marker = self.monster.markers.get(effect)
        return marker.amount if marker else 0

    def _effect_correction(self, effect: EffectKind, amount: int) -> Action:
        return actions.CorrectMarker(monster=self.monster_id, effect=effect, amount=amount)

    def _is_down(self) -> bool:
        return self._amount_of("knock-down") > 0

    def _flip_knock_down(self) -> object:
        amount = 0 if self._is_down() else 1
        return self.seat.play(self._effect_correction("knock-down", amount))

    def _kill_button(self, player_id: str) -> ft.Control:
        players = self.seat.game.players
        label = f"Kill, for {players[player_id].name}" if len(players) > 1 else "Kill, with gold"
        kill = actions.RemoveMonster(monster=self.monster_id, killed=True, player=player_id)
        return button(label, partial(self.seat.play, kill), "bad")


def open_monster(seat: Seat[Game], monster_id: str) -> None:
    """Show a monster in full, for as long as it is on the table."""
    dialog = _MonsterDialog(seat, monster_id)
    seat.device.open(
        lambda: seat.game.called(dialog.monster),
        dialog.build,
        while_=lambda: monster_id in seat.game.monsters,
    )


def building_facts(game: Game, building: Building) -> list[str]:
    """Return lines that say whose a building is, its stats, its levels and its note."""
    profile = game.profile_of(building)
    title = profile.name
    if len(game.players) > 1:
        title = f"{game.players[building.owner].name}'s {profile.name}"
    if building.kind == "gates":
        return [title, *stat_lines(profile), profile.note]
    lines = [f"{title}, with {count(building.kills, 'kill')}"]
    if of_a_hero := HEROES.fact(game, building):
        lines.append(of_a_hero)
    lines += stat_lines(game.arms(building))
    if building.kind == "towers":
        lines += _level_lines(game, building)
    return [*lines, profile.note]


def _level_lines(game: Game, tower: Building) -> list[str]:
    profile = game.roster.towers[tower.profile]
    lines = []
    for number, level in enumerate(profile.levels, start=2):
        if number <= tower.level:
            progress = "reached"
        elif number == tower.level + 1:
            progress = f"{tower.xp} of {level.xp} XP"
        else:
            progress = f"{level.xp} XP"
        lines.append(f"Level {number} ({progress}): {improvements(profile, level)}")
    return lines


class _BuildingDialog:
    def __init__(self, seat: Seat[Game], building_id: str) -> None:
        self.seat = seat
        self.building_id = building_id

    @property
    def building(self) -> Building:
        return self.seat.game.building(self.building_id)

    def build(self) -> ft.Control:
        return column(
            facts(lambda: building_facts(self.seat.game, self.building)),
            words_button(lambda: terms_of(self.seat.game.profile_of(self.building))),
            self._use_up(),
            self._controls(),
            marker_editor(self.seat, self.building_id),
            gap=12,
        )

    def _use_up(self) -> ft.Control | None:
        """Return the button that takes off a one-use trap, whose real dice may all have missed."""
        game = self.seat.game
        action = actions.SpendTrap(building=self.building_id)
        if not attacks.fires_once(game, self.building) or self.seat.forbids(action):
            return None
        if attacks.why_not_now(game, self.building):
            return None
        return flow(button("It is used up", partial(self.seat.play, action)))

    def _controls(self) -> ft.Control | None:
        """Return what this seat may change: a player may only rename a building of their own."""
        if not self.seat.player:
            return self._corrections()
        if self.seat.player == self.building.owner:
            return flow(button("Rename", self._rename))
        return None

    def _corrections(self) -> ft.Control:
        reload = partial(self.seat.play, actions.Reload(building=self.building_id))
        remove = partial(self.seat.play, actions.RemoveBuilding(building=self.building_id))
        return column(
            self._stat_row("XP", "xp", lambda: self.building.xp),
            self._stat_row("Level", "level", lambda: self.building.level),
            self._stat_row("Wounds", "wounds", lambda: self.building.wounds),
            self._owner_choice(),
            flow(
                when(
                    lambda: self.building.has_fired, lambda: button("Give its attacks back", reload)
                ),
                button("Rename", self._rename),
                button("Remove, no refund", remove, "bad"),
            ),
            gap=12,
        )

    def _stat_row(
        self, label: str, stat: Literal["xp", "level", "wounds"], value: Callable[[], int]
    ) -> ft.Control | None:
        """Return the stepper for a stat, or None if this kind of building does not have it."""

        def correction(new_value: int) -> Action:
            return actions.CorrectBuilding(building=self.building_id, stat=stat, value=new_value)

        ranges = building_ranges(self.seat.game, self.building)
        if stat not in ranges:
            return None
        least, most = ranges[stat]
        return number_row(self.seat, label, value, correction, least, most)

    def _owner_choice(self) -> ft.Control | None:
        def give_to(player_id: str) -> object:
            return self.seat.play(actions.CorrectOwner(building=self.building_id, player=player_id))

        players = self.seat.open_game.ruleset.players(self.seat.game)
        if len(players) <= 1:
            return None
        return choice("Owner", players, lambda: self.building.owner, give_to)

    def _rename(self) -> None:
        def save(name: str) -> object:
            return self.seat.play(actions.RenameBuilding(building=self.building_id, name=name))

        ask_text(self.seat.device, "Rename", "Name", self.building.name, save)


def open_building(seat: Seat[Game], building_id: str) -> None:
    """Show a building in full, for as long as it is on the table."""
    dialog = _BuildingDialog(seat, building_id)
    seat.device.open(
        lambda: dialog.building.name,
        dialog.build,
        while_=lambda: building_id in seat.game.buildings,
    )


def open_coming(seat: Seat[Game]) -> None:
    """Show the next wave, and offer the game master a way to change it."""

    def summary() -> str:
        entering = ready_names(seat.game)
        waiting = held_back(seat.game)
        if entering and waiting:
            return f"Ready: {entering}\n{waiting}"
        return entering or waiting or "Nothing is coming."

    def build() -> ft.Control:
        if seat.player:
            return text(summary)
        change = button("Change it", partial(_edit_coming, seat), picture=ft.Icons.EDIT_OUTLINED)
        return column(text(summary), gentler_or_fiercer(seat), flow(change), gap=16)

    seat.device.open("The next wave", build)


def _edit_coming(seat: Seat[Game]) -> None:
    """Let the game master edit the next wave, or roll it again."""

    def build() -> ft.Control:
        editor = wave_editor(
            seat.device,
            listing(seat.game.roster, "monsters"),
            lambda: seat.game.coming,
            lambda wave: seat.play(actions.EditWave(coming=wave)),
        )
        again = partial(seat.play, actions.RollWaveAgain())
        return column(
            when(lambda: held_back(seat.game), lambda: text(lambda: held_back(seat.game))),
            button(
                "Roll again", again, picture=ft.Icons.REFRESH, enabled=lambda: seat.game.more_waves
            ),
            editor,
        )

    seat.device.open("Change the next wave", build)


def add_monster(seat: Seat[Game]) -> None:
    """Ask which monster to put on the table, outside any wave."""

    def add(profile_id: str) -> object:
        return seat.play(actions.AddMonster(profile=profile_id))

    pick_listed(seat.device, "Add a monster", listing(seat.game.roster, "monsters"), add)


def add_building(seat: Seat[Game], player_id: str) -> None:
    """Ask which building to give this player for nothing."""
    # A tower and a trap may have the same id, so each item's key is its position in the list.
    items: list[ListedProfile] = []
    offers: dict[str, tuple[BuildingKind, str]] = {}
    for kind in BUILDINGS:
        for item in listing(seat.game.roster, kind):
            place = str(len(items))
            offers[place] = (kind, item.key)
            items.append(item._replace(key=place))

    def add(place: str) -> object:
        kind, profile_id = offers[place]
        return seat.play(actions.AddBuilding(among=kind, profile=profile_id, player=player_id))

    pick_listed(seat.device, "Add a building, free", items, add)
