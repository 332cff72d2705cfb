"""Lays out a campaign's story, and composes its evenings. `defence.campaign` has its standing."""

from .evenings import EveningComposer
from .making import new_campaign
from .story import suggested_name

__all__ = ["EveningComposer", "new_campaign", "suggested_name"]
