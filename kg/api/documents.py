"""The briefing and the report."""

from kg.api.capability import Capability


class Documents(Capability):
    pass
