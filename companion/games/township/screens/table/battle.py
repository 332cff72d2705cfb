"""A battle turn: moves, a spell and an attack."""

from functools import partial

import flet as ft

from companion.engine.odds import Odds, percent
from companion.engine.words import count
from companion.ui import theme
from companion.ui.foresight.table_odds import workings
from companion.ui.reactive.live import bind, live
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import CENTRE, TOP, column, flow, grow, in_rows, pad, row
from ...content.abacus import DEFENCE, MOVEMENT, OFFENCE, SPELL
from ...content.factions import FIGHTERS, ROLES, Role
from ...foresight.odds import attack_odds
from ...rules import actions, calculations
from ...rules.state import QUIET_TURNS, Battle, Game, Stat, opponent
from ..beads import swatch
from ..wording import STATS, explained, times
from .selection import Selection


def _battle(game: Game) -> Battle:
    return game.battle or Battle()


def break_off(selection: Selection) -> ft.Control:
    """Where each player has a device, one offers and the other accepts."""
    seat = selection.seat

    def label() -> str:
        battle = _battle(seat.game)
        if not seat.player or battle.quiet >= QUIET_TURNS:
            return "Break off"
        if battle.truce:
            return "Offer made" if battle.truce == seat.player else "Agree to break off"
        return "Offer to break off"

    def tap() -> object:
        # Past the quiet turns, it needs no agreement.
        alone = _battle(seat.game).quiet >= QUIET_TURNS
        return selection.play(
            actions.BreakOff(player=seat.player or (seat.game.active if alone else None))
        )

    def waiting() -> bool:
        battle = _battle(seat.game)
        return bool(seat.player) and battle.truce == seat.player and battle.quiet < QUIET_TURNS

    def offered() -> bool:
        return _battle(seat.game).truce not in (None, seat.player)

    return button(
        label,
        tap,
        lambda: "gold" if offered() else "outline",
        enabled=lambda: not waiting(),
        size=13,
        width=84,
    )


def truce_rule(game: Game) -> str:
    quiet = _battle(game).quiet
    if quiet >= QUIET_TURNS:
        return f"{quiet} turns with no attack: either may break off."
    return "It lasts until a unit dies. Both must agree to break it off."


def _fighter(selection: Selection, player: str, role: Role, stat: Stat) -> ft.Control:
    faction = selection.game.sides[player].faction

    def dead() -> bool:
        return role in selection.game.sides[player].dead

    def figures() -> str:
        game = selection.game
        if dead():
            return "Dead"
        words = "Defence 0" if role == "spellcaster" else explained(game, player, role, stat, "")
        if stat == "defence" and selection.unit and selection.device.preferences.odds:
            chance = percent(attack_odds(game, game.active, selection.unit, role).kill)
            return f"{times(game, player, role, stat)}, {chance} to kill"
        return words

    def ink() -> str:
        return (
            theme.INFO if calculations.is_boosted(selection.game, player, role, stat) else theme.DIM
        )

    words = column(
        text(faction.unit(role).name, 13, bold=True, lines=1),
        text(figures, 12, ink, lines=1),
        gap=0,
    )
    card = card_button(
        row(badge(faction.appearance_of(role), 20), grow(words), gap=4),
        partial(selection.choose, player, role),
        lambda: role == (selection.unit if stat == "attack" else selection.target),
        identifier=f"{'attacker' if stat == 'attack' else 'target'}-{role}",
        height=theme.TARGET,
        padding=pad(3),
        opacity=lambda: 0.45 if dead() else 1,
    )
    return bind(card, disabled=dead)


def _why(selection: Selection) -> ft.Control:
    def by_target() -> dict[str, Odds]:
        game, unit = selection.game, selection.unit
        enemy = game.sides[opponent(game.active)]
        return {
            enemy.faction.unit(role).name: attack_odds(game, game.active, unit, role)
            for role in enemy.living
            if unit
        }

    device = selection.device
    make = partial(workings, device, by_target, "Chance to kill")
    tap = partial(device.open, "The odds", make, while_=lambda: selection.unit)
    return row(button("Explain the odds", tap, size=13, expand=True))


