"""The builder's house rules: weapons' names, house weapons and statuses, and a creep's move."""

from functools import partial
from typing import Any

import flet as ft

from companion.engine import limits
from companion.engine.content.appearance import Appearance
from companion.engine.distances import distance
from companion.engine.model import checked, clean_name
from companion.engine.words import signed
from companion.ui import theme
from companion.ui.drafts import KeptDialog
from companion.ui.reactive.live import Var, each, live
from companion.ui.widgets.buttons import button, card_button, icon_button, toggle
from companion.ui.widgets.forms import ask_text, labelled, stepper, text_field
from companion.ui.widgets.labels import icon, note, section, text
from companion.ui.widgets.layout import TOP, column, flow, grow, pad, row
from companion.ui.widgets.overlays import pinned
from companion.ui.workshop.appearance import portrait_button
from ...content import builder, catalogue, house
from ...content.house import HouseStatus, HouseWeapon
from ...content.options import counted
from .profile_draft import ProfileDraft

Either = HouseWeapon | HouseStatus

_WEAPON = HouseWeapon(name="New", cost=5, range=12, damage=1)
_STATUS = HouseStatus(name="New", cost=0)
_MOST_SPARE = 50  # offered besides the tower's own, since each is drawn


def creep_house_rules(draft: ProfileDraft) -> ft.Control:
    def set_move(inches: int) -> None:
        draft.change(stated_move=None)
        if inches != draft.creep.move:
            draft.change(stated_move=inches)

    def about() -> str:
        usual = draft.creep.replace(stated_move=None).move
        return f"The rules give it {distance(usual)}. Another move leaves its value as it is"

    move = stepper(
        draft.device,
        "move",
        lambda: draft.creep.move,
        set_move,
        1,
        house.MOST_INCHES,
        shown=distance,
    )
    return section("House rules", labelled("Move", move, about))


def _define(draft: ProfileDraft, start: Either, old: Either | None) -> None:
    device, weapon = draft.device, isinstance(start, HouseWeapon)
    what = "weapon" if weapon else "status"
    now, name = Var(start), Var(old.name if old else "")
    kept = KeptDialog(device, what, name(), figures=now, name=name)

    def change(field: str, value: object) -> None:
        """The cost follows the suggestion until it is set to something else."""
        was, fields = now(), {field: value}
        if field == "melee":
            fields["range"] = 1 if value else _WEAPON.range
        new = checked(was, **fields)
        follows = field != "cost" and was.cost == was.suggested_cost
        now.set(new.replace(cost=new.suggested_cost) if follows else new)

    def number(label: str, field: str, least: int, most: int, **more: Any) -> ft.Control:
        def value() -> int:
            return int(getattr(now(), field))

        def suggested() -> str:
            return f"Suggested: {now().suggested_cost}"

        control = stepper(device, label.lower(), value, partial(change, field), least, most, **more)
        return labelled(label, control, suggested if field == "cost" else "")

    def switch(label: str, field: str) -> ft.Control:
        def held() -> bool:
            return bool(getattr(now(), field))

        return flow(toggle(label, held, lambda: change(field, not held())))

    def change_of_move() -> ft.Control:
        def inches() -> int:
            return int(dict(now())["move"])

        def by(label: str, sign: int) -> ft.Control:
            control = stepper(
                device,
                label.lower(),
                lambda: max(0, inches() * sign),
                lambda n: change("move", n * sign),
                most=house.MOST_INCHES,
                shown=distance,
            )
            return labelled(label, control)

        return column(by("Slower by", -1), by("Faster by", 1))

    def figures() -> list[ft.Control]:
        if weapon:
            return [
                switch("Melee", "melee"),
                number("Range", "range", 1, house.MOST_INCHES, shown=distance),
                number("Damage", "damage", 1, house.MOST_DAMAGE),
                number("Shots", "shots", 1, house.MOST_SHOTS),
                number("Blast", "blast", 0, house.MOST_INCHES, shown=distance),
            ]
        return [
            switch("Loses its turn", "loses_turn"),
            number("Turns", "turns", 1, house.MOST_TURNS),
            number("Damage a turn", "damage", 0, house.MOST_DAMAGE),
            change_of_move(),
        ]

    def define(new: Either | None) -> None:
        draft.define(old, new)
        kept.finish()
        device.close()

    def keep() -> None:
        define(now().replace(name=clean_name(name())))

    def make() -> ft.Control:
        looks = (
            None
            if weapon
            else portrait_button(
                device,
                "Status icon",
                lambda: Appearance(now().icon, "pink"),
                partial(change, "icon"),
            )
        )
        field = grow(text_field(f"Name of the {what}", name(), name.set))
        delete = partial(define, None)
        others = draft.others_with(old) if old else ""
        return column(
            kept.notice(),
            ft.Container(row(looks, field, vertical_alignment=TOP), padding=ft.Padding.only(top=8)),
            note(f"Saving the tower also changes this for {others}.", 14) if others else None,
            *figures(),
            number("Cost", "cost", 0, limits.COUNTER),
            flow(button(f"Delete this {what}", delete, "bad")) if old else None,
            pinned(button(f"Keep this {what}", keep, "solid")),
        )

    device.open(f"House {what}", make, 440)


