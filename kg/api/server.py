"""The state of the server, local or external."""

from kg.api.results import Record
from kg.api.workspace import Workspace
from kg.domain.errors import ServerError
from kg.graph.reports import totals


def server_status(workspace: Workspace) -> Record:
    """Starts nothing."""
    status: Record = {"server": "external" if workspace.external_uri else "local", "running": False}
    if not workspace.external_uri:
        status["home"] = str(workspace.home)
        local = workspace.server.running()
        if local is None:
            return status
        status |= {"browser": local.browser_url, "password_file": str(workspace.server.password_file)}
    database = workspace.database
    return status | {
        "running": True,
        "uri": database.address.shown,
        "username": database.address.username,
        "neo4j": database.agent.partition("/")[2],
        "gds": database.gds_version(),
        **totals(database),
    }


def stop_server(workspace: Workspace) -> bool:
    if workspace.external_uri:
        raise ServerError("NEO4J_URI is set, and kg stops only its own server; unset it to stop that one")
    workspace.close()
    return workspace.server.stop()
