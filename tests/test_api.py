import io
import re
import socket
import subprocess
import sys
import threading
import wave
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
import requests

from assistant import Cancelled, Settings
from assistant.engine.remote import RemoteAssistant
from assistant.tasks.task import Command
from assistant.web import intake
from assistant.web.app import create_app
from assistant.web.server import THREADS, Server
from support import ROOT, SAMPLES, encoded, eventually, json_lines, photo, printed

CAT = (SAMPLES / "cat.jpg").read_bytes()
SIGN = encoded(printed((150, 180, 80, "Fire exit")), "JPEG")


@pytest.fixture(scope="module")
def url(assistant, piper):
    server = Server(create_app(assistant, piper), "127.0.0.1", 0, None)
    port = server.listen()
    threading.Thread(target=server.serve, daemon=True).start()
    yield f"http://127.0.0.1:{port}"
    server.stop()


def connect(url):
    return socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])))


def test_http_gives_what_python_gives(url, assistant):
    expected = assistant.describe(CAT).as_json() | {"timings_ms": None}
    for upload in ({"data": CAT}, {"files": {"image": CAT}}, {"data": iter([CAT[:99], CAT[99:]])}):
        answer = requests.post(f"{url}/v1/describe", **upload).json()
        assert answer | {"timings_ms": None} == expected


def test_sentences_stream_and_audio_is_a_wav(url):
    lines = requests.post(f"{url}/v1/read", SIGN, headers={"Accept": "application/x-ndjson"})
    sentence, result = json_lines(lines.text)
    assert (sentence, result["text"]) == ({"sentence": "Fire exit."}, "Fire exit")
    for answer in (
        requests.post(f"{url}/v1/read", SIGN, headers={"Accept": "audio/wav"}),
        requests.post(f"{url}/v1/speech", json={"text": "Fire exit."}),
    ):
        with wave.open(io.BytesIO(answer.content)) as audio:
            assert 0.4 < audio.getnframes() / audio.getframerate() < 3


@pytest.mark.parametrize(
    ("path", "request_", "status"),
    [
        ("describe", {"data": b""}, 400),
        ("describe", {"data": CAT[:5000]}, 400),
        ("describe?text=maybe", {"data": CAT}, 400),
        ("describe", {"files": {"photo": CAT}}, 400),
        ("describe", {"data": b"words", "headers": {"Accept": "application/x-ndjson"}}, 415),
        ("describe", {"data": bytes(52 * 2**20)}, 413),
        ("describe", {"data": CAT, "headers": {"Host": "evil.example"}}, 400),
        ("describe", {"data": CAT, "headers": {"Origin": "http://evil.example"}}, 403),
        ("describe", {"data": CAT, "headers": {"Origin": "null"}}, 403),
        ("ask", {"data": CAT}, 400),
        ("speech", {"json": {"text": 5}}, 400),
        ("conversation", {"json": {"now_s": 0, "state": "{}"}}, 400),
        ("conversation", {"json": {"now_s": 0, "events": [{"type": "Pressed"}]}}, 400),
        ("speech", {"json": {"text": "a" * 5001}}, 400),
        (
            "live",
            {"files": {"image": CAT}, "data": {"watch": "text", "now_s": 1, "state": "{}"}},
            400,
        ),
    ],
    ids=lambda value: "" if isinstance(value, dict) else None,
)
def test_a_refusal_is_a_sentence(url, path, request_, status):
    answer = requests.post(f"{url}/v1/{path}", **request_)
    assert answer.status_code == status
    assert answer.json()["error"].endswith(".")
    assert "Access-Control-Allow-Origin" not in answer.headers


