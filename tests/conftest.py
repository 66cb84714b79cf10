import pytest
from hypothesis import settings

from assistant import Assistant, Settings
from assistant.models.catalogue import find_checkpoint
from assistant.speech.voices import open_voice
from assistant_export.provision import downloaded
from support import SAMPLES

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_state_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("assistant.live.memory._file", lambda: tmp_path / "state" / "mode.txt")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture(scope="session")
def assistant():
    """The default models, downloaded and exported if this is the first run."""
    made = Assistant(Settings())
    made.describe(SAMPLES / "cat.jpg")
    return made


@pytest.fixture(scope="session")
def piper():
    return open_voice("piper", Settings(), print)


@pytest.fixture(scope="session")
def small_checkpoint():
    return downloaded(find_checkpoint("smolvlm-256m"), print)
