"""Heroes in a campaign's game: the terms on which it starts, and those kept after its result."""

from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.defence.campaign.hero_events import KeepHero, PutOnEqualTerms
from companion.defence.campaign.heroes import HeroRules, Option
from companion.defence.definition import as_defence
from companion.defence.towers import letters
from companion.engine.content.appearance import Appearance
from companion.engine.words import count, listed
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.table.portrait import portrait
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.labels import caps, icon, note, text
from companion.ui.widgets.layout import CENTRED, MIDDLE, TOP, column, flow, group, grow, panel, row

_CARD_WIDTH = 340


class _Face(NamedTuple):
    """What is shown of a hero that a player keeps, or could keep."""

    option: Option
    appearance: Appearance
    letter: str  # on its base, or "" if it is not on the table
    about: str  # what it is, and its kills


class _Card(NamedTuple):
    """What is shown of one player."""

    player_name: str
    kept: _Face | None
    retiring: str  # the name of the hero that they came with, if they keep another
    has_a_choice: bool


def _rules(seat: Seat[Any]) -> HeroRules[Any, Any, Any]:
    return as_defence(seat.open_game.definition).heroes


def _face(seat: Seat[Any], option: Option) -> _Face:
    rules = _rules(seat)
    game = seat.game
    hero = option.hero
    return _Face(
        option,
        rules.profile(game, hero.profile).appearance,
        letters(game.structures).get(option.tower or "", ""),
        f"{rules.rank(game, hero)} · {count(hero.kills, 'kill')}",
    )


def _card_of(seat: Seat[Any], player: str) -> _Card:
    rules = _rules(seat)
    options = rules.options(seat.game, player)
    kept = rules.kept(seat.game, player)
    retiring = [option.hero.name for option in options if option.is_old and option != kept]
    return _Card(
        seat.open_game.players[player],
        _face(seat, kept) if kept else None,
        retiring[0] if retiring else "",
        has_a_choice=len(options) > 1,
    )


def _ask_name(seat: Seat[Any], player: str, option: Option) -> None:
    def save(name: str) -> object:
        if name.strip() == option.hero.name:
            return None
        return seat.play(KeepHero(player=player, tower=option.tower, name=name))

    ask_text(seat.device, "Name your hero", "Name", option.hero.name, save)


def _option_button(seat: Seat[Any], player: str, face: _Face, is_kept: bool) -> ft.Control:
    def keep() -> object:
        if is_kept:
            seat.device.close()
            return None
        action = KeepHero(player=player, tower=face.option.tower)
        return seat.device.close_after(partial(seat.play, action))

    content = row(
        portrait(face.appearance, face.letter, 52, is_hero=face.option.is_old),
        grow(column(text(face.option.hero.name, 17, bold=True, lines=2), note(face.about), gap=0)),
        icon(ft.Icons.CHECK_CIRCLE, 24, theme.GOLD) if is_kept else None,
        gap=10,
    )
    return card_button(content, keep, is_kept, identifier=f"keep-{face.option.tower}", padding=6)


def _open_choice(seat: Seat[Any], player: str) -> None:
    """Open the list of all that a player could keep."""
    rules = _rules(seat)

    def options_and_kept() -> tuple[list[Option], Option | None]:
        return rules.options(seat.game, player), rules.kept(seat.game, player)

    def choices(shown: tuple[list[Option], Option | None]) -> ft.Control:
        options, kept = shown
        parts: list[ft.Control] = []
        for option in options:
            parts.append(_option_button(seat, player, _face(seat, option), option == kept))
            if option.is_old:
                parts.append(text(f"Taking a new hero retires {option.hero.name}.", 15))
        return column(*parts)

    seat.device.open(
        f"{seat.open_game.players[player]} keeps",
        lambda: live(options_and_kept, choices),
        width=440,
        while_=lambda: seat.game.result and player in seat.open_game.players,
    )


def _buttons(seat: Seat[Any], player: str, card: _Card, kept: Option) -> ft.Control:
    name_it = button(
        "Name it",
        partial(_ask_name, seat, player, kept),
        picture=ft.Icons.EDIT_OUTLINED,
        name=f"Name {card.player_name}'s hero",
        expand=True,
    )
    if not card.has_a_choice:
        return row(name_it)
    keep_another = button(
        "Keep another",
        partial(_open_choice, seat, player),
        picture=ft.Icons.SWAP_HORIZ,
        name=f"Keep another for {card.player_name}",
        expand=True,
    )
    return row(name_it, keep_another)


def _draw_card(seat: Seat[Any], player: str, card: _Card) -> ft.Control | None:
    kept = card.kept
    if not kept:  # the picker is about to drop this card
        return None
    words = column(
        note(f"{card.player_name} keeps", lines=1),
        text(kept.option.hero.name, 19, theme.GOLD, bold=True, lines=2),
        note(kept.about, lines=2),
        gap=0,
    )
    may_choose = not seat.forbids(KeepHero(player=player, tower=kept.option.tower))
    content = column(
        row(portrait(kept.appearance, kept.letter, 68, is_hero=True), grow(words), gap=10),
        text(f"{card.retiring} retires.", 14) if card.retiring else None,
        _buttons(seat, player, card, kept.option) if may_choose else None,
    )
    return group(panel(content, theme.CARD, pad=10), identifier=f"hero-{player}")


def equal_terms(open_game: OpenGame[Any]) -> ft.Control | None:
    """Say who was paid what at the start to make up for the best hero, if anybody was."""
    for event in open_game.opening.events:
        if isinstance(event, PutOnEqualTerms):
            notice = event.notice()
            return text(f"{notice.text}. {notice.detail}.", 15)
    return None


def _without_heroes(names: list[str], is_last: bool) -> ft.Control | None:
    """Name those who have no tower to keep, if there are any."""
    if not names:
        return None
    words = f"{listed(names)} {'has' if len(names) == 1 else 'have'} no tower to keep."
    if not is_last:
        words += " Whoever has no hero is paid the worth of the best one."
    return note(words, 15, centred=True)


def hero_picker(seat: Seat[Any]) -> ft.Control | None:
    """Show the hero that each player keeps after a campaign's game, with one's own first."""
    evening = seat.game.evening
    if not evening:
        return None

    def card(player: str) -> ft.Control:
        shown = partial(_card_of, seat, player)
        return live(shown, partial(_draw_card, seat, player), width=_CARD_WIDTH)

    def keepers() -> list[str]:
        rules = _rules(seat)
        players = [key for key in rules.players(seat.game) if rules.kept(seat.game, key)]
        return sorted(players, key=lambda key: (key != seat.player, key))

    def names_without_heroes() -> list[str]:
        keeping = keepers()
        players = _rules(seat).players(seat.game)
        return [players[key].name for key in sorted(players) if key not in keeping]

    def cards(players: list[str]) -> ft.Control:
        return flow(*map(card, players), alignment=MIDDLE, vertical_alignment=TOP)

    is_last = evening.number == evening.out_of
    heading = "Heroes for the honours board" if is_last else "Heroes for the next evening"
    return column(
        caps(heading, size=14),
        live(keepers, cards),
        live(names_without_heroes, lambda names: _without_heroes(names, is_last)),
        horizontal_alignment=CENTRED,
    )
