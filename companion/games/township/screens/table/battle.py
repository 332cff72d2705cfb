"""A battle turn: moves, a spell and an attack."""

from functools import partial

import flet as ft

from companion.engine.odds import Odds, percent
from companion.engine.rules.abacus import DEFENCE, MOVEMENT, OFFENCE, SPELL
from companion.engine.words import count
from companion.ui import theme
from companion.ui.abacus.beads import swatch
from companion.ui.foresight.table_odds import workings
from companion.ui.reactive.live import bind, live, when
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import CENTRE, column, flow, in_rows, row
from ...content.factions import FIGHTERS, ROLES, STATS, Role, Stat
from ...foresight.odds import attack_odds
from ...rules import actions
from ...rules.state import QUIET_TURNS, Battle, Game, opponent
from ..wording import multiplier_explained, multiplier_text
from .selection import Selection
from .unit_tile import BRIEF_HEIGHT, NAMED_HEIGHT, UnitLook, unit_look, unit_tile


def _battle(game: Game) -> Battle:
    """Return the running battle, or a blank one for controls still on screen as it ends."""
    return game.battle or Battle()


def _has_gone_quiet(game: Game) -> bool:
    """Say whether the battle has had no attack for so long that one player may end it."""
    return _battle(game).quiet >= QUIET_TURNS


def _rows_with(selection: Selection, player: str, category: int) -> int:
    return len(selection.game.sides[player].abacus.rows_with(category))


def _ask_to_break_off(selection: Selection) -> None:
    """Open the question that both players answer on the device that they share."""
    device = selection.device
    game = selection.game
    if _has_gone_quiet(game):
        rule = truce_rule(game)
        answer = "End the battle"
        action = actions.BreakOff(player=game.active)
    else:
        rule = f"You must both agree, until {QUIET_TURNS} turns have passed with no attack."
        answer = "We both agree"
        action = actions.BreakOff(player=None)
    if _battle(game).turn_begun:
        outcome = "The battle ends with no kill, and this turn ends too."
    else:
        outcome = f"The battle ends with no kill, and {game.side.name} may pick a mission."

    def content() -> ft.Control:
        agree = partial(device.close_after, partial(selection.send, action))
        answers = row(
            button("Fight on", device.close, expand=True),
            button(answer, agree, "solid", expand=True),
        )
        return column(text(f"{rule} {outcome}", 17), answers)

    device.open("Break off the battle?", content, width=420, while_=lambda: selection.game is game)


def break_off_button(selection: Selection) -> ft.Control:
    """Return the button that ends a battle with no kill.

    Where each player has a device, one offers and the other accepts.
    """
    seat = selection.seat

    def needs_agreement() -> bool:
        return bool(seat.player) and not _has_gone_quiet(seat.game)

    def awaits_answer() -> bool:
        return needs_agreement() and _battle(seat.game).truce == seat.player

    def other_has_offered() -> bool:
        return _battle(seat.game).truce not in (None, seat.player)

    def label() -> str:
        if not needs_agreement():
            return "Break off"
        if awaits_answer():
            return "Offer made"
        return "Agree to break off" if other_has_offered() else "Offer to break off"

    def tap() -> object:
        if seat.player:
            return selection.send(actions.BreakOff(player=seat.player))
        _ask_to_break_off(selection)
        return None

    width = 96 if seat.player else 64
    return button(
        label,
        tap,
        tone=lambda: "gold" if other_has_offered() else "outline",
        enabled=lambda: not awaits_answer(),
        size=14,
        width=width * selection.device.scale,
    )


def truce_rule(game: Game) -> str:
    """Return a reminder that either player may break off alone, or "" if they may not yet."""
    if not _has_gone_quiet(game):
        return ""
    return f"{_battle(game).quiet} turns with no attack: either may break off."


def _tile_height(selection: Selection) -> float:
    device = selection.device
    has_room_for_names = device.height >= 800 and device.width >= 380
    return NAMED_HEIGHT if has_room_for_names else BRIEF_HEIGHT


def battle_turn_height(selection: Selection) -> float:
    """Return the height of `battle_turn`: a row of buttons and two captioned rows of units."""
    caption_height = 18 * selection.device.scale
    captioned_row = _tile_height(selection) + caption_height + 9  # 9 is for the gaps
    return theme.TARGET + 2 * captioned_row


def _shows_odds(selection: Selection) -> bool:
    return selection.unit is not None and selection.device.preferences.odds


