"""The editor of a monster, a tower with its levels, a trap or a gate."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import flet as ft

from companion.engine import limits
from companion.engine.distances import distance, distance_gained
from companion.engine.model import checked
from companion.engine.words import signed
from companion.ui.device import Make
from companion.ui.reactive.live import each, live, when
from companion.ui.widgets.buttons import button, card_button, icon_button, primary
from companion.ui.widgets.forms import choice, labelled, owned_stepper, stepper, text_field
from companion.ui.widgets.labels import note, section, titled
from companion.ui.widgets.layout import column, flow, group, row
from companion.ui.widgets.pages import page
from companion.ui.workshop.appearance import identity
from ...content import editing
from ...content.effects import STATUSES
from ...content.profiles import EFFECTS, ELEMENTS, MOST_LEVELS, RANGES, TowerProfile
from ...content.suggestions import suggested_gold, suggested_power, suggested_price
from ...content.wording import improvements, is_distance, stat_name
from .profile_draft import ProfileDraft, stat_card

_ABOUT = {
    "move": "In each turn",
    "range": "How far it reaches",
    "attacks": "In each Combat phase",
    "attack": "To hit, against defence",
    "strength": "To wound, against toughness",
    "defence": "Against attack, to hit",
    "toughness": "Against strength, to wound",
    "wounds": "It is removed at 0",
    "resistance": "It shakes an effect off on this or less",
    "gold": "Paid for the kill",
    "power": "Its share of a rolled wave",
    "price": "In gold",
}
_ELEMENTS: Mapping[str | None, str] = {None: "None", **{e: e.capitalize() for e in ELEMENTS}}
_EFFECTS: Mapping[str | None, str] = {None: "None", **{e: STATUSES[e].name for e in EFFECTS}}


def _number(
    draft: ProfileDraft,
    label: str,
    stat: str,
    value: Callable[[], int],
    change: Callable[[int], object],
    about: str = "",
    shown: Callable[[int], str] = str,
) -> ft.Control:
    least, most = RANGES[stat]
    name = label.lower().replace("xp", "XP")
    if stat in ("move", "range"):
        shown = distance
    control = stepper(draft.device, name, value, change, least, most, shown=shown)
    return labelled(label, control, about)


def _stat(draft: ProfileDraft, stat: str, about: str = "") -> ft.Control:
    def change(value: int) -> None:
        draft.change(**{stat: value})

    value = partial(draft.get, stat)
    return _number(draft, stat.capitalize(), stat, value, change, about or _ABOUT[stat])


def _priced(draft: ProfileDraft, stat: str, suggest: Callable[[Any], int]) -> ft.Control:
    """The button keeps its place when it is not needed, so that no stepper moves."""

    def suggested() -> int:
        return suggest(draft.profile)

    def differs() -> bool:
        return bool(draft.get(stat) != suggested())

    take = button(
        lambda: f"{'Use the' if differs() else 'At the'} suggested {stat}, {suggested()}",
        lambda: draft.change(**{stat: suggested()}),
        enabled=differs,
        size=14,
    )
    return column(_stat(draft, stat), flow(take))


def _part(
    draft: ProfileDraft,
    part: str,
    stat: str,
    label: str,
    about: str,
    shown: Callable[[int], str] = str,
) -> ft.Control:
    def change(value: int) -> None:
        draft.change(**{part: checked(draft.get(part), **{stat: value})})

    return _number(draft, label, stat, lambda: getattr(draft.get(part), stat), change, about, shown)


def _choice(
    draft: ProfileDraft, question: str, field: str, choices: Mapping[Any, str]
) -> ft.Control:
    return choice(
        question, choices, partial(draft.get, field), lambda value: draft.change(**{field: value})
    )


def _monster(draft: ProfileDraft) -> list[ft.Control]:
    def modifier(element: str) -> ft.Control:
        return _number(
            draft,
            f"{element.capitalize()} modifier",
            "modifier",
            lambda: draft.get("elements").get(element, 0),
            lambda value: draft.change(elements={**draft.get("elements"), element: value}),
            shown=lambda value: signed(value) if value else "0",
        )

    stats = (_stat(draft, stat) for stat in ("move", "defence", "toughness", "wounds"))
    more = (_stat(draft, "strength", "Against gates"), _stat(draft, "resistance"))
    against = note("Added to its toughness against that element. Below 0 is a weakness.")
    return [
        section("Stats", *stats, *more),
        section("Elements", against, *map(modifier, ELEMENTS)),
        section(
            "Worth",
            _priced(draft, "power", suggested_power),
            _priced(draft, "gold", suggested_gold),
        ),
    ]


def _effect(draft: ProfileDraft) -> ft.Control:
    def kind() -> str | None:
        return effect.kind if (effect := draft.get("effect")) else None

    def pick(chosen: Any) -> None:
        draft.change(effect=chosen and draft.had.effect.replace(kind=chosen))

    def figures(chosen: str | None) -> ft.Control | None:
        if not chosen:
            return None
        amount = {"poison": "Poison strength", "slow": "Slowing"}.get(chosen)
        shown = distance if chosen == "slow" else str
        return column(
            _part(draft, "effect", "amount", amount, "", shown) if amount else None,
            _part(draft, "effect", "difficulty", "Difficulty", "It lands on this or less"),
            gap=12,
        )

    element = _choice(draft, "Element", "element", _ELEMENTS)
    effect = choice("Effect", _EFFECTS, kind, pick)
    return section("Element and effect", element, effect, live(kind, figures))


def _splash(draft: ProfileDraft) -> ft.Control:
    def splashes() -> bool:
        return draft.get("splash") is not None

    def figures() -> ft.Control:
        stats = ("range", "attack", "strength")
        return column(*(_part(draft, "splash", s, f"Splash {s}", _ABOUT[s]) for s in stats), gap=12)

    def pick(yes: bool) -> None:
        draft.change(splash=draft.had.splash if yes else None)

    has = choice("", {False: "No splash", True: "A hit splashes"}, splashes, pick)
    return section("Splash", has, when(splashes, figures))


def _levels(draft: ProfileDraft) -> ft.Control:
    def tower() -> TowerProfile:
        assert isinstance(draft.profile, TowerProfile)
        return draft.profile

    def field(index: int, label: str, stat: str, limit: str) -> ft.Control:
        def change(value: int) -> None:
            levels = list(draft.had.levels)
            levels[index] = levels[index].replace(**{stat: value})
            draft.change(levels=tuple(levels))

        def value() -> int:
            return int(getattr(tower().levels[index], stat))

        shown: Callable[[int], str] = signed
        if stat == "xp":
            shown = str
        elif is_distance(stat, tower()):
            shown = distance_gained
        return _number(draft, label, limit, value, change, shown=shown)

    def editor(index: int) -> ft.Control:
        gains = (
            field(index, stat_name(stat, tower()).capitalize(), stat, "gain")
            for stat in tower().improvable
        )
        done = button("Done", draft.device.close, "solid")
        return column(field(index, "XP needed", "xp", "xp"), *gains, done)

    def drop(index: int) -> None:
        draft.change(levels=draft.had.levels[:index] + draft.had.levels[index + 1 :])

    def entry(index: int) -> ft.Control:
        title = f"Level {index + 2}"
        words = titled(
            lambda: f"{title}: {tower().levels[index].xp} XP",
            lambda: str(improvements(tower(), tower().levels[index])).capitalize(),
            15,
        )
        edit = partial(draft.device.open, title, partial(editor, index))
        delete = icon_button(
            ft.Icons.DELETE_OUTLINE, f"Delete {title.lower()}", partial(drop, index)
        )
        return row(card_button(words, edit, expand=True), delete, gap=2)

    def add() -> None:
        draft.change(levels=editing.with_another(draft.had.levels))

    more = button(
        "Add a level", add, picture=ft.Icons.ADD, enabled=lambda: tower().top_level < MOST_LEVELS
    )
    rows = each(column(gap=6), lambda: range(len(tower().levels)), entry)
    return section("Levels", note("Each level adds to the one before."), rows, flow(more))


def _sections(draft: ProfileDraft) -> list[ft.Control]:
    stat = partial(_stat, draft)
    if draft.kind == "monsters":
        return _monster(draft)
    if draft.kind == "gates":
        return [section("Stats", stat("price"), stat("toughness"), stat("wounds"))]
    if draft.kind == "traps":
        fires = _choice(draft, "It fires", "once", {False: "At every crossing", True: "Once"})
        return [section("Stats", stat("price"), stat("strength"), fires), _effect(draft)]
    stats = section(
        "Stats",
        _priced(draft, "price", suggested_price),
        _choice(draft, "", "area", {False: "Single target", True: "Area"}),
        stat("range"),
        when(lambda: not draft.get("area"), partial(stat, "attacks")),
        stat("attack"),
        stat("strength"),
    )
    return [stats, _effect(draft), _splash(draft), _levels(draft)]


def editor_screen(draft: ProfileDraft) -> Make:
    device = draft.device
    draft.kept.restore()

    def card() -> ft.Control:
        return group(live(lambda: draft.profile, stat_card), identifier="profile-card")

    def make() -> ft.Control:
        wide = device.layout == "wide"
        show = button("Show the card", partial(device.open, "Card", card, 400), "plain", height=56)
        remark = text_field(
            "Note",
            draft.profile.note,
            lambda typed: draft.change(note=typed),
            most=limits.NOTE_LENGTH,
        )
        owned = owned_stepper(
            device,
            "miniatures owned",
            lambda: draft.profile.models,
            lambda n: draft.change(models=n),
        )
        return page(
            device,
            draft.title,
            identity(device, lambda: draft.profile, draft.change, draft.name, draft.rename),
            *_sections(draft),
            section("The miniature", labelled("Miniatures owned", owned), remark),
            aside=card() if wide else None,
            footer=row(None if wide else show, primary(draft.save_label, draft.save, expand=True)),
            back=partial(device.go, draft.way_back),
            kept=draft.kept,
            most=1000,
        )

    return make
