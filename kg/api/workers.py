"""AHP and the worker warning."""

from kg.api.capability import Capability


class Workers(Capability):
    pass
