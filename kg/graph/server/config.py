"""The local server's settings: loopback only, no telemetry, little disk."""

import socket
from pathlib import Path


def free_port(usual: int) -> int:
    """The usual port if nothing has it, or else one that the system picks."""
    try:
        # Browser connects to `localhost`, which may be another program's IPv6 socket.
        socket.create_connection(("localhost", usual), timeout=0.2).close()
        usual = 0
    except OSError:
        pass
    try:
        listener = socket.create_server(("127.0.0.1", usual))
    except OSError:
        listener = socket.create_server(("127.0.0.1", 0))
    with listener:
        return int(listener.getsockname()[1])


def write_config(file: Path, plugins: Path, bolt: int, http: int) -> None:
    site = f"http://localhost:{http}"
    settings = {
        "server.default_listen_address": "127.0.0.1",
        "server.bolt.listen_address": f"127.0.0.1:{bolt}",
        "server.bolt.advertised_address": f"localhost:{bolt}",
        "server.http.listen_address": f"127.0.0.1:{http}",
        "server.http.advertised_address": f"localhost:{http}",
        "server.directories.plugins": plugins.as_posix(),
        # By default LOAD CSV may read the whole home.
        "server.directories.import": "import",
        "server.memory.pagecache.size": "512m",
        "dbms.security.procedures.unrestricted": "gds.*",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        # By default a small graph takes 800 MB of disk.
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.size": "32M",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "dbms.security.http_access_control_allow_origin": site,
        # Without it Browser asks other sites for scripts and a font, telemetry off or not.
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
            f"connect-src 'self' ws://localhost:{bolt}; base-uri 'none'; object-src 'none'; frame-ancestors 'none'"
        ),
        # Left to complete a picture, Browser adds every link between its nodes, and a chain is lost among them.
        "browser.post_connect_cmd": (
            f"config autoComplete: false; style {site}/browser/kg.grass; play {site}/browser/guide.html"
        ),
    }
    lines = ["# Written by kg at every start; edits are lost.", *(f"{k}={v}" for k, v in settings.items())]
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("\n".join(lines) + "\n", "utf-8")
