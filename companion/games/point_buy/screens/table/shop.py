"""Between waves: the starting roll, the coming wave, and buying, upgrading and selling."""

from functools import partial
from typing import Literal

import flet as ft

from companion.defence.campaign.claims import is_hero
from companion.engine.money import written
from companion.engine.words import count, tallied
from companion.ui.reactive.live import Tap, live, when
from companion.ui.table.shop_cards import (
    Availability,
    shop_card,
    shop_page_heading,
    stock,
    wave_bar,
)
from companion.ui.table.wave_report import wave_report
from companion.ui.widgets.buttons import button
from companion.ui.widgets.dice import die, die_pad
from companion.ui.widgets.fitting import figures_with_their_names
from companion.ui.widgets.keywords import in_one_list, words_button
from companion.ui.widgets.labels import caps, note, text
from companion.ui.widgets.layout import column, flow, row, scrolling
from companion.ui.widgets.profiles import ListedProfile
from ...content.keywords import terms_of
from ...content.terms import UPGRADE
from ...rules import actions, towers
from ...rules.events import WaveCleared
from ...rules.state import Game, StartingRoll
from ...rules.variants import command
from ..wording import ability_names, upgrade_lines, weapon_lines
from . import details
from .command import open_sending
from .queue import portraits, queue_rows, wave_is_known
from .selection import Selection

_Deal = Literal["buy", "upgrade"]
_VERBS: dict[_Deal, str] = {"buy": "Buy", "upgrade": "Upgrade to"}


def _listed_tower(game: Game, profile_id: str) -> ListedProfile:
    profile = game.roster.towers[profile_id]
    lines = [*weapon_lines(profile), ", ".join(ability_names(profile))]
    about = figures_with_their_names("\n".join(lines).strip())
    return ListedProfile(profile_id, profile.name, about, profile.appearance, terms_of(profile))


def _availability(selection: Selection, profile_id: str, price: int, deal: _Deal) -> Availability:
    """Return whether the player can have this tower now, and the word for its card."""
    game = selection.game
    spare = towers.spare_miniatures(game, profile_id)  # None if they are not counted
    if spare == 0:
        return Availability(possible=False, word="none left")
    shortfall = price - game.purses[selection.player.purse]
    if shortfall > 0:
        return Availability(possible=False, word=f"{written(shortfall)} short")
    possible = not towers.obstacle(game, selection.player_id, profile_id, price)
    return Availability(possible, word=deal if spare is None else f"{spare} left")


def _tower_card(
    selection: Selection, item: ListedProfile, price: int, deal: _Deal, tap: Tap
) -> ft.Control:
    availability = partial(_availability, selection, item.key, price, deal)
    return shop_card(item, _VERBS[deal], price, count(price, "point"), availability, tap)


def _for_sale(selection: Selection, width: float) -> ft.Control:
    """Return the shop as it is while no tower is selected."""
    seat = selection.seat

    def buy(profile_id: str) -> object:
        return seat.play(actions.BuyTower(profile=profile_id, player=selection.player_id))

    def card(item: ListedProfile) -> ft.Control:
        cost = seat.game.roster.towers[item.key].cost
        return _tower_card(selection, item, cost, "buy", partial(buy, item.key))

    def cheapest_first(on_sale: tuple[str, ...]) -> ft.Control:
        profiles = seat.game.roster.towers
        ordered = sorted(on_sale, key=lambda key: (profiles[key].cost, profiles[key].name))
        return stock([_listed_tower(seat.game, key) for key in ordered], card, width)

    def report_title() -> str:
        if seat.game.wave == 1:
            return ""
        return f"How wave {seat.game.wave - 1} went"

    send_button = when(
        lambda: command.targets(seat.game, selection.player_id),
        lambda: button("Send creeps", partial(open_sending, selection), picture=ft.Icons.SEND),
    )
    return column(
        wave_report(seat, report_title, lambda event: isinstance(event, WaveCleared)),
        _wave_bar(selection, width),
        send_button,
        live(lambda: seat.game.plan.towers, cheapest_first),
    )


