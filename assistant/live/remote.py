"""A paired server in place of the models, for a device too small to run them."""

import hashlib
import http.client
import json
import socket
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

import cv2
import msgspec
import numpy as np

from assistant.config import Settings
from assistant.errors import AssistantError, Cancelled
from assistant.private import load_record, private_file, save_record
from assistant.results import Result

CONNECT_TIMEOUT_S = 2.5
ANSWER_TIMEOUT_S = 30
CHECK_EVERY_S = 2.0
UNREACHABLE = "The server cannot be reached. Check that it is on, and on this network."
NOT_PAIRED = "This is not the server that I was paired with, so nothing was sent. Pair again."
_RECORD = "paired-server.json"


def pair_with(url: str, code: str) -> str:
    """Keep the server's token and pin its certificate. Returns the certificate's fingerprint."""
    with _connected(url) as (connection, fingerprint):
        connection.request("POST", "/v1/pair", json.dumps({"code": code}))
        token = json.load(_accepted(connection))["token"]
    save_record(private_file(_RECORD), {"token": token, "fingerprint": fingerprint})
    return fingerprint


class RemoteAssistant:
    def __init__(self, settings: Settings, url: str) -> None:
        self.settings, self._url = settings, url
        self._record = load_record(private_file(_RECORD))
        self._failure: str | None = None
        if _address(url)[0] and not self._record:
            raise AssistantError(
                "This device is not paired. Run assistant pair on the server, "
                "then here: assistant pair --server URL --code DIGITS"
            )

    def load(self) -> None:
        threading.Thread(target=self._keep_checking, name="server", daemon=True).start()

    def failure(self) -> str | None:
        return self._failure

    def stuck_s(self) -> float:
        return 0.0  # the timeouts see to it

    def stream(
        self,
        task: str,
        picture: np.ndarray,
        *,
        cancel: threading.Event,
        ambient: bool,
        **switches: Any,
    ) -> Iterator[str | Result]:
        jpeg = cv2.imencode(".jpg", picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()
        headers = {
            "Accept": "application/x-ndjson",
            "Authorization": f"Bearer {self._record.get('token')}",
        }
        try:
            with self._trusted() as connection, _closed_on(cancel, connection.sock):
                connection.sock.settimeout(ANSWER_TIMEOUT_S)
                connection.request("POST", f"/v1/{task}?{urlencode(switches)}", jpeg, headers)
                for fields in map(json.loads, _accepted(connection)):
                    if "error" in fields:
                        raise AssistantError(fields["error"])
                    if "sentence" not in fields:
                        yield msgspec.convert(fields, Result)
                        return
                    yield fields["sentence"]
            raise AssistantError(UNREACHABLE)
        except AssistantError:
            if cancel.is_set():
                raise Cancelled from None
            raise

    @contextmanager
    def _trusted(self) -> Iterator[http.client.HTTPConnection]:
        with _connected(self._url) as (connection, fingerprint):
            if fingerprint and fingerprint != self._record["fingerprint"]:
                raise AssistantError(NOT_PAIRED)
            yield connection

    def _keep_checking(self) -> None:
        while True:
            try:
                with self._trusted() as connection:
                    connection.request("GET", "/v1/health")
                    _accepted(connection).read()
                self._failure = None
            except AssistantError as error:
                self._failure = str(error)
            time.sleep(CHECK_EVERY_S)


def _address(url: str) -> tuple[bool, str, int | None]:
    """Whether it uses TLS, its host and its port."""
    with suppress(ValueError):
        parts = urlsplit(url if "://" in url else f"https://{url}")
        is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
        if parts.hostname and (parts.scheme == "https" or (parts.scheme == "http" and is_local)):
            return parts.scheme == "https", parts.hostname, parts.port
    raise AssistantError("Give the server's address as it says it, starting with https.")


@contextmanager
def _connected(url: str) -> Iterator[tuple[http.client.HTTPConnection, str]]:
    """With the fingerprint of the certificate. No authority vouches for it, so callers pin it."""
    is_tls, host, port = _address(url)
    connection = http.client.HTTPConnection(host, port, CONNECT_TIMEOUT_S)
    if is_tls:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        connection = http.client.HTTPSConnection(host, port, timeout=CONNECT_TIMEOUT_S, context=tls)
    connection.auto_open = 0  # a second connection would skip the pin
    try:
        with closing(connection):
            connection.connect()
            certificate = isinstance(
                connection.sock, ssl.SSLSocket
            ) and connection.sock.getpeercert(True)
            yield connection, hashlib.sha256(certificate).hexdigest() if certificate else ""
    except (OSError, ValueError, LookupError, http.client.HTTPException) as error:
        raise AssistantError(UNREACHABLE) from error


def _accepted(connection: http.client.HTTPConnection) -> http.client.HTTPResponse:
    response = connection.getresponse()
    if response.status != 200:
        raise AssistantError(json.load(response)["error"])
    return response


@contextmanager
def _closed_on(cancel: threading.Event, connection: socket.socket) -> Iterator[None]:
    """The server drops a request whose client has gone."""
    finished = threading.Event()

    def watch() -> None:
        while not finished.wait(0.02):
            if cancel.is_set():
                with suppress(OSError):
                    socket.socket.shutdown(connection, socket.SHUT_RDWR)
                return

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
