"""Rules, chains, cycles and prevention."""

from kg.api.capability import Capability


class CausalAnalysis(Capability):
    pass
