"""cheroot, arranged so that idle and slow connections cannot hold up the others."""

import json
import re
import selectors
import socket
import ssl
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from cheroot import server, wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter

from assistant.errors import AssistantError, reason
from assistant.language.english.server import USE_HTTPS

THREADS = 64
MAX_RECEIVING = 40  # the other threads are for requests that have fully arrived
IDLE_TIMEOUT_S = 10
CLIENT = "assistant.client"
_TLS_HANDSHAKE = b"\x16"
_BROWSER = re.compile(rb"GET / .*?\r\nHost: ([\w.:\[\]-]+)\r\n", re.DOTALL | re.IGNORECASE)


class Client(server.HTTPConnection):
    """Also a task's cancel token, which is set once the other end has gone."""

    server: Any
    has_waited = has_spoken = False
    request: Any = None

    def must_close(self) -> None:
        """Or cheroot would read the rest of a refused body into memory."""
        self.request.close_connection = True

    def is_set(self) -> bool:
        try:
            with selectors.DefaultSelector() as selector:
                selector.register(self.socket, selectors.EVENT_READ)
                if not selector.select(0):
                    return False
            # Under TLS, the only thing sent before our answer is a goodbye.
            return isinstance(self.socket, ssl.SSLSocket) or not self.socket.recv(
                1, socket.MSG_PEEK
            )
        except OSError, ValueError:
            return True

    def has_arrived(self) -> None:
        with self.server.lock:
            self.server.receiving.pop(self, None)

    def communicate(self) -> bool:
        with self.server.lock:
            receiving = self.server.receiving
            receiving[self] = None
            if len(receiving) > MAX_RECEIVING:
                slowest = next(iter(receiving))
                del receiving[slowest]
                with suppress(OSError):
                    socket.socket.shutdown(slowest.socket, socket.SHUT_RDWR)
        try:
            return not self._turned_to_https() and super().communicate()
        except OSError:
            return False
        finally:
            self.has_arrived()

    def close(self) -> None:
        """What could not be sent is dropped, or Python would try it again and print an error."""
        self.wfile._write_buf.clear()
        super().close()

    def _turned_to_https(self) -> bool:
        """A phone's browser puts http before an address that is typed bare."""
        is_first, self.has_spoken = not self.has_spoken, True
        if not (is_first and isinstance(self.socket, ssl.SSLSocket)):
            return False
        with socket.fromfd(self.socket.fileno(), self.socket.family, socket.SOCK_STREAM) as plain:
            plain.settimeout(IDLE_TIMEOUT_S)
            if plain.recv(1, socket.MSG_PEEK) in (_TLS_HANDSHAKE, b""):
                return False
            browser = _BROWSER.match(plain.recv(2**16))
            status = b"400 Bad Request"
            if browser:
                status = b"307 Temporary Redirect\r\nLocation: https://%s/" % browser[1]
            body = json.dumps({"error": USE_HTTPS}).encode()
            head = b"Content-Type: application/json\r\nContent-Length: %d" % len(body)
            plain.sendall(
                b"HTTP/1.1 %s\r\n%s\r\nConnection: close\r\n\r\n%s" % (status, head, body)
            )
            plain.shutdown(socket.SHUT_WR)
            while plain.recv(2**16):  # to close on unread bytes would reset the reply away
                pass
        return True


class _Gateway(wsgi.Gateway_10):
    def get_environ(self) -> Any:
        client: Any = self.req.conn
        client.request = self.req
        return super().get_environ() | {CLIENT: client}


class _LateHandshake(BuiltinSSLAdapter):
    """cheroot shakes hands on the one thread that accepts, where a silent client stops everyone."""

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https"}


class Server(wsgi.Server):
    ConnectionClass = Client
    max_request_header_size = 32 * 1024
    keep_alive_conn_limit = 500

    def __init__(self, app: Any, host: str, port: int, certificate: Path | None) -> None:
        super().__init__(
            (host, port), app, THREADS, "assistant", request_queue_size=256, timeout=IDLE_TIMEOUT_S
        )
        self.gateway = _Gateway
        self.lock = threading.Lock()
        self.receiving: dict[Client, None] = {}  # oldest first
        if certificate:
            self.ssl_adapter = _LateHandshake(str(certificate), str(certificate))

    def listen(self) -> int:
        """Returns the port."""
        try:
            self.prepare()
        except OSError as error:
            cause = "it is in use" if "in use" in str(error) else reason(error)
            raise AssistantError(
                f"Cannot listen on port {self.bind_addr[1]}: {cause}. Choose another with --port."
            ) from error
        return int(self.bind_addr[1])

    def process_conn(self, conn: Any) -> None:
        if conn.has_waited:
            super().process_conn(conn)
        else:  # it gets no thread until it sends something
            conn.has_waited = True
            self.put_conn(conn)

    def error_log(self, msg: str = "", level: int = 20, traceback: bool = False) -> None:
        """Silent: every phone's certificate warning ends a handshake, and requests are private."""
