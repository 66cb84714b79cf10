"""`assistant serve`, and `assistant pair` on the server's side."""

import os
import sys
from contextlib import suppress
from typing import Protocol

import numpy as np
import zxingcpp

from assistant.config import Settings
from assistant.errors import StoreError
from assistant.language.english import pairing as words
from assistant.progress import Progress
from assistant.speech.voices import Voice
from assistant.speech.voices.languages import Polyglot
from assistant.store.pairing import SERVING, Serving
from assistant.web import identity
from assistant.web.pairing import Pairing


class Listener(Protocol):
    def progress(self, progress: Progress) -> None: ...

    def say(self, sentence: str) -> None: ...


def serve(settings: Settings, voice: Voice, listener: Listener, *, lan: bool) -> None:
    from assistant.engine.assistant import Assistant
    from assistant.web.app import create_app
    from assistant.web.server import Server

    assistant = Assistant(settings, progress=listener.progress)
    app = create_app(assistant, Polyglot(voice, settings), Pairing() if lan else None)
    certificate = identity.certificate_file() if lan else None
    server = Server(app, "0.0.0.0" if lan else "127.0.0.1", settings.server.port, certificate)
    port = server.listen()
    if lan:
        with suppress(StoreError):  # on a read-only disk, `pair` goes by the settings
            SERVING.write(Serving(port))
    assistant.load()
    listener.say(words.ready(f"http{'s' * lan}://127.0.0.1:{port}"))
    if lan and "JOURNAL_STREAM" not in os.environ:  # a code must not end up in a log
        invite(port, listener)
    server.serve()


def invite(port: int, listener: Listener) -> None:
    code, minutes_left = Pairing().code()
    hosts = identity.addresses()
    urls = [f"https://{host}:{port}" for host in (*hosts, identity.local_name()) if hosts]
    if urls and sys.stdout.isatty():
        # After a #, the code is never sent in a URL.
        print(words.QR_CODE_FOLLOWS, _qr_code(f"{urls[0]}/#{code}"), sep="\n")
    for sentence in words.invitation(urls, code, minutes_left):
        listener.say(sentence)
    listener.say(words.certificate_check(identity.fingerprint()))


def revoke(listener: Listener) -> None:
    Pairing().revoke()
    listener.say(words.REVOKED)


def _qr_code(text: str) -> str:
    """In background colours alone, which a screen reader passes over as blank lines."""
    barcode = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode)
    return "\n".join(
        "".join("\x1b[107m  " if light else "\x1b[40m  " for light in row) + "\x1b[0m"
        for row in np.asarray(barcode.to_image())
    )