def _offer(draft: ProfileDraft, one: Either) -> ft.Control:
    def times() -> int:
        return builder.taken_house(draft.tower, one)

    def take(many: int) -> None:
        draft.profile = builder.take_house(draft.tower, one, many)

    title = text(lambda: one.name + f" ×{times()}" * (times() > 1), 15, bold=True, expand=True)
    words = column(
        row(title, text(signed(one.cost), 15, theme.GOLD, bold=True)), note(one.effect, 12.5), gap=0
    )
    mark = icon(
        lambda: ft.Icons.CHECK_CIRCLE if times() else one.icon,
        30,
        lambda: theme.GOLD if times() else theme.DIM,
    )
    card = card_button(
        row(mark, grow(words)),
        lambda: take(int(not times())),
        lambda: bool(times()),
        padding=pad(8, 7),
        expand=True,
    )
    more = (
        icon_button(
            ft.Icons.ADD, f"One more {one.name}", lambda: take(times() + 1), "plain", repeats=True
        )
        if isinstance(one, HouseWeapon)
        else None
    )
    edit = partial(_define, draft, one, one)
    return row(card, more, icon_button(ft.Icons.EDIT, f"Change {one.name}", edit, "plain"), gap=4)


def _name(draft: ProfileDraft, key: str) -> ft.Control:
    published = catalogue.WEAPONS[key].name

    def save(name: str) -> None:
        draft.profile = builder.renamed(draft.tower, key, name)

    def ask() -> None:
        own = draft.tower.weapon_names.get(key, "")
        ask_text(draft.device, f"Rename {published}", "This tower calls it", own, save)

    def label() -> str:
        own = draft.tower.weapon_names.get(key)
        return f"{published}, called {own}" if own else published

    return labelled(label, button("Rename", ask, "plain", name=f"Rename {published}"))


def tower_house_rules(draft: ProfileDraft) -> ft.Control:
    def offers(_: object) -> ft.Control:
        every = draft.offered()
        spare = [one for one in every if not builder.taken_house(draft.tower, one)]
        hidden = set(spare[_MOST_SPARE:])
        return column(
            *(_offer(draft, one) for one in every if isinstance(one, Either) and one not in hidden),
            note(f"{len(hidden):,} more are not shown.") if hidden else None,
            gap=6,
        )

    def new(label: str, start: Either) -> ft.Control:
        return button(label, partial(_define, draft, start, None), picture=ft.Icons.ADD)

    return section(
        "House rules",
        each(column(gap=6), lambda: list(counted(draft.tower.weapons)), partial(_name, draft)),
        live(lambda: tuple(draft.definitions), offers),
        flow(new("Define a weapon", _WEAPON), new("Define a status", _STATUS)),
        gap=8,
    )
