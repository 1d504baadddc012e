"""The application, and listening for it."""

import re
import secrets
import socket
import sys
from pathlib import Path
from typing import Self

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from kg import KnowledgeGraph
from kg.domain.errors import AmbiguousError, InputError, KgError, NotFoundError
from kg.web import api, pages
from kg.web.answers import Answers
from kg.web.guard import Guard, is_loopback
from kg.web.rendering import refusal

_STATUSES: dict[type, int] = {InputError: 400, NotFoundError: 404, AmbiguousError: 409}
# On a large graph the rest is prepared while the first visitors are served.
_LONGEST_WARM_UP = 15


def create_app(answers: Answers, token: str | None = None, lang: str | None = None) -> FastAPI:
    # FastAPI's own documentation pages load from a CDN.
    app = FastAPI(title="crane-kg", version="1", description=api.DESCRIPTION, docs_url=None, redoc_url=None)
    app.state.answers, app.state.lang = answers, lang
    app.include_router(api.router)
    app.include_router(pages.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for kind in (KgError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guard, token=token)
    return app


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return refusal(request, 422, "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors()))
    if isinstance(error, HTTPException):
        return refusal(request, error.status_code, error.detail)
    return refusal(request, _STATUSES.get(type(error), 503), str(error))


def token_for(address: str, given: str | None) -> str | None:
    """Only loopback may go without one."""
    if given and not re.fullmatch(r"[A-Za-z0-9._~-]{16,}", given):
        raise InputError("a token is 16 or more letters, digits or . _ ~ -; leave it out to have one made")
    return given or (None if is_loopback(address) else secrets.token_urlsafe(24))


class Site:
    """Entering it takes the port and prepares the answers; `run` serves until Ctrl-C or `stop`."""

    def __init__(
        self, graph: KnowledgeGraph, host: str, port: int, token: str | None = None, lang: str | None = None
    ) -> None:
        self._wanted, self.exposed, self.token = (host, port), not is_loopback(host), token_for(host, token)
        self.answers = Answers(graph)
        app = create_app(self.answers, self.token, lang)
        # No access log: an address may hold the token, or what somebody searched for.
        config = uvicorn.Config(app, log_level="warning", access_log=False, proxy_headers=False, server_header=False)
        self._server = uvicorn.Server(config)

    def __enter__(self) -> Self:
        host, port = self._wanted
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self._socket = socket.create_server((host, port), family=family)
        except OSError as error:
            raise InputError(f"cannot listen on {host}, port {port} ({error.strerror}); try another --port") from None
        # Connections inherit it. Without it each answer's body waits 40 ms behind its headers.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        name = socket.gethostname() if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        self.url = f"http://{name}:{self._socket.getsockname()[1]}"
        self.link = f"{self.url}/?token={self.token}" if self.token else f"{self.url}/"
        try:
            self.answers.start_warming().wait(_LONGEST_WARM_UP)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.answers.stop_warming()
        self._socket.close()

    def run(self) -> None:
        sys.stdout.flush()
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
