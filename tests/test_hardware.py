import json
import os
import subprocess
import sys

import pytest

from assistant.config import ModelSettings
from assistant.errors import SettingsError
from assistant.models import cores
from assistant.models.sessions import CPU, Hardware
from support import SAMPLES, run


@pytest.mark.parametrize(
    ("own", "above", "expected"),
    [("max", "max", 8), ("250000", "max", 2), ("max", "400000", 4), ("20000", "400000", 1)],
)
def test_threads_follow_the_affinity_and_the_quota(tmp_path, monkeypatch, own, above, expected):
    (tmp_path / "slice" / "unit").mkdir(parents=True)
    (tmp_path / "slice" / "unit" / "cpu.max").write_text(f"{own} 100000\n")
    (tmp_path / "slice" / "cpu.max").write_text(f"{above} 100000\n")
    (tmp_path / "own").write_text("0::/slice/unit\n")
    monkeypatch.setattr(cores, "GROUPS", tmp_path)
    monkeypatch.setattr(cores, "OWN_GROUP", tmp_path / "own")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    assert cores.usable_cores() == expected


@pytest.mark.parametrize("name", ["cpu", "CPU", CPU])
def test_a_provider_is_known_by_either_name(name):
    assert Hardware.of(ModelSettings(provider=name)).provider == CPU


def test_a_remote_provider_is_never_used():
    with pytest.raises(SettingsError):
        Hardware.of(ModelSettings(provider="azure"))


@pytest.mark.parametrize("task", ["describe", "read"])
def test_a_missing_provider_is_explained(assistant, tmp_path, task):
    done = run(task, SAMPLES / "cat.jpg", folder=tmp_path, settings="[model]\nprovider = 'cuda'")
    assert done.returncode == 1
    assert "provider cuda is not in this build" in done.stderr


def test_tasks_without_a_caption_never_load_its_model(tmp_path):
    script = f"""
import json, sys
from assistant import Assistant, Settings
from assistant.config import ModelSettings
assistant = Assistant(Settings(ModelSettings(name="no such model")))
tasks = assistant.colour, assistant.light, assistant.scan, assistant.read
said = [task({str(SAMPLES / "cat.jpg")!r}).spoken for task in tasks]
print(json.dumps([all(said), "torch" in sys.modules]))
"""
    assert json.loads(subprocess.check_output([sys.executable, "-c", script])) == [True, False]
