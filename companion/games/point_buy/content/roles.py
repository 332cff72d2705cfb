"""The profile of a miniature, from its role and its gear, at the published prices."""

from companion.defence.box.outfitting import Outfitting
from companion.engine.content.gear import fitted
from companion.engine.content.miniatures import Miniature, ReferringProfile
from companion.engine.content.roles import ROLES
from . import children
from .gear import GIVEN_NAMES, creep_with, tower_with
from .profiles import Profile, TowerProfile
from .scenario import Pack


def _profile(name: str, role: str, gear: tuple[str, ...] = ()) -> Profile:
    if ROLES[role].side == "defender":
        return tower_with(name, fitted(role, gear))
    return creep_with(name, role, fitted(role, gear))


def _profile_of(miniature: Miniature) -> Profile:
    assert miniature.role
    return _profile(miniature.name, miniature.role, miniature.gear)


def _remarks(pack: Pack, reference: ReferringProfile) -> list[str]:
    if isinstance(reference.profile, TowerProfile):
        return []
    remarks = children.remarks(pack, reference.key)
    if "regenerates" in reference.profile.gear:
        remarks.append("Nothing heals in this game, so it has more health.")
    return remarks


def _losses(pack: Pack, reference: ReferringProfile, gear: tuple[str, ...]) -> list[str]:
    profile = reference.profile
    if not isinstance(profile, TowerProfile):
        return children.losses(pack, reference.key, gear)
    own_names = [name for name in profile.weapon_names.values() if name not in GIVEN_NAMES]
    return [f"{profile.name} loses the weapon that you called {name}." for name in own_names]


PROFILES: dict[str, Profile] = {role: _profile(role.capitalize(), role) for role in ROLES}
OUTFITTING: Outfitting[Pack] = Outfitting(
    profile=_profile_of, remarks=_remarks, settled=children.settled, losses=_losses
)
