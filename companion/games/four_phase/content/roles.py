"""The profile of a miniature, from its role and its gear, at its suggested price."""

from companion.defence.box.outfitting import Outfitting
from companion.engine.content.gear import fitted
from companion.engine.content.miniatures import Miniature, ReferringProfile
from companion.engine.content.roles import ROLES
from .gear import STAND_INS, monster_with, tower_with
from .profiles import MonsterProfile, TowerProfile
from .scenario import Pack


def _profile(name: str, role: str, gear: tuple[str, ...] = ()) -> TowerProfile | MonsterProfile:
    if ROLES[role].side == "defender":
        return tower_with(name, fitted(role, gear))
    return monster_with(name, role, fitted(role, gear))


def _profile_of(miniature: Miniature) -> TowerProfile | MonsterProfile:
    assert miniature.role
    return _profile(miniature.name, miniature.role, miniature.gear)


def _remarks(_pack: Pack, reference: ReferringProfile) -> list[str]:
    return [sentence for key, sentence in STAND_INS.items() if key in reference.profile.gear]


PROFILES = {role: _profile(role.capitalize(), role) for role in ROLES}
OUTFITTING: Outfitting[Pack] = Outfitting(profile=_profile_of, remarks=_remarks)
