import tomllib
from dataclasses import asdict

import pytest

from assistant import Settings, config, load_settings
from assistant.conversation.actions import ACTIONS
from assistant.errors import SettingsError
from support import ROOT


def load(tmp_path, text, encoding="utf-8"):
    file = tmp_path / "config.toml"
    file.write_bytes(text.encode(encoding))
    return load_settings(file, actions=ACTIONS)


def test_the_shipped_file_lists_every_setting():
    listed = tomllib.loads((ROOT / "config.toml").read_text())
    expected = {section: set(values) for section, values in asdict(Settings()).items()}
    assert {section: set(values) for section, values in listed.items()} == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[speech]\n\nvoise = 'piper'", "line 3: .*voise. Did you mean voice"),
        ("[model]\nbeams = 2\n[speach]\nvoice = 'piper'", "line 3: .*Did you mean speech"),
        ("[speech]\n# voice = 'x'\nvoice = 'pipper'", "line 3: .*Did you mean piper"),
        ("[speech]\nwords_per_minute = 9000", "line 2: .*from 80 to 500"),
        ("[speech]\nvolume_percent = true", "line 2: .*whole number"),
        ("[speech]\nrate = 200", "Did you mean words_per_minute"),
        ("voice = 'espeak'", r"line 1: voice belongs under the line \[speech\]"),
        ("[text]\nvoice = 'espeak'", r"line 2: voice belongs under"),
        ("[speech]\nvoice = espeak", "line 2.*straight quotes"),
        ("[camera]\nrotate_degrees = 45", "multiple of 90"),
        ("[text]\nscripts = ['latin', 'greak']", "Did you mean greek"),
        ("[camera]\nmirrored = 'maybe'", "true or false"),
        ("[controls]\nbuttons = 17", "must be written as"),
        ("[speech]\ndevice = true", "text in quotes"),
        ("[controls]\nbuttons = { descibe = 17 }", "line 2: .*Did you mean describe"),
    ],
)
def test_a_fault_names_its_line_and_the_remedy(tmp_path, text, message):
    with pytest.raises(SettingsError, match=message):
        load(tmp_path, text)


def test_a_file_saved_by_notepad_and_typed_loosely_works(tmp_path):
    text = "[speech]\r\nvoice = ' eSpeak'\r\nwords_per_minute = '300'\r\n[camera]\r\nsource = 1\r\n"
    settings = load(tmp_path, text, "utf-8-sig")
    assert (settings.speech.voice, settings.speech.words_per_minute) == ("espeak", 300)
    assert settings.camera.source == "1"


def test_utf16_is_named(tmp_path):
    with pytest.raises(SettingsError, match="Save it again as UTF-8"):
        load(tmp_path, "[speech]", "utf-16")


def test_paths_count_from_the_file(tmp_path):
    assert load(tmp_path, "[model]\nfolder = 'kept'").model.home == tmp_path.resolve() / "kept"


def test_a_stray_file_in_the_current_folder_is_ignored(tmp_path, monkeypatch):
    (tmp_path / "config.toml").write_text("[speech]\nvoice = 'gtts'")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(config, "CHECKOUT", None)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    assert load_settings().speech.voice == "piper"


def test_values_from_python_are_checked_too():
    with pytest.raises(SettingsError, match="beams"):
        config.ModelSettings(beams=0)
