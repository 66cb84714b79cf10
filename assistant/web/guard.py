"""Who may ask: the right Host, no other site's page, and on a network, a paired device."""

import ipaddress
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from flask import Request

from assistant.language.english import server as words
from assistant.web.identity import local_name
from assistant.web.pairing import Pairing
from assistant.web.refusal import Refusal

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; media-src blob:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def open_to_all[V: Callable[..., Any]](view: V) -> V:
    """Declare that a route needs no pairing."""
    view.is_open = True  # type: ignore[attr-defined]
    return view


def check(
    request: Request, view: object, pairing: Pairing | None, extra_hosts: tuple[str, ...]
) -> None:
    host = request.headers.get("Host", "").lower()
    if not _is_ours(host, extra_hosts, on_network=pairing is not None):
        raise Refusal(400, words.UNKNOWN_HOST)
    origin = request.headers.get("Origin")
    if origin is not None and origin.lower().partition("://")[2] != host:
        raise Refusal(403, words.OTHER_SITE)
    if not (getattr(view, "is_open", False) or is_admitted(request, pairing)):
        raise Refusal(401, words.NOT_PAIRED)


def is_admitted(request: Request, pairing: Pairing | None) -> bool:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return not pairing or (scheme.lower() == "bearer" and pairing.admits(token.strip()))


def _is_ours(host: str, extra_hosts: tuple[str, ...], *, on_network: bool) -> bool:
    """A stranger's name that points at us is refused. No stranger can point a number at us."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name in ("localhost", *map(str.lower, extra_hosts)):
            return True
        if on_network and name == local_name():
            return True
        return ipaddress.ip_address(name).is_loopback or on_network
    except ValueError:
        return False