def _dealings(selection: Selection, tower_id: str) -> ft.Control:
    """Return the shop as it is for a selected tower: its upgrades, and selling it."""
    seat = selection.seat
    tower = seat.game.towers[tower_id]
    profile = seat.game.profile_of(tower)

    cards = []
    keywords = [(UPGRADE, *terms_of(profile))]
    for profile_id, price in towers.upgrades(seat.game, tower).items():
        upgrade = partial(seat.play, actions.UpgradeTower(tower=tower_id, profile=profile_id))
        changes = upgrade_lines(profile, seat.game.roster.towers[profile_id])
        about = figures_with_their_names("\n".join(changes))
        item = _listed_tower(seat.game, profile_id)._replace(about=about)
        cards.append(_tower_card(selection, item, price, "upgrade", upgrade))
        keywords.append(item.terms)

    sell = button(
        f"Sell for {profile.sale_price}",
        partial(seat.play, actions.SellTower(tower=tower_id)),
        "bad",
        picture=ft.Icons.SELL_OUTLINED,
    )
    deselect = partial(selection.select, None)
    open_details = partial(details.open_tower, seat, tower_id)
    lines = [*weapon_lines(profile), *ability_names(profile)]
    return column(
        shop_page_heading(lambda: seat.game.towers[tower_id].name, "tower", deselect, open_details),
        note("\n".join(lines) or "No weapon"),
        caps("Upgrades"),
        column(*map(row, cards), gap=6) if cards else note("This tower has no further upgrade."),
        words_button(partial(in_one_list, keywords)),
        note("A hero cannot be sold.") if is_hero(seat.game, tower_id) else row(sell),
        gap=10,
    )


def _wave_title(selection: Selection) -> str:
    game = selection.game
    if game.power is None:
        return "Wave 1"
    if game.picking:
        return f"Wave {game.wave}, worth up to {count(game.power, 'point')}"
    queued_power = command.worth(game, selection.lane.queue)
    title = f"Wave {game.wave}, worth {count(queued_power, 'point')}"
    if queued_power != game.power:
        title += f" in place of {game.power}"
    sent_power = command.worth(game, selection.lane.sent)
    return f"{title}, {sent_power} sent" if sent_power else title


def _wave_contents(selection: Selection) -> str:
    """Name the creeps of the coming wave, or say why they are not known."""
    game = selection.game
    if game.power is None:
        if selection.commanding:
            return "It comes when the defence has finished building."
        return "You will learn it when you finish building."
    if game.picking:
        return f"{game.variant.commander} has yet to pick it."
    return tallied(game.roster.creeps[key].name for key in selection.lane.coming) or "Empty"


def _wave_bar(selection: Selection, width: float) -> ft.Control:
    return wave_bar(
        width,
        partial(_wave_title, selection),
        partial(_wave_contents, selection),
        partial(portraits, selection),
    )


def shop(selection: Selection, width: float) -> ft.Control:
    """Return the middle of the screen in the set-up phase."""

    def selected_tower() -> tuple[str, str] | None:
        # The profile is part of this so that an upgrade redraws the shop.
        tower = selection.tower
        return (tower.id, tower.profile) if tower else None

    def content(selected: tuple[str, str] | None) -> ft.Control:
        if selected is None:
            return scrolling(_for_sale(selection, width))
        tower_id, _ = selected
        return scrolling(_dealings(selection, tower_id))

    return live(selected_tower, content, expand=True)


def muster(selection: Selection, width: float) -> ft.Control:
    """Return the list of miniatures to fetch for the coming wave."""
    rows = when(
        lambda: wave_is_known(selection.game), partial(queue_rows, selection, editable=False)
    )
    return scrolling(_wave_bar(selection, width), rows)


def starting_roll(selection: Selection, question: StartingRoll) -> ft.Control:
    """Return the pad on which the roll for starting points is entered, die by die."""

    def dice_so_far(faces: tuple[int, ...]) -> ft.Control:
        return column(
            note(f"{len(faces)} of {question.dice} so far"),
            flow(*(die(face) for face in faces), gap=4),
            row(button("Take the last die back", selection.take_die_back, enabled=bool(faces))),
        )

    variant = selection.game.variant
    if len(variant.players) > 1 and variant.lanes == "shared":
        instruction = (
            "Tap each face. You each get an equal share of their total,"
            f" plus {question.bonus} for the cheapest tower."
        )
    else:
        instruction = (
            f"Tap each face. You get their total, plus {question.bonus} for the cheapest tower."
        )
    content = scrolling(
        text(f"Roll {question.dice}d6 for your starting points", size=20, bold=True),
        note(instruction),
        die_pad(sides=6, tap=selection.tap_die, size=50),
        live(lambda: selection.starting_faces, dice_so_far),
        gap=14,
    )
    return ft.Container(content, padding=8)
