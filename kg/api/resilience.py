"""Resilience scores and their analyses."""

from kg.api.capability import Capability


class Resilience(Capability):
    pass
