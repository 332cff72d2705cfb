"""A campaign's page: its road, its evenings, its honours, and the one thing to do next."""

from functools import partial
from urllib.parse import quote

import flet as ft

from companion.app.campaigns.honours import HONOURS, honours_board
from companion.app.campaigns.story import stakes
from companion.app.campaigns.trail import trail
from companion.app.campaigns.watch import CampaignWatch
from companion.defence.campaign.model import Campaign
from companion.defence.campaign.standing import CampaignStanding, EveningStanding, Status
from companion.defence.definition import as_defence
from companion.engine.words import listed
from companion.ui import theme
from companion.ui.device import Device, Screen
from companion.ui.emblem import BANNER_INK
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import button, card_button, primary
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.labels import art, icon, note, section, tag, text
from companion.ui.widgets.layout import TOP, Size, column, flow, group, grow, line, pad, panel, row
from companion.ui.widgets.pages import is_compact, margin, page

WIDEST = 1100

_GAP = 12
_TAGS: dict[Status, tuple[str, theme.Tone]] = {
    "won": ("Victory", "good"),
    "lost": ("Defeat", "bad"),
    "in play": ("Unfinished", "info"),
    "deleted": ("Game deleted", "plain"),
}


def describe_campaign(device: Device, campaign: Campaign) -> str:
    """Return the line that says what a campaign is played with, and how hard it is."""
    game = device.games[campaign.game]
    return f"{game.name} · {campaign.pack.name} · {campaign.difficulty.capitalize()}"


async def delete_campaign(device: Device, campaign_id: str, name: str) -> None:
    """Move a campaign to the bin, and offer to undo that."""
    campaigns = device.data_folder.campaigns
    await campaigns.delete(campaign_id)
    deleted = f"Deleted {name}. Its games stay among your past games."
    device.say(deleted, "Undo delete", partial(campaigns.restore, campaign_id))


def gone_page(device: Device) -> ft.Control:
    """Return what stands in for a campaign that is deleted while it is on show."""
    about = panel(text("This campaign has been deleted. The bin can bring it back.", 17), pad=16)
    to_the_list = partial(device.go, "/campaigns")
    footer = footer_row(device, primary("All campaigns", to_the_list))
    return page(device, "Campaign", about, footer=footer, back=to_the_list)


def next_step_button(watch: CampaignWatch) -> ft.Control:
    """Return the gold button, which begins the next evening or continues the one in play."""
    device = watch.device

    def label_and_route() -> tuple[str, str]:
        stop = watch.standing.tonight
        if stop is None:
            return "New campaign", "/campaigns/new"
        if stop.game:
            return f"Continue evening {stop.evening.number}", f"/game/{quote(stop.game)}"
        return f"Begin evening {stop.evening.number}", f"{watch.route}/evening"

    return primary(lambda: label_and_route()[0], lambda: device.go(label_and_route()[1]))


def _banner(watch: CampaignWatch) -> ft.Control:
    device = watch.device
    campaign = watch.campaign
    box = Size(device.width - 2 * margin(device, WIDEST), 116 if is_compact(device) else 164)
    about = text(describe_campaign(device, campaign), 15, BANNER_INK, bold=True, lines=2)
    game = as_defence(device.games[campaign.game])
    content = column(
        ft.Container(about, padding=ft.Padding(14, 12, 14, 0)),
        trail(game, watch.emblem, campaign, watch.standing, box),
        gap=0,
    )
    return watch.emblem.banner(content, border_radius=14, clip_behavior=ft.ClipBehavior.ANTI_ALIAS)


def _ending(standing: CampaignStanding) -> ft.Control | None:
    if not standing.ending:
        return None
    is_won = standing.evenings[-1].status == "won"
    colour = theme.GOLD if is_won else theme.BAD
    title = text("Victory" if is_won else "Defeat", 28, colour, display=True)
    caption = column(title, text(standing.ending, 16), gap=2)
    content = row(
        art("laurels-trophy" if is_won else "death-skull", 64, colour), grow(caption), gap=14
    )
    return group(panel(content, pad=16, border=theme.edge(colour, 2)), identifier="ending")


