"""Project scores and forecasts."""

from kg.api.capability import Capability


class Projects(Capability):
    pass
