"""An invitation's QR code, beside the directions for using it."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.ui import theme
from companion.ui.device import Device
from companion.ui.hosting import Invitation
from companion.ui.reactive.live import Var, live
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import MIDDLE, TOP, column, grow, row

_ONLY_LOCAL = (
    "Only this computer can reach that address: it is on no local network, or Companion was"
    " started with --host."
)


def invitation_view(
    device: Device,
    current: Callable[[], Sequence[Invitation]],
    directions_for: Callable[[Invitation], Sequence[ft.Control]],
) -> ft.Control:
    """Draw one of the `current` invitations. A computer on several networks has one for each."""
    times_skipped = Var(0)

    def skip() -> None:
        times_skipped.set(times_skipped() + 1)

    def chosen() -> tuple[Invitation, bool] | None:
        """Return the invitation to show, and whether there are others."""
        invitations = current()
        if not invitations:
            return None
        return invitations[times_skipped() % len(invitations)], len(invitations) > 1

    def build(choice: tuple[Invitation, bool] | None) -> ft.Control | None:
        if choice is None:
            return None
        invitation, has_others = choice
        qr_code = ft.Image(
            device.hosting.qr_code(invitation.link),
            width=232,
            height=232,
            border_radius=12,
            semantics_label="QR code of the invitation",
        )
        another = button("Try another address", skip, size=14) if has_others else None
        directions = column(
            *directions_for(invitation),
            text(_ONLY_LOCAL, 14, theme.BAD) if invitation.local else None,
            note("Allow Companion through the firewall if asked. Plain http is not private.", 13),
            another,
            gap=6,
        )
        if device.layout == "phone":
            return column(row(qr_code, alignment=MIDDLE), directions, gap=12)
        return row(qr_code, grow(directions), gap=20, vertical_alignment=TOP)

    return live(lambda: (chosen(), device.layout), lambda _: build(chosen()))
