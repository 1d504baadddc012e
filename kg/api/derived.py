"""The stored scores that follow the accidents."""

from kg.api.workspace import Workspace


def refresh_derived(workspace: Workspace) -> None:
    """Called after accidents change."""