def test_a_large_form_stays_in_memory(url, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", "/no/such/folder")
    large = encoded(printed((150, 180, 80, "Fire exit"), size=(1500, 1000)), "BMP")
    assert requests.post(f"{url}/v1/read", files={"image": large}).json()["text"] == "Fire exit"


def test_overload_is_refused_and_requests_whose_clients_left_are_dropped(
    url, assistant, monkeypatch
):
    release, looks, queued = threading.Event(), [], []
    look, stream = assistant._models.reader().look, assistant.stream

    def held_look(*arguments, **options):
        looks.append(1)
        release.wait()
        return look(*arguments, **options)

    monkeypatch.setattr(assistant._models.reader(), "look", held_look)
    monkeypatch.setattr(assistant, "stream", lambda *a, **k: queued.append(1) or stream(*a, **k))
    head = f"POST /v1/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(SIGN)}\r\n\r\n"
    try:
        with ExitStack() as clients:
            for _ in range(intake.MAX_QUEUED):
                clients.enter_context(connect(url)).sendall(head.encode() + SIGN)
            eventually(lambda: len(queued) == intake.MAX_QUEUED and looks)
            refused = requests.post(f"{url}/v1/read", SIGN)
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
            assert requests.get(f"{url}/v1/health").ok
    finally:
        release.set()
    eventually(lambda: requests.post(f"{url}/v1/read", SIGN).ok)
    assert len(looks) == 2


@pytest.mark.parametrize("client", ["api", "wearable", "simple"])
def test_a_request_cancels_ambient_work(url, assistant, monkeypatch, client):
    begun = threading.Event()

    def endless(picture, check_cancel, **_):
        begun.set()
        while True:
            check_cancel()

    def watch():
        if client == "api":
            return requests.post(f"{url}/v1/describe?ambient=true", CAT).status_code == 409
        if client == "simple":
            form = {"watch": "continuous", "now_s": 0}
            return requests.post(f"{url}/v1/live", form, files={"image": CAT}).json()["state"]
        with pytest.raises(Cancelled):
            remote = RemoteAssistant(Settings(), url)
            list(remote.findings(Command("describe"), photo("cat"), ambient=True))
        return True

    monkeypatch.setattr(assistant._models.reader(), "look", endless)
    with ThreadPoolExecutor(1) as pool:
        ambient = pool.submit(watch)
        eventually(begun.is_set)
        assert requests.post(f"{url}/v1/light", CAT).json()["answer"]
        assert ambient.result()


def test_a_simple_client_is_guided_until_the_text_is_whole(url):
    def post(picture, now_s, state):
        form = {"watch": "read", "now_s": now_s, "state": state}
        return requests.post(f"{url}/v1/live", form, files={"image": picture}).json()

    guided = post(CAT, 0, "")
    assert (guided["sentences"], guided["done"]) == (["Looking.", "No text found."], False)
    read = post(SIGN, 1, guided["state"])
    assert (read["sentences"], read["result"]["text"]) == (["Fire exit."], "Fire exit")
    assert (read["done"], read["state"]) == (True, "")


def test_idle_and_slow_connections_hold_up_nobody(url):
    with ExitStack() as clients:
        for index in range(3 * THREADS):
            clients.enter_context(connect(url)).sendall(b"POST /v1/re" * (index % 2))
        # Within their own timeout, so it is not their expiry that lets this through.
        assert requests.post(f"{url}/v1/read", SIGN, timeout=8).json()["text"] == "Fire exit"


def test_each_client_gets_its_own_answer(url):
    def read(number):
        sign = encoded(printed((100, 180, 80, f"Room {number}")), "JPEG")
        return requests.post(f"{url}/v1/read", sign).json()["text"]

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(read, range(20, 32))) == [f"Room {n}" for n in range(20, 32)]


def test_continuous_mode_keeps_its_state_with_the_client(assistant, piper):
    state, said = "", []
    coffee = encoded(photo("coffee"), "JPEG")
    for now_s, picture in enumerate([CAT, CAT, CAT, CAT, coffee, coffee, coffee]):
        fresh_server = create_app(assistant, piper).test_client()
        form = {
            "image": (io.BytesIO(picture), "f"),
            "watch": "continuous",
            "now_s": now_s,
            "state": state,
        }
        seen = fresh_server.post("/v1/live", data=form).json
        state = seen["state"]
        said += seen["sentences"]
    assert ["cat" in said[0], "cup" in said[1], len(said)] == [True, True, 2]


def test_schemathesis_passes(url, tmp_path):
    program = Path(sys.executable).with_name("schemathesis")
    command = [
        program,
        "--config-file",
        ROOT / "schemathesis.toml",
        "run",
        f"{url}/v1/openapi.json",
    ]
    done = subprocess.run(
        [*command, "--max-examples", "8", "--seed", "1"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, re.sub(r"(.)\1{50,}", r"\1...", done.stdout)