def _evening_heading(stop: EveningStanding, is_tonight: bool, is_dim: bool) -> ft.Control:
    evening = stop.evening
    number = f"Evening {evening.number}"
    if evening.number == evening.out_of:
        number = f"Evening {evening.number}: the boss"
    label = None
    if is_tonight:
        label = tag("In play" if stop.game else "Next", "gold", size=13)
    elif stop.status in _TAGS:
        label = tag(*_TAGS[stop.status], size=13)
    title = text(evening.title, 19, theme.DIM if is_dim else theme.INK, display=True, lines=2)
    arrow = icon(ft.Icons.CHEVRON_RIGHT, 24, theme.DIM) if stop.game else None
    return row(grow(column(note(number, 13), title, gap=0)), label, arrow, gap=4)


def _evening_card(device: Device, standing: CampaignStanding, stop: EveningStanding) -> ft.Control:
    """Show one evening. One that has a game leads to it, and a later one keeps its story back."""
    is_tonight = stop is standing.tonight
    is_told = standing.has_reached(stop)
    lines = [_evening_heading(stop, is_tonight, is_dim=not is_told)]
    if is_told:
        lines.append(text(stop.evening.story, 16 if is_tonight else 14, italic=True))
    if stop.players:
        lines.append(note(f"Played by {listed(stop.players)}"))
    if is_tonight:
        lines += [line(), stakes(stop.evening)]
    content = column(*lines, gap=6)
    identifier = f"evening-{stop.evening.number}"
    if stop.game:
        go = partial(device.go, f"/game/{quote(stop.game)}")
        return card_button(
            content, go, is_tonight, identifier=identifier, bgcolor=theme.PANEL, padding=pad(14, 10)
        )
    border = theme.edge(theme.GOLD if is_tonight else theme.CLEAR, 2)
    return group(panel(content, pad=pad(14, 10), border=border), identifier=identifier)


def _tools(watch: CampaignWatch) -> ft.Control:
    device = watch.device

    def ask_name() -> None:
        rename = partial(device.data_folder.campaigns.rename, watch.campaign.id)
        ask_text(device, "Rename campaign", "Name", watch.campaign.name, rename)

    async def delete() -> None:
        await delete_campaign(device, watch.campaign.id, watch.campaign.name)
        await device.go("/campaigns")

    return flow(
        button("Rename", ask_name, picture=ft.Icons.EDIT_OUTLINED, name="Rename campaign"),
        button("Delete", delete, picture=ft.Icons.DELETE_OUTLINE, name="Delete campaign"),
    )


def _body(watch: CampaignWatch) -> ft.Control:
    device = watch.device
    standing = watch.standing
    evenings = column(*(_evening_card(device, standing, stop) for stop in standing.evenings))
    honours = section(HONOURS, honours_board(standing.honours))
    parts: list[ft.Control]
    if device.layout != "phone":
        aside = column(honours, _tools(watch), gap=_GAP)
        parts = [row(grow(evenings, 6), grow(aside, 5), gap=_GAP, vertical_alignment=TOP)]
    elif standing.ending:
        parts = [honours, evenings, _tools(watch)]
    else:
        parts = [evenings, honours, _tools(watch)]
    return column(_banner(watch), _ending(standing), *parts, gap=_GAP)


def _page(watch: CampaignWatch) -> ft.Control:
    device = watch.device
    return page(
        device,
        lambda: watch.campaign.name,
        live(lambda: watch.standing, lambda _: _body(watch)),
        footer=footer_row(device, next_step_button(watch)),
        back=partial(device.go, "/campaigns"),
        most=WIDEST,
    )


def footer_row(device: Device, gold: ft.Control, beside: ft.Control | None = None) -> ft.Control:
    """Return a footer with the gold button at its end. On a phone, that takes the spare room."""
    if device.layout == "phone":
        return row(beside, grow(gold))
    return row(grow(), beside, ft.Container(gold, width=320))


async def campaign_screen(device: Device, campaign_id: str) -> Screen:
    watch = await CampaignWatch.of(device, campaign_id)

    def build(is_gone: bool) -> ft.Control:
        return gone_page(device) if is_gone else _page(watch)

    return watch.screen(lambda: live(lambda: watch.is_gone, build))
