"""The example in docs/architecture.md, dropped into a copy of the package."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import requests

from stream_server import StreamServer, shaky_jpegs
from support import COMMAND, ROOT, encoded, printed, run, served

SIGN = printed((100, 120, 50, "Gate 12"), (100, 300, 50, "Toilets"), paper="#ccc")
ANSWER = "It says: Gate 12."


@pytest.fixture
def folder(assistant, piper, tmp_path, monkeypatch):
    """Each program that the test starts runs the copy."""
    shutil.copytree(ROOT / "assistant", tmp_path / "assistant")
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    example = re.search(r"## Add a task.*?```python\n(.*?)```", manual, re.DOTALL)[1]
    (tmp_path / "assistant" / "tasks" / "spot.py").write_text(example, "utf-8")
    (tmp_path / "server.toml").write_text(f"[model]\nfolder = '{assistant.settings.model.home}'")
    (tmp_path / "sign.png").write_bytes(encoded(SIGN, "PNG"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), os.pathsep)
    return tmp_path


def test_it_is_a_command_and_a_method(folder):
    assert run("spot", "sign.png", "gate", folder=folder).stdout == f"{ANSWER}\n"
    assert "quote the lines" in run("--help", folder=folder).stdout
    script = "from assistant import Assistant; print(Assistant().spot('sign.png', 'gate').spoken)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == f"{ANSWER}\n"


def test_it_is_a_route_and_on_the_page(folder, phone):
    with served(folder) as (url, _):
        answer = requests.post(f"{url}/v1/spot?word=gate", encoded(SIGN, "PNG"))
        assert answer.json()["spoken"] == ANSWER
        route = requests.get(f"{url}/v1/openapi.json").json()["paths"]["/v1/spot"]["post"]
        assert "word" in [parameter["name"] for parameter in route["parameters"]]
        user = phone(url, SIGN)
        user.hears("Ready.")
        user.page.get_by_label("Word to look for").fill("gate")
        user.press("Spot")
        user.hears(ANSWER)


def test_it_is_a_key_in_the_loop_and_in_its_help(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with StreamServer(shaky_jpegs(SIGN)) as camera:
        options = ["--mode", "on-demand", "--camera", f"{camera.url}/stream"]
        with subprocess.Popen([*COMMAND, *options, "--config", "server.toml"], **pipes) as child:
            try:
                for keys, line in [("h", "Spot: letter W."), ("wgate", ANSWER)]:
                    print(keys, file=child.stdin)
                    assert f"{line}\n" in iter(child.stdout.readline, "")
            finally:
                child.terminate()
