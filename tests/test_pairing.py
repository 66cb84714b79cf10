import json
import re
import socket
import subprocess
import sys
import threading

import numpy as np
import pytest
import requests
import zxingcpp

from assistant import AssistantError, Settings
from assistant.live.remote import RemoteAssistant
from assistant.web import commands, pairing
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
                    record = tmp_path / "state" / "assistant" / "paired-server.json"
                    record.write_text(
                        json.dumps(json.loads(record.read_text()) | {"fingerprint": "ab"})
                    )
                    remote = RemoteAssistant(Settings(), url)
                    with pytest.raises(AssistantError, match="nothing was sent"):
                        list(
                            remote.stream(
                                "scan", photo("cat"), cancel=threading.Event(), ambient=False
                            )
                        )
            finally:
                wearable.terminate()
    assert not (tmp_path / "no models here").exists()
