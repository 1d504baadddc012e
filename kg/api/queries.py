"""Centrality, the Cypher library and exports."""

from kg.api.capability import Capability


class Queries(Capability):
    pass
