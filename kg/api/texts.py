"""Keywords, topics and similar accidents."""

from kg.api.capability import Capability


class TextAnalysis(Capability):
    pass
