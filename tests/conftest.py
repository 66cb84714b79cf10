import signal
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from assistant import Assistant, Settings
from assistant.models.catalogue import find_checkpoint
from assistant.speech.voices import open_voice
from assistant_export.provision import downloaded
from phone import CHROMIUM, Phone
from support import SAMPLES
from wearer import Wearer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A background job starts with it ignored, and so would every program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_state_folder(tmp_path, monkeypatch):
    folder = SimpleNamespace(user_state_path=tmp_path / "state" / "assistant")
    monkeypatch.setattr("assistant.store.files.USER_FOLDERS", folder)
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


@pytest.fixture
def wear(assistant, piper, monkeypatch):
    with ExitStack() as stack:
        yield lambda picture, mode="continuous", **sections: Wearer(
            assistant, piper, monkeypatch, stack, picture, mode, **sections
        )


@pytest.fixture
def phone(assistant, piper, tmp_path):
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    phones = []
    with sync_playwright() as playwright:
        yield lambda *a, **k: phones.append(Phone(playwright, tmp_path, *a, **k)) or phones[-1]
        for each in phones:
            each.browser.close()
    assert not [fault for each in phones for fault in each.faults]
