"""Who may ask: this machine or the holder of a token, and never another site's page."""

import ipaddress
import re
from secrets import compare_digest

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kg.web.rendering import refusal

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        b"form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"private, no-cache"),
]
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::(\d+))?")


def is_loopback(name: str) -> bool:
    """No name is looked up: whoever owns one decides where it points."""
    try:
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        answer = self._answer_instead(Request(scope)) if scope["type"] == "http" else None
        await (answer or self._app)(scope, receive, with_headers)

    def _answer_instead(self, request: Request) -> Response | None:
        host = _HOST.fullmatch(request.headers.get("host", "").lower())
        # A page can point its own name at this machine (DNS rebinding), but cannot hide that name or know a token.
        if not host or not (self._token or is_loopback(host[1] or host[2])):
            return Response("Open this server as localhost or 127.0.0.1.\n", 403, media_type="text/plain")
        if _from_another_site(request, host[0]):
            return refusal(request, 403, "another site's page may not use this server")
        if not self._token or request.scope["path"].startswith("/static/"):
            return None
        # Cookies are shared between a host's ports.
        cookie = f"kg-token-{host[3] or ''}"
        if request.method == "GET" and self._fits(request.query_params.get("token")):
            url = request.url.remove_query_params("token")
            response = RedirectResponse("/" + url.path.lstrip("/\\") + (url.query and f"?{url.query}"), 303)
            response.set_cookie(cookie, self._token, httponly=True, samesite="lax")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._fits(bearer) or self._fits(request.cookies.get(cookie)):
            return None
        denied = refusal(request, 401, "this server needs its token: send Authorization: Bearer TOKEN")
        denied.headers["WWW-Authenticate"] = "Bearer"
        return denied

    def _fits(self, given: str | None) -> bool:
        return bool(given and self._token and compare_digest(given.strip().encode(), self._token.encode()))


def _from_another_site(request: Request, host: str) -> bool:
    """Browsers say where a request comes from; scripts say nothing. Following a link to a page is allowed."""
    headers = request.headers
    if "origin" in headers and headers["origin"].lower().partition("://")[2] != host:
        return True
    followed = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    return headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not followed
