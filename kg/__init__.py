"""Construction accident reports in, a Neo4j causal knowledge graph out."""

from typing import TYPE_CHECKING

from kg.domain.errors import KgError
from kg.domain.progress import Progress

if TYPE_CHECKING:
    from kg.api.knowledge_graph import KnowledgeGraph

__all__ = ["KgError", "KnowledgeGraph", "Progress"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `kg --help` does not pay for it.
    if name == "KnowledgeGraph":
        from kg.api.knowledge_graph import KnowledgeGraph

        return KnowledgeGraph
    raise AttributeError(f"module 'kg' has no attribute {name!r}")
