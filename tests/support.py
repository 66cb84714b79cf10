"""Pictures and helpers that several test files use."""

import io
import json
import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "samples"
COMMAND = [sys.executable, "-m", "assistant"]
LETTER = """Thank you for your letter about the garden. The roses have done well this year, \
although the long dry summer was hard on the lawn. We have planted three apple trees beside the \
old wall, and hope that they will bear fruit before long. Please come and see them whenever you \
are next in town. The gate is never locked, and there is always tea in the pot."""
REPLY = """Our library will close for repairs during the first week of March. Books that fall due \
in that week may be kept until we open again, without any fine. The reading room moves to the \
town hall, where newspapers will be laid out each morning as usual. We are sorry for the trouble \
and grateful for your patience."""


def photo(name):
    with Image.open(SAMPLES / f"{name}.jpg") as image:
        return np.asarray(image)


def printed(*items, size=(640, 480), paper="white", ink="black"):
    """Each item is x, y, font size and text."""
    page = Image.new("RGB", size, paper)
    for x, y, font_size, text in items:
        font = ImageFont.load_default(font_size)
        ImageDraw.Draw(page).multiline_text((x, y), text, ink, font, spacing=font_size // 3)
    return np.asarray(page)


def encoded(picture, kind, **options):
    file = io.BytesIO()
    image = Image.fromarray(picture) if isinstance(picture, np.ndarray) else picture
    image.save(file, kind, **options)
    return file.getvalue()


def words(text):
    return re.findall(r"[^\W_]+", text.lower())


def run(*arguments, folder, settings="", stdin=b"", **options):
    """The real command, with a settings file of its own."""
    config = folder / "settings.toml"
    config.write_text(settings, encoding="utf-8")
    command = [*options.pop("command", COMMAND), *map(str, arguments), "--config", str(config)]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=300, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def place_of(words, sentences, start):
    """Counted from 1, of the first sentence after `start` that holds them. 0 if there is none."""
    return next((i for i, s in enumerate(sentences, 1) if i > start and words in s), 0)


def eventually(condition, clue="it never happened", timeout_s=60):
    """The limit only ends a test that has gone wrong. It measures nothing."""
    deadline_s = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline_s, clue
        time.sleep(0.01)
    return value


@contextmanager
def serving(answer, tls=None):
    """A server on loopback. `answer(path, body)` returns a status and bytes. Yields its URL."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = answer(
                self.path, self.rfile.read(int(self.headers["Content-Length"] or 0))
            )
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # a client that has given up
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def served(folder, *arguments):
    """The real `assistant serve`, with secrets of its own. Yields its URL and its process."""
    (folder / "server.toml").touch()
    with socket.create_server(
        ("127.0.0.1", 0)
    ) as probe:  # cheroot cannot reuse a port that it chose
        port = str(probe.getsockname()[1])
    command = [*COMMAND, "serve", "--port", port, *arguments, "--config", folder / "server.toml"]
    environment = os.environ | {"XDG_STATE_HOME": str(folder / "state"), "TMPDIR": str(folder)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=environment, **pipes) as child:
        try:
            yield re.search(r"http\S+", child.stdout.readline())[0], child
        finally:
            child.terminate()


def pairing_code(folder):
    """As `assistant pair` would say it, where the machine has a network."""
    environment = os.environ | {"XDG_STATE_HOME": str(folder / "state")}
    assert run("pair", folder=folder, env=environment).returncode == 0
    return json.loads((folder / "state" / "assistant" / "pairing.json").read_text())["code"]
