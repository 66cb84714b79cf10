"""A paired server in place of the models, for a device too small to run them."""

import hashlib
import ssl
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress

import cv2
import msgspec
import numpy as np
import urllib3

from assistant.config import Settings
from assistant.engine import wire
from assistant.errors import AssistantError, Cancelled, ServerError
from assistant.findings import Finding, Timings
from assistant.language.english import server as words
from assistant.progress import CancelToken
from assistant.store.pairing import PAIRED_SERVER, PairedServer
from assistant.tasks.task import Command

CONNECT_S = 2.5
TIMEOUT = urllib3.Timeout(connect=CONNECT_S, read=6)  # a working server is never silent so long
CHECK_EVERY_S = 2.0
JPEG_QUALITY = 92


def pair_with(url: str, code: str) -> str:
    """Keep the server's token and pin its certificate. Returns the certificate's fingerprint."""
    address, fingerprint = _address(url), ""
    with _reaching():
        if address.scheme == "https":
            place = (address.host or "").strip("[]"), address.port or 443
            certificate = ssl.get_server_certificate(place, timeout=CONNECT_S)
            fingerprint = hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate)).hexdigest()
        with _pool(address, fingerprint) as pool:
            token = _accepted(pool.request("POST", "/v1/pair", json={"code": code})).json()["token"]
    PAIRED_SERVER.write(PairedServer(token, fingerprint))
    return fingerprint


class RemoteAssistant:
    def __init__(self, settings: Settings, url: str) -> None:
        self.settings, self._address, self._paired = settings, _address(url), PAIRED_SERVER.read()
        if self._address.scheme == "https" and not self._paired.fingerprint:
            raise AssistantError(words.PAIR_FIRST)
        self._pool = _pool(self._address, self._paired.fingerprint)
        self._failure: str | None = None

    def load(self) -> None:
        threading.Thread(target=self._keep_checking, name="server", daemon=True).start()

    def failure(self) -> str | None:
        return self._failure

    def stuck_s(self) -> float:
        return 0.0  # the server tells us

    def findings(
        self,
        command: Command,
        picture: np.ndarray,
        *,
        cancel: CancelToken | None = None,
        ambient: bool = False,
    ) -> Generator[Finding | None]:
        jpeg = cv2.imencode(".jpg", picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
        fields = {name: str(value) for name, value in command.arguments.items()}
        with _reaching():
            response = self._pool.request(
                "POST",
                f"/v1/{command.name}",
                fields=fields | {"ambient": str(ambient), "image": ("frame", jpeg.tobytes())},
                headers={"Accept": wire.FINDINGS, "Authorization": f"Bearer {self._paired.token}"},
                preload_content=False,
            )
            try:
                if _accepted(response).headers.get("Content-Type") != wire.FINDINGS:
                    raise AssistantError(words.OLDER_SERVER)
                yield from _findings_in(response, cancel)
            finally:
                response.close()  # the server drops a request whose client has gone
                response.release_conn()

    def reply(self, method: str, path: str, body: bytes | None = None) -> bytes:
        headers = {"Authorization": f"Bearer {self._paired.token}"}
        with _reaching():
            return _accepted(self._pool.request(method, path, body, headers=headers)).data

    def _check(self) -> None:
        if (paired := PAIRED_SERVER.read()).fingerprint and paired != self._paired:  # paired anew
            self._paired, self._pool = paired, _pool(self._address, paired.fingerprint)
        with _reaching():
            health = msgspec.json.decode(self.reply("GET", "/v1/health"))
        if not health.get("is_admitted"):
            raise AssistantError(
                words.PAIR_FIRST if "is_admitted" in health else words.OLDER_SERVER
            )

    def _keep_checking(self) -> None:
        while True:
            try:
                self._check()
                self._failure = None
            except AssistantError as error:
                self._failure = str(error)
            time.sleep(CHECK_EVERY_S)


def _findings_in(
    response: urllib3.BaseHTTPResponse, cancel: CancelToken | None
) -> Iterator[Finding | None]:
    for line in response:
        if cancel and cancel.is_set():
            raise Cancelled
        item = msgspec.json.decode(line, type=Finding | wire.Error) if line.strip() else None
        if isinstance(item, wire.Error):
            raise _error(item.error, item.status)
        yield item
        if isinstance(item, Timings):
            response.drain_conn()  # so that the next request needs no handshake
            return
    raise ServerError(words.UNREACHABLE)


def _address(url: str) -> urllib3.util.Url:
    with suppress(ValueError):
        address = urllib3.util.parse_url(url if "://" in url else f"https://{url}")
        is_local = address.host in ("localhost", "127.0.0.1", "[::1]")
        if address.host and (address.scheme == "https" or (address.scheme == "http" and is_local)):
            return address
    raise AssistantError(words.BAD_ADDRESS)


def _pool(address: urllib3.util.Url, fingerprint: str) -> urllib3.HTTPConnectionPool:
    """No authority vouches for the certificate, so it is pinned."""
    pin = {"cert_reqs": "CERT_NONE", "assert_fingerprint": fingerprint}
    return urllib3.connection_from_url(
        address.url,
        timeout=TIMEOUT,
        retries=False,
        maxsize=4,
        **(pin if address.scheme == "https" else {}),
    )


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except (urllib3.exceptions.HTTPError, OSError, ValueError, LookupError) as error:
        if "fingerprint" in str(error).lower():  # urllib3 has no narrower class for it
            raise AssistantError(words.ANOTHER_SERVER) from error
        raise ServerError(words.UNREACHABLE) from error


def _accepted(response: urllib3.BaseHTTPResponse) -> urllib3.BaseHTTPResponse:
    if response.status != 200:
        raise _error(response.json()["error"], response.status)
    return response


def _error(message: str, status: int) -> Exception:
    if status == wire.GAVE_WAY:
        return Cancelled()
    return ServerError(message) if status == wire.BUSY else AssistantError(message)