def _fighter_look(selection: Selection, player: str, role: Role, stat: Stat) -> UnitLook:
    """Return a unit with its multiplier or, once an attacker is chosen, the chance to kill it."""
    game = selection.game
    figures = multiplier_text(game, player, role, stat)
    if role == "spellcaster":
        spoken = ["Defence 0"]
    else:
        spoken = [multiplier_explained(game, player, role, stat)]
    is_living_target = stat == "defence" and role not in game.sides[player].dead
    if is_living_target and _shows_odds(selection):
        assert selection.unit
        figures = percent(attack_odds(game, game.active, selection.unit, role).kill)
        spoken.append(f"{figures} to kill")
    return unit_look(game, player, role, figures, spoken, (stat,))


def _fighter_tile(
    selection: Selection, player: str, role: Role, stat: Stat, width: float
) -> ft.Control:
    """Return the tile that chooses a unit as the attacker or, for "defence", as the target."""

    def is_chosen() -> bool:
        chosen = selection.unit if stat == "attack" else selection.target
        return role == chosen

    tile = unit_tile(
        partial(_fighter_look, selection, player, role, stat),
        partial(selection.choose, player, role),
        width,
        _tile_height(selection),
        chosen=is_chosen,
        identifier=f"attacker-{role}" if stat == "attack" else f"target-{role}",
        fixed=True,
    )
    return bind(tile, disabled=lambda: role in selection.game.sides[player].dead)


def _odds_by_target(selection: Selection) -> dict[str, Odds]:
    """Return the chosen attacker's odds against each living enemy, by the enemy's name."""
    game = selection.game
    attacker = selection.unit
    if not attacker:
        return {}
    enemy = game.sides[opponent(game.active)]
    return {
        enemy.faction.unit(role).name: attack_odds(game, game.active, attacker, role)
        for role in enemy.living
    }


def _odds_button(selection: Selection, width: float) -> ft.Control:
    device = selection.device
    content = partial(workings, device, partial(_odds_by_target, selection), "Chance to kill")
    tap = partial(device.open, "The odds", content, while_=lambda: selection.unit)
    return button("Odds", tap, name="Explain the odds", size=14, width=width)


def _can_still_move(selection: Selection) -> bool:
    return _can_pay_to_move(selection) and not _battle(selection.game).spell_rolled


def _move_step(selection: Selection) -> ft.Control:
    def is_too_late() -> bool:
        return _battle(selection.game).spell_rolled

    def label() -> str:
        if is_too_late():
            return "1. Move\nToo late"
        return f"1. Move\n{selection.game.side.abacus.total(MOVEMENT)} in L4"

    enabled = partial(_can_still_move, selection)
    return button(label, selection.start_moving, "plain", enabled=enabled, size=14, expand=True)


def _why_no_spell(selection: Selection, player: str) -> str:
    """Return in a word or two why no spell can be rolled for, or "" if one can."""
    if "spellcaster" in selection.game.side.dead:
        return "No caster"
    if _battle(selection.game).spell_rolled:
        return "Rolled"
    if _rows_with(selection, player, SPELL) == 0:
        return "No L3"
    return ""


def steps_left(selection: Selection) -> str:
    """Return what the player can still do in this turn of a battle."""
    player = selection.game.active
    can_move = _can_still_move(selection)
    can_cast = not _why_no_spell(selection, player)
    if _rows_with(selection, player, OFFENCE):
        attack = "To attack, tap your unit and its target."
    else:
        attack = "With no L1, an attack would miss."
    if can_move and can_cast:
        return f"You may move, then try a spell. {attack}"
    if can_move:
        return f"You may move first. {attack}"
    if can_cast:
        return f"You may try a spell first. {attack}"
    return f"{attack} To pass, tap End turn."


def _spell_step(selection: Selection, player: str) -> ft.Control:
    def label() -> str:
        if reason := _why_no_spell(selection, player):
            return f"2. Spell\n{reason}"
        return f"2. Spell\nL3 in {count(_rows_with(selection, player, SPELL), 'row')}"

    return button(
        label,
        partial(selection.start_roll, actions.RollSpell()),
        "plain",
        enabled=lambda: not _why_no_spell(selection, player),
        size=14,
        expand=True,
    )


def _attackers(selection: Selection, player: str, tile_width: float) -> ft.Control:
    def caption() -> str:
        return f"3. Your attacker: L1 in {_rows_with(selection, player, OFFENCE)} of 10 rows"

    tiles = [_fighter_tile(selection, player, role, "attack", tile_width) for role in FIGHTERS]
    odds = when(partial(_shows_odds, selection), partial(_odds_button, selection, tile_width))
    return column(note(caption, lines=1), row(*tiles, odds, gap=2), gap=2)