def battle_turn(selection: Selection) -> list[ft.Control]:
    player, enemy = selection.game.active, opponent(selection.game.active)

    def rows_with(whose: str, category: int) -> int:
        return len(selection.game.sides[whose].abacus.rows_with(category))

    def can_move() -> bool:
        return not _battle(selection.game).spell_rolled and rows_with(player, MOVEMENT) > 0

    def move_label() -> str:
        if _battle(selection.game).spell_rolled:
            return "1. Move\nOnly before the spell"
        return f"1. Move\n{count(selection.game.side.abacus.total(MOVEMENT), 'bead')} in L4"

    def no_spell() -> str:
        if "spellcaster" in selection.game.side.dead:
            return "The caster is dead"
        if _battle(selection.game).spell_rolled:
            return "Rolled"
        return "" if rows_with(player, SPELL) else "0 beads in L3"

    def spell_label() -> str:
        return f"2. Spell\n{no_spell() or 'L3 in ' + count(rows_with(player, SPELL), 'row')}"

    def stocks() -> str:
        return (
            f"Your L1: {rows_with(player, OFFENCE)} of 10 rows\n"
            f"Their L2: {rows_with(enemy, DEFENCE)} of 10 rows"
        )

    step = partial(button, tone="plain", size=14, expand=True)
    ours = [_fighter(selection, player, role, "attack") for role in FIGHTERS]
    theirs = [_fighter(selection, enemy, role, "defence") for role in ROLES]
    odds = live(
        lambda: bool(selection.unit and selection.device.preferences.odds),
        lambda why: _why(selection) if why else note(stocks, 12.5, lines=2),
        height=theme.TARGET,
        alignment=CENTRE,
    )
    return [
        row(
            step(move_label, partial(setattr, selection, "moving", True), enabled=can_move),
            step(
                spell_label,
                partial(selection.start, actions.RollSpell()),
                enabled=lambda: not no_spell(),
            ),
            gap=4,
        ),
        text("3. Attack: tap your unit, and the one it faces", 13.5, lines=1),
        row(
            grow(column(*ours, odds, gap=2)),
            grow(column(*theirs, gap=2)),
            gap=4,
            vertical_alignment=TOP,
        ),
    ]


def paying_rows(selection: Selection) -> ft.Control:
    """Which row's L4 bead is spent next. It asks nothing while there is no choice."""

    def option(number: int) -> ft.Control:
        mark = swatch(str(number), selection.game.colours[number - 1])
        named = ft.Semantics(content=mark, label=f"Pay from row {number}", exclude_semantics=True)
        box = {"width": theme.TARGET, "height": theme.TARGET, "padding": 0, "alignment": CENTRE}
        tap = partial(setattr, selection, "row", number)
        return card_button(named, tap, lambda: selection.paying == number, **box)  # type: ignore[arg-type]

    def make(rows: list[int]) -> ft.Control | None:
        keys = flow(*map(option, rows), gap=4)
        return column(note("Pay from row", 13), keys, gap=2) if len(rows) > 1 else None

    return live(lambda: selection.game.side.abacus.rows_with(MOVEMENT), make)


def moves(selection: Selection) -> list[ft.Control]:
    def affordable() -> bool:
        return selection.game.side.abacus.total(MOVEMENT) > 0

    def mover(role: Role) -> ft.Control:
        name = selection.game.side.faction.unit(role).name

        def moved() -> bool:
            return role in _battle(selection.game).moved

        return button(
            name,
            lambda: selection.play(actions.MoveUnit(unit=role, row=selection.row)),
            "plain",
            picture=lambda: (
                ft.Icons.CHECK if moved() else selection.game.side.faction.appearance_of(role).icon
            ),
            name=f"Move {name}",
            enabled=lambda: affordable() and not moved() and role not in selection.game.side.dead,
            size=14,
            expand=True,
        )

    controller = button(
        "Use the controller",
        lambda: selection.play(actions.UseController(row=selection.row)),
        "plain",
        picture=ft.Icons.SPORTS_ESPORTS,
        enabled=affordable,
        size=14,
        expand=True,
    )
    return [*in_rows([*map(mover, ROLES), controller], 2, gap=4), paying_rows(selection)]


def spells(selection: Selection) -> list[ft.Control]:
    def line(role: Role) -> ft.Control:
        name = selection.game.side.faction.unit(role).name
        cast = partial(actions.CastSpell, unit=role)
        if role in selection.game.side.dead:
            revive = partial(selection.play, cast(spell="revive"))
            label = "Revive, if in touch"
            keys = [button(label, revive, "good", name=f"Revive {name}", size=14, width=180)]
        else:
            keys = [
                button(
                    f"{stat.capitalize()} +1",
                    partial(selection.play, cast(spell=stat)),
                    "info",
                    name=f"Boost the {stat} of {name}",
                    size=14,
                    width=88,
                )
                for stat in STATS
            ]
        return row(text(name, 14, bold=True, lines=2, expand=True), *keys, gap=4)

    return [line(role) for role in FIGHTERS]
