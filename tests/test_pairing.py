import json
import re
import signal
import socket
import subprocess
import sys

import numpy as np
import pytest
import requests
import zxingcpp

from assistant import AssistantError, Settings
from assistant.__main__ import _pair
from assistant.cli.arguments import parse
from assistant.cli.console import Console
from assistant.engine.remote import RemoteAssistant
from assistant.errors import ServerError
from assistant.tasks.task import Command
from assistant.web import commands, pairing
from assistant.web.app import create_app
from assistant.web.refusal import Refusal
from stream_server import StreamServer, shaky_jpegs
from support import COMMAND, SAMPLES, pairing_code, photo, run, served

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the state folder by XDG")
CAT = (SAMPLES / "cat.jpg").read_bytes()


def test_only_paired_devices_get_in_until_they_are_revoked(assistant, piper, tmp_path):
    secrets = tmp_path / "state" / "assistant"

    def post(url, path, token="", **body):
        headers = {"Authorization": f"Bearer {token}"}
        return requests.post(
            f"{url}/v1/{path}", headers=headers, verify=secrets / "server.pem", **body
        )

    with served(tmp_path, "--lan") as (url, child):
        port = url.rpartition(":")[2]
        with socket.create_connection(("127.0.0.1", int(port))):  # it never shakes hands
            assert post(url, "scan", data=CAT, timeout=8).status_code == 401
        code = pairing_code(tmp_path)
        token = post(url, "pair", json={"code": f"{code[:4]} {code[4:]}"}).json()["token"]
        assert post(url, "scan", token, data=CAT).ok
        certificate = (secrets / "server.pem").read_bytes()
        child.terminate()
        assert token not in child.stdout.read()
    assert {file.stat().st_mode & 0o777 for file in secrets.iterdir()} == {0o600}
    with served(tmp_path, "--lan") as (url, _):
        assert (secrets / "server.pem").read_bytes() == certificate
        assert post(url, "scan", token, data=CAT).ok
        assert run("pair", "--revoke", folder=tmp_path).returncode == 0
        assert post(url, "scan", token, data=CAT).status_code == 401
        statuses = [post(url, "pair", json={"code": code}).status_code for _ in range(6)]
        assert statuses == [401] * 5 + [429]


def test_every_route_needs_pairing_unless_it_is_declared_open(assistant, piper):
    app = create_app(assistant, piper, pairing.Pairing())
    app.add_url_rule("/v1/later", "later", lambda: "private", methods=["GET", "PUT", "DELETE"])
    client, reached = app.test_client(), set()
    for rule in app.url_map.iter_rules():
        path = rule.rule.replace("<name>", "lost").replace("<path:filename>", "page.js")
        for method in rule.methods:
            with client.open(path, method=method) as response:
                reached |= {path} if response.status_code != 401 else set()
    assert reached == {
        *("/", "/static/page.js", "/phrases/lost.wav", "/v1/pair", "/v1/health", "/v1/openapi.json")
    }


def test_pair_gives_the_port_in_use_and_plain_http_is_turned_to_https(
    assistant, piper, tmp_path, monkeypatch, capsys
):
    with served(tmp_path, "--lan") as (url, _):
        plain = url.replace("https", "http")
        turned = requests.get(plain, allow_redirects=False)
        assert (turned.status_code, turned.headers["Location"]) == (307, f"{url}/")
        refused = requests.post(f"{plain}/v1/describe", CAT)
        assert (refused.status_code, "https" in refused.json()["error"]) == (400, True)
    monkeypatch.setattr(commands.identity, "addresses", lambda: ["192.0.2.1"])
    _pair(parse(["pair"]), 8765, Console(as_json=False))
    assert f"https://192.0.2.1:{url.rpartition(':')[2]}" in capsys.readouterr().out


def test_a_server_that_goes_silent_in_mid_answer_is_given_up(assistant, piper, tmp_path):
    with served(tmp_path) as (url, child):
        findings = RemoteAssistant(Settings(), url).findings(Command("describe"), photo("cat"))
        next(findings)
        child.send_signal(signal.SIGSTOP)
        try:
            with pytest.raises(ServerError, match="cannot be reached"):
                list(findings)
                list(RemoteAssistant(Settings(), url).findings(Command("light"), photo("cat")))
        finally:
            child.send_signal(signal.SIGCONT)


def test_a_code_is_repeatable_and_lasts_ten_minutes(monkeypatch):
    paired = pairing.Pairing()
    code, minutes = paired.code()
    assert (paired.code()[0], minutes) == (code, 10)
    assert paired.admits(paired.exchange(code))
    later_s = pairing.time.time() + 601
    monkeypatch.setattr(pairing.time, "time", lambda: later_s)
    with pytest.raises(Refusal, match="too old"):
        paired.exchange(code)


def test_the_printed_qr_code_scans():
    link = "https://192.0.2.1:8765/#12345678"
    rows = [re.findall(r"\[(107|40)m", row) for row in commands._qr_code(link).splitlines()]
    picture = (np.array(rows) == "107").astype(np.uint8).repeat(6, 0).repeat(6, 1) * 255
    assert zxingcpp.read_barcode(picture).text == link


def test_a_small_wearable_uses_a_server_that_it_has_pinned(assistant, piper, tmp_path):
    def hears(words):
        assert any(words in line for line in iter(wearable.stdout.readline, ""))

    (tmp_path / "small.toml").write_text("[model]\nfolder = 'no models here'")
    with (
        StreamServer(shaky_jpegs(photo("cat"))) as camera,
        served(tmp_path, "--lan") as (url, first),
    ):
        assert "not paired" in run("--server", url, folder=tmp_path).stderr
        assert (
            "Paired."
            in run(
                "pair", "--server", url, "--code", pairing_code(tmp_path), folder=tmp_path
            ).stdout
        )
        command = [*COMMAND, "--server", url, "--camera", f"{camera.url}/stream"]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(
            ["timeout", "90", *command, "--config", tmp_path / "small.toml"], **pipes
        ) as wearable:
            try:
                hears("cat")
                first.terminate()
                hears("The server cannot be reached")
                camera.jpegs = shaky_jpegs(photo("coffee"))
                with served(tmp_path, "--lan", "--port", url.rpartition(":")[2]):
                    hears("The server is back")
                    hears("cup")
                    run("pair", "--revoke", folder=tmp_path)
                    hears("This device is not paired")
                    run("pair", "--server", url, "--code", pairing_code(tmp_path), folder=tmp_path)
                    hears("The server is back")
                    record = tmp_path / "state" / "assistant" / "paired-server.json"
                    record.write_text(
                        json.dumps(json.loads(record.read_text()) | {"fingerprint": "ab"})
                    )
                    remote = RemoteAssistant(Settings(), url)
                    with pytest.raises(AssistantError, match="nothing was sent"):
                        list(remote.findings(Command("scan"), photo("cat")))
            finally:
                wearable.terminate()
    assert not (tmp_path / "no models here").exists()
