"""What the web pages ask beyond the command line."""

from kg.api.capability import Capability


class Pages(Capability):
    pass
