"""Reading and storing the wave roller's draft, with the migration of its older forms.

The draft is at `/roll`, with a run of waves for each collection. Older files differ in two ways.
Their waves have no numbers. And `/workshop/COLLECTION/roll` may have a draft of its own, with the
settings that were changed and one wave. That joins the collection's run when its address is next
opened, so that each address opens on the wave that was left there.
"""

from copy import deepcopy

from companion.engine import limits
from companion.storage.drafts import Drafts, Entered

_ROUTE = "/roll"
# A workshop draft leaves out the settings that are still these.
_USUAL_SCALE = 3
_USUAL_SET_POWER = 10


def _workshop_route(collection: str) -> str:
    return f"/workshop/{collection}/roll"


def read(drafts: Drafts, opened_at: str = "") -> Entered:
    """Return the draft in its present form.

    `opened_at` is the collection whose workshop address is being opened, or "". A damaged draft
    raises a `ValueError`, a `LookupError`, a `TypeError` or an `AttributeError`.
    """
    draft = deepcopy(drafts.get(_ROUTE))
    runs = draft.setdefault("runs", {})
    for run in runs.values():
        for number, wave in enumerate(run.get("waves", ()), 1):
            wave.setdefault("number", number)
    workshop_draft = drafts.get(_workshop_route(opened_at))
    if workshop_draft:
        runs[opened_at] = _joined(runs.get(opened_at, {}), workshop_draft)
    return draft


def store(drafts: Drafts, draft: Entered, opened_at: str = "") -> None:
    """Keep the draft, and forget the workshop draft that `read` has joined to it."""
    drafts.put(_workshop_route(opened_at), {})
    drafts.put(_ROUTE, draft)


def _joined(run: Entered, workshop_draft: Entered) -> Entered:
    """Return the run with a workshop draft's settings, open at the wave that the draft showed."""
    scale = workshop_draft.get("settings.scale", run.get("scale", _USUAL_SCALE))
    by_scale = workshop_draft.get("settings.by_scale", True)
    set_power = workshop_draft.get("settings.set_power", _USUAL_SET_POWER)
    number = workshop_draft.get("settings.number", 1)
    waves = list(run.get("waves", ()))
    if "wave" in workshop_draft:
        power, places, by_hand = workshop_draft["wave"]
        entrants = [{"profile": profile, "kept": kept} for profile, kept in places]
        waves.append({"number": number, "power": power, "entrants": entrants, "by_hand": by_hand})
        shown_index = len(waves) - 1
    elif number <= len(waves):
        shown_index = number - 1
    else:
        # That wave was still to be rolled, so it has no creeps yet.
        power = min(scale * number, limits.WAVE_POWER) if by_scale else set_power
        waves.append({"number": number, "power": power})
        shown_index = len(waves) - 1
    return {
        "scale": scale,
        "by_scale": by_scale,
        "set_power": set_power,
        "fit": workshop_draft.get("settings.fit"),
        "left_out": workshop_draft.get("left_out", []),
        "waves": waves,
        "at": shown_index,
    }
