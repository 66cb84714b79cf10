import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from assistant.errors import StoreError
from assistant.store.files import state_file
from assistant.store.mode import remembered_mode
from assistant.store.pairing import PAIRED_SERVER, SECRETS, PairedServer, Secrets
from assistant.store.records import RecordFile
from assistant.web.pairing import Pairing


def keep(name, text):
    state_file(name).parent.mkdir(parents=True, exist_ok=True)
    state_file(name).write_text(text, encoding="utf-8")


@dataclass
class Tally:
    count: int = 0


def test_the_first_releases_files_open_whole():
    keep("pairing.json", '{"secret": "s", "code": "01", "code_made_s": 1.5, "format_version": 1}')
    keep("paired-server.json", '{"token": "t", "fingerprint": "ab", "format_version": 1}')
    keep("mode.txt", "text\n")
    assert SECRETS.read() == Secrets("s", "01", 1.5)
    assert (PAIRED_SERVER.read(), remembered_mode()) == (PairedServer("t", "ab"), "text")
    Pairing().code()
    assert Pairing().admits("s")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"secret": "s", "format_version": 2}', "newer release"),
        ('{"secret": "s", "code_made_s": "noon", "format_version": 1}', "damaged"),
        ('{"secret": "s", "format_version": "one"}', "damaged"),
        ('{"secret": "s', "damaged"),
        ("[]", "damaged"),
    ],
)
def test_a_file_that_cannot_be_understood_is_named_and_left_alone(text, message):
    keep("pairing.json", text)
    with pytest.raises(StoreError, match=rf"pairing\.json is.* {message}"):
        Pairing().code()
    assert state_file("pairing.json").read_text() == text


@pytest.mark.parametrize(("version", "fields"), [(1, {"n": "4"}), (2, {"n": 4}), (3, {"count": 4})])
def test_each_older_version_is_migrated(version, fields):
    steps = (lambda old: {"n": int(old["n"])}, lambda old: {"count": old["n"]})
    keep("tally.json", json.dumps(fields | {"format_version": version}))
    with RecordFile("tally.json", Tally, "", steps).changing() as tally:
        tally.count += 1
    assert json.loads(state_file("tally.json").read_text()) == {"count": 5, "format_version": 3}


def test_changes_made_at_once_are_all_kept():
    file = RecordFile("tally.json", Tally, "")

    def add_one(_):
        with file.changing() as tally:
            tally.count += 1

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_one, range(20)))
    assert file.read() == Tally(20)
