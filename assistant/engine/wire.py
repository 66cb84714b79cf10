"""Findings over HTTP, one JSON line each. An empty line shows that the server is still there."""

from msgspec import Struct

FINDINGS = "application/vnd.assistant.findings+ndjson"


class Error(Struct, tag=True):
    """In place of the rest, once the response's own status has gone."""

    error: str
    status: int


GAVE_WAY = 409  # ambient work was cancelled by a request
BUSY = 503