def _targets(selection: Selection, enemy: str, tile_width: float) -> ft.Control:
    def caption() -> str:
        heading = "Chance to kill" if _shows_odds(selection) else "Its target"
        return f"{heading}: L2 in {_rows_with(selection, enemy, DEFENCE)} of 10 rows"

    tiles = [_fighter_tile(selection, enemy, role, "defence", tile_width) for role in ROLES]
    return column(note(caption, lines=1), row(*tiles, gap=2), gap=2)


def battle_turn(selection: Selection, width: float) -> list[ft.Control]:
    """Return the controls of a battle turn: its steps, the attackers and their targets."""
    player = selection.game.active
    tile_width = (width - 8) / len(ROLES)  # less the four gaps
    steps = row(
        _move_step(selection),
        _spell_step(selection, player),
        break_off_button(selection),
        gap=4,
    )
    return [
        steps,
        _attackers(selection, player, tile_width),
        _targets(selection, opponent(player), tile_width),
    ]


def paying_rows(selection: Selection) -> ft.Control:
    """Return the choice of the row whose L4 bead is spent next. With no choice, it is hidden."""

    def option(number: int) -> ft.Control:
        bead = swatch(str(number), selection.game.colours[number - 1])
        return card_button(
            ft.Semantics(content=bead, label=f"Pay from row {number}", exclude_semantics=True),
            partial(selection.pay_from, number),
            chosen=lambda: selection.paying_row == number,
            width=theme.TARGET,
            height=theme.TARGET,
            padding=0,
            alignment=CENTRE,
        )

    def options(rows: list[int]) -> ft.Control | None:
        if len(rows) < 2:
            return None
        return column(note("Pay from row", 13), flow(*map(option, rows), gap=4), gap=2)

    return live(lambda: selection.game.side.abacus.rows_with(MOVEMENT), options)


def _can_pay_to_move(selection: Selection) -> bool:
    return selection.game.side.abacus.total(MOVEMENT) > 0


def _move_button(selection: Selection, role: Role) -> ft.Control:
    name = selection.game.side.faction.unit(role).name

    def has_moved() -> bool:
        return role in _battle(selection.game).moved

    def can_move() -> bool:
        if has_moved() or role in selection.game.side.dead:
            return False
        return _can_pay_to_move(selection)

    def picture() -> theme.Picture:
        if has_moved():
            return ft.Icons.CHECK
        return selection.game.side.faction.appearance_of(role).icon

    return button(
        name,
        lambda: selection.send(actions.MoveUnit(unit=role, row=selection.chosen_row)),
        "plain",
        picture=picture,
        name=f"Move {name}",
        enabled=can_move,
        size=14,
        expand=True,
        meaning=lambda: selection.paying_row,
    )


def moves(selection: Selection, _width: float) -> list[ft.Control]:
    """Return a button that pays for each unit's move, and one that pays to move platforms."""
    buttons = [_move_button(selection, role) for role in ROLES]
    controller = button(
        "Use the controller",
        lambda: selection.send(actions.UseController(row=selection.chosen_row)),
        "plain",
        picture=ft.Icons.SPORTS_ESPORTS,
        enabled=partial(_can_pay_to_move, selection),
        meaning=lambda: selection.paying_row,
        size=14,
        expand=True,
    )
    return [*in_rows([*buttons, controller], across=2, gap=4), paying_rows(selection)]


def _spells_on(selection: Selection, role: Role, button_width: float) -> ft.Control:
    """Return a fighter with the spells that work on it: two boosts or, if it is dead, revival."""
    side = selection.game.side
    name = side.faction.unit(role).name
    if role in side.dead:
        revive = partial(selection.send, actions.CastSpell(spell="revive", unit=role))
        width = 2 * button_width + 4
        offer = "Revive, if one step from your spellcaster"
        buttons = [button(offer, revive, "good", name=f"Revive {name}", size=14, width=width)]
    else:
        buttons = [
            button(
                f"{stat.capitalize()} +1",
                partial(selection.send, actions.CastSpell(spell=stat, unit=role)),
                "info",
                name=f"Boost the {stat} of {name}",
                size=14,
                width=button_width,
            )
            for stat in STATS
        ]
    portrait = badge(side.faction.appearance_of(role), 40)
    label = text(name, 14, bold=True, lines=2, fitted=True, expand=True)
    return row(portrait, label, *buttons, gap=4)


def spells(selection: Selection, width: float) -> list[ft.Control]:
    """Return the choice of a spell, with a line for each fighter."""
    button_width = min(92 * selection.device.scale, width * 0.27)

    def lines(_dead: object) -> ft.Control:
        return column(*(_spells_on(selection, role, button_width) for role in FIGHTERS), gap=6)

    return [live(lambda: selection.game.side.dead, lines)]
