"""The page on which an evening begins: who is here, and then the game that was made for them."""

from functools import partial

import flet as ft

from companion.analysis.campaigns import EveningComposer
from companion.analysis.tuning import Tuned
from companion.app.campaigns.campaign_page import footer_row, gone_page, next_step_button
from companion.app.campaigns.honours import hero_card
from companion.app.campaigns.preparation import Preparation, usual_dice
from companion.app.campaigns.story import evening_number, stakes, story_banner
from companion.app.campaigns.watch import CampaignWatch
from companion.defence.campaign.evening import Evening
from companion.defence.campaign.honours import Honour
from companion.engine.words import listed
from companion.ui.device import Device, Screen
from companion.ui.game_screens import screens_of
from companion.ui.maps.table_size import TableSize
from companion.ui.reactive.live import live, shared
from companion.ui.setup.made_game import progress_card, verdict_card, waves_and_map
from companion.ui.setup.needs import needs_section
from companion.ui.setup.page import dice_choice
from companion.ui.widgets.buttons import button, primary
from companion.ui.widgets.labels import note, section, text
from companion.ui.widgets.layout import column, flow, group, grow, in_rows, panel
from companion.ui.widgets.names import people_picker
from companion.ui.widgets.pages import margin, page

_WIDEST = 900
_SECTION_PADDING = 16


def _page(
    watch: CampaignWatch, evening: Evening, *body: ft.Control | None, footer: ft.Control
) -> ft.Control:
    back = partial(watch.device.go, watch.route)
    title = evening_number(evening)
    return page(watch.device, title, *body, footer=footer, back=back, most=_WIDEST)


def _heroes(preparation: Preparation) -> ft.Control:
    """Show each player who is here with their hero. Until somebody has one, show nothing."""

    def present() -> list[Honour]:
        standing = preparation.watch.standing
        if not standing.heroes:
            return []
        return [standing.honour_of(name) or Honour(name) for name in preparation.players]

    def cards(honours: list[Honour]) -> ft.Control | None:
        if not honours:
            return None
        across = 1 if preparation.device.layout == "phone" else 2
        cells: list[ft.Control] = [grow(hero_card(honour)) for honour in honours]
        if len(cells) % across != 0:
            cells.append(grow())  # so that the last card is no wider than the rest
        return group(column(*in_rows(cells, across, gap=6), gap=6), identifier="heroes")

    return live(present, cards)


def _who_is_here(preparation: Preparation, evening: Evening) -> ft.Control:
    device = preparation.device
    watch = preparation.watch
    regulars = [honour.name for honour in watch.standing.honours]
    people = column(
        text("Who is here?", 24, display=True),
        note("The evening is made for those who came. Whoever is away keeps their hero."),
        people_picker(device, lambda: preparation.players, preparation.set_players, regulars),
        _heroes(preparation),
        gap=10,
    )
    table = TableSize(device)
    table_size = live(
        lambda: device.preferences.table is not None,
        lambda is_known: table.setting() if is_known else table.question(),
    )
    compose = primary(
        "Compose the evening", preparation.compose, enabled=lambda: bool(preparation.players)
    )
    return _page(
        watch,
        evening,
        panel(people, pad=_SECTION_PADDING),
        section(
            "The table", table_size, dice_choice(preparation.app_dice, preparation.app_dice.set)
        ),
        footer=footer_row(device, compose),
    )


def _story(preparation: Preparation, evening: Evening) -> ft.Control:
    watch = preparation.watch
    banner = story_banner(watch.device, watch.emblem, evening, above=watch.campaign.name)
    players = text(f"For {listed(preparation.players)}", 16, bold=True)
    return column(banner, players, stakes(evening), gap=8)


def _composing(preparation: Preparation, composer: EveningComposer) -> ft.Control:
    """Show the progress, under the story, which can be read aloud meanwhile."""
    footer = column(progress_card(composer), button("Cancel", preparation.drop, height=54))
    evening = composer.evening
    return _page(preparation.watch, evening, _story(preparation, evening), footer=footer)


def _composed(preparation: Preparation, composer: EveningComposer, tuned: Tuned) -> ft.Control:
    """Show all that it takes to lay out the table."""
    device = preparation.device
    width = device.width - 2 * margin(device, _WIDEST)
    work_out_needs = screens_of(composer.game).needs
    assert work_out_needs
    needs = needs_section(
        depends_on=lambda: None,
        work_out=partial(work_out_needs, composer.pack, tuned.scenario),
        app_dice=preparation.app_dice,
        width=width - 2 * _SECTION_PADDING,
        tool=None,
    )
    second_thoughts = flow(
        button("Another game", preparation.compose_another, picture=ft.Icons.AUTO_FIX_HIGH),
        button("Change who is here", preparation.drop, picture=ft.Icons.GROUP_OUTLINED),
    )
    return _page(
        preparation.watch,
        composer.evening,
        _story(preparation, composer.evening),
        verdict_card(tuned, preparation.minutes, composer.left_out),
        waves_and_map(device, composer.pack, tuned.scenario, width, under_map=second_thoughts),
        needs,
        footer=footer_row(device, primary("Start game", preparation.starting.tap)),
    )


def _nothing_to_begin(watch: CampaignWatch) -> ft.Control:
    """Say that the evening has been begun already, or that the campaign is over."""
    in_play = watch.standing.tonight
    if in_play:
        why = f"Evening {in_play.evening.number} has begun."
    else:
        why = watch.standing.ending
    evening = (in_play or watch.standing.evenings[-1]).evening
    footer = footer_row(watch.device, next_step_button(watch))
    banner = story_banner(watch.device, watch.emblem, evening, above=watch.campaign.name)
    return _page(watch, evening, banner, panel(text(why, 17), pad=_SECTION_PADDING), footer=footer)


async def evening_screen(device: Device, campaign_id: str) -> Screen:
    watch = await CampaignWatch.of(device, campaign_id)
    preparation = Preparation(watch, await usual_dice(watch))

    def stage() -> object:
        if preparation.composer:
            return preparation.composer, preparation.result is None
        return watch.is_gone, watch.standing.next, watch.standing.ending

    def draw(_: object) -> ft.Control:
        if preparation.composer and preparation.result:
            return _composed(preparation, preparation.composer, preparation.result)
        if preparation.composer:
            return _composing(preparation, preparation.composer)
        if watch.is_gone:
            return gone_page(device)
        if watch.standing.next:
            return _who_is_here(preparation, watch.standing.next)
        return _nothing_to_begin(watch)

    def build() -> ft.Control:
        shared(preparation.catch_up)
        return live(stage, draw)

    return watch.screen(build)
