"""A battle turn: moves, a spell and an attack."""

from functools import partial

import flet as ft

from companion.engine.odds import Odds, percent
from companion.engine.rules.abacus import DEFENCE, MOVEMENT, OFFENCE, SPELL
from companion.engine.words import count
from companion.ui import theme
from companion.ui.abacus.beads import swatch
from companion.ui.foresight.table_odds import workings
from companion.ui.reactive.live import Live, bind, live, now, when
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import CENTRE, column, flow, in_rows, row
from ...content.factions import FIGHTERS, ROLES, Role
from ...foresight.odds import attack_odds
from ...rules import actions
from ...rules.state import QUIET_TURNS, Battle, Game, Stat, opponent
from ..wording import STATS, explained, times
from .selection import Selection
from .unit_tile import BRIEF, NAMED, Unit, unit_look, unit_tile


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
        return selection.send(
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
        size=14,
        width=(96 if seat.player else 64) * selection.device.scale,
    )


def truce_rule(game: Game) -> str:
    quiet = _battle(game).quiet
    return f"{quiet} turns with no attack: either may break off." * (quiet >= QUIET_TURNS)


def _tile_height(selection: Selection) -> float:
    device = selection.device
    return NAMED if device.height >= 800 and device.width >= 380 else BRIEF


def height(selection: Selection) -> float:
    return theme.TARGET + 2 * (_tile_height(selection) + 18 * selection.device.scale + 9)


def _fighter(selection: Selection, player: str, role: Role, stat: Stat, width: float) -> ft.Control:
    def look() -> Unit:
        game = selection.game
        brief = times(game, player, role, stat)
        said = ["Defence 0" if role == "spellcaster" else explained(game, player, role, stat)]
        if (
            stat == "defence"
            and selection.unit
            and selection.device.preferences.odds
            and not dead()
        ):
            brief = percent(attack_odds(game, game.active, selection.unit, role).kill)
            said.append(f"{brief} to kill")
        return unit_look(game, player, role, brief, said)

    def dead() -> bool:
        return role in selection.game.sides[player].dead

    tile = unit_tile(
        look,
        partial(selection.choose, player, role),
        width,
        _tile_height(selection),
        chosen=lambda: role == (selection.unit if stat == "attack" else selection.target),
        identifier=f"{'attacker' if stat == 'attack' else 'target'}-{role}",
        fixed=True,
    )
    return bind(tile, disabled=dead)


def _why(selection: Selection, width: float) -> ft.Control:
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
    return button("Odds", tap, name="Explain the odds", size=14, width=width)


def battle_turn(selection: Selection, width: float) -> list[ft.Control]:
    player, enemy = selection.game.active, opponent(selection.game.active)

    def rows_with(whose: str, category: int) -> int:
        return len(selection.game.sides[whose].abacus.rows_with(category))

    def can_move() -> bool:
        return not _battle(selection.game).spell_rolled and rows_with(player, MOVEMENT) > 0

    def move_label() -> str:
        if _battle(selection.game).spell_rolled:
            return "1. Move\nToo late"
        return f"1. Move\n{selection.game.side.abacus.total(MOVEMENT)} in L4"

    def no_spell() -> str:
        if "spellcaster" in selection.game.side.dead:
            return "No caster"
        if _battle(selection.game).spell_rolled:
            return "Rolled"
        return "" if rows_with(player, SPELL) else "No L3"

    def spell_label() -> str:
        return f"2. Spell\n{no_spell() or count(rows_with(player, SPELL), 'row')}"

    def stock(what: Live[str], whose: str, category: int) -> ft.Control:
        return note(
            lambda: f"{now(what)}: L{category} in {rows_with(whose, category)} of 10 rows", lines=1
        )

    def with_odds() -> bool:
        return bool(selection.unit and selection.device.preferences.odds)

    target = stock(lambda: "Chance to kill" if with_odds() else "Its target", enemy, DEFENCE)
    step, across = partial(button, tone="plain", size=14, expand=True), (width - 8) / len(ROLES)
    ours = [_fighter(selection, player, role, "attack", across) for role in FIGHTERS]
    theirs = [_fighter(selection, enemy, role, "defence", across) for role in ROLES]
    odds = when(
        with_odds,
        partial(_why, selection, across),
    )
    return [
        row(
            step(move_label, partial(selection.pick, "moving", True), enabled=can_move),
            step(
                spell_label,
                partial(selection.start, actions.RollSpell()),
                enabled=lambda: not no_spell(),
            ),
            break_off(selection),
            gap=4,
        ),
        column(stock("3. Your attacker", player, OFFENCE), row(*ours, odds, gap=2), gap=2),
        column(target, row(*theirs, gap=2), gap=2),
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


def moves(selection: Selection, _: float) -> list[ft.Control]:
    def affordable() -> bool:
        return selection.game.side.abacus.total(MOVEMENT) > 0

    def mover(role: Role) -> ft.Control:
        name = selection.game.side.faction.unit(role).name

        def moved() -> bool:
            return role in _battle(selection.game).moved

        return button(
            name,
            lambda: selection.send(actions.MoveUnit(unit=role, row=selection.row)),
            "plain",
            picture=lambda: (
                ft.Icons.CHECK if moved() else selection.game.side.faction.appearance_of(role).icon
            ),
            name=f"Move {name}",
            enabled=lambda: affordable() and not moved() and role not in selection.game.side.dead,
            size=14,
            expand=True,
            meaning=lambda: selection.paying,
        )

    controller = button(
        "Use the controller",
        lambda: selection.send(actions.UseController(row=selection.row)),
        "plain",
        picture=ft.Icons.SPORTS_ESPORTS,
        enabled=affordable,
        meaning=lambda: selection.paying,
        size=14,
        expand=True,
    )
    return [*in_rows([*map(mover, ROLES), controller], 2, gap=4), paying_rows(selection)]


def spells(selection: Selection, width: float) -> list[ft.Control]:
    key = min(92 * selection.device.scale, width * 0.27)

    def line(role: Role) -> ft.Control:
        name = selection.game.side.faction.unit(role).name
        cast = partial(actions.CastSpell, unit=role)
        if role in selection.game.side.dead:
            revive = partial(selection.send, cast(spell="revive"))
            label = "Revive, if in touch"
            keys = [
                button(label, revive, "good", name=f"Revive {name}", size=14, width=2 * key + 4)
            ]
        else:
            keys = [
                button(
                    f"{stat.capitalize()} +1",
                    partial(selection.send, cast(spell=stat)),
                    "info",
                    name=f"Boost the {stat} of {name}",
                    size=14,
                    width=key,
                )
                for stat in STATS
            ]
        look = badge(selection.game.side.faction.appearance_of(role), 40)
        words = text(name, 14, bold=True, lines=2, fitted=True, expand=True)
        return row(look, words, *keys, gap=4)

    return [live(lambda: selection.game.side.dead, lambda _: column(*map(line, FIGHTERS), gap=6))]
