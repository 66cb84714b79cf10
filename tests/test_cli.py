import os
import subprocess
import sys
import wave

import pytest

from support import ROOT, SAMPLES, encoded, json_lines, printed, run

pytestmark = pytest.mark.usefixtures("assistant", "piper")
CAT = SAMPLES / "cat.jpg"
NULL_DEVICE = "[speech]\ndevice = 'null'\nwords_per_minute = 400"
NO_DEVICE = "[speech]\ndevice = 'a headset that nobody owns'"


def seconds_of(file):
    with wave.open(str(file)) as audio:
        return audio.getnframes() / audio.getframerate()


def test_json_lines_come_in_order_and_a_bad_picture_stops_nothing(tmp_path):
    sign = encoded(printed((150, 180, 80, "FIRE EXIT")), "PNG")
    done = run("describe", CAT, "--json", "absent.jpg", "-", folder=tmp_path, stdin=sign)
    cat, absent, piped = json_lines(done.stdout)
    assert done.returncode == 1
    assert "cat" in cat["caption"]
    assert cat.keys() >= {"source", "spoken", "text", "problem", "certainty", "codes", "timings_ms"}
    assert absent == {
        "source": "absent.jpg",
        "error": "There is no such file. Check its name and folder.",
    }
    assert (piped["source"], piped["text"]) == ("-", "FIRE EXIT")
    assert piped["spoken"].endswith("It says: Fire exit.")


def test_a_question_needs_no_quotes(tmp_path):
    assert (
        run("ask", CAT, "is", "there", "a", "dog", folder=tmp_path).stdout
        == "I can't find a dog.\n"
    )


def test_speaks_with_no_network_and_leaves_nothing_behind(tmp_path):
    guard = (
        "import os, runpy, sys\n"
        "def hook(event, _):\n"
        "    if event in ('socket.connect', 'socket.getaddrinfo', 'socket.sendto'): os._exit(99)\n"
        "sys.addaudithook(hook)\n"
        "runpy.run_module('assistant', run_name='__main__')"
    )
    home = tmp_path / "home"
    home.mkdir()
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "ORT_"))}
    done = run(
        *("describe", CAT, "--speak", "--audio-out", tmp_path / "cat.wav"),
        folder=tmp_path,
        settings=NULL_DEVICE,
        command=[sys.executable, "-c", guard],
        env=environment | {"HOME": str(home), "TMPDIR": str(home)},
        cwd=home,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "cat" in done.stdout
    assert seconds_of(tmp_path / "cat.wav") > 0.5
    assert not list(home.rglob("*"))


def test_with_no_sound_device_speak_fails_and_audio_out_works(tmp_path):
    done = run("scan", CAT, "--speak", folder=tmp_path, settings=NO_DEVICE)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "sound device" in done.stderr
    run(
        "scan",
        CAT,
        "--speak",
        "--audio-out",
        tmp_path / "a.wav",
        folder=tmp_path,
        settings=NO_DEVICE,
    )
    assert seconds_of(tmp_path / "a.wav") > 1


def test_a_failure_is_spoken_too(tmp_path):
    done = run(
        "describe",
        CAT,
        "--model",
        "smolvlm-265m",
        "--audio-out",
        tmp_path / "a.wav",
        folder=tmp_path,
    )
    assert "Did you mean smolvlm-256m?" in done.stderr
    assert seconds_of(tmp_path / "a.wav") > 2


def test_audio_out_never_overwrites_a_photo(tmp_path):
    (tmp_path / "a.jpg").write_bytes(b"photo")
    assert run("scan", "--audio-out", tmp_path / "a.jpg", CAT, folder=tmp_path).returncode == 1
    assert (tmp_path / "a.jpg").read_bytes() == b"photo"


def test_gtts_says_that_text_leaves_the_machine(tmp_path):
    # Through a dead proxy on loopback, nothing can be sent anywhere.
    environment = os.environ | {"https_proxy": "http://127.0.0.1:9", "no_proxy": "", "NO_PROXY": ""}
    arguments = "scan", CAT, "--audio-out", tmp_path / "a.wav"
    done = run(*arguments, folder=tmp_path, settings="[speech]\nvoice = 'gtts'", env=environment)
    assert "sends everything that is spoken to Google" in done.stderr
    assert "Using another voice, offline." in done.stderr
    assert seconds_of(tmp_path / "a.wav") > 3


def test_doctor_says_how_to_mend_each_fault(tmp_path):
    settings = f"{NO_DEVICE}\n[model]\nfolder = 'empty'\n[camera]\nsource = '/dev/video99'"
    settings += "\n[hearing]\nmicrophone = 'absent'"
    done = run("doctor", folder=tmp_path, settings=settings)
    assert done.returncode == 1
    for words in (
        "Run: assistant export",
        "Plug it in",
        "Connect",
        "Text reader: OK",
        "Question model: problem",
        "Answer model: problem",
        "Hearing model: problem",
        "Microphone: problem",
        "8 problems",
    ):
        assert words in done.stdout
    assert not (tmp_path / "empty").exists()


def test_import_is_cheap_and_the_runtime_never_loads_pytorch():
    check = (
        "import sys, assistant\n"
        "assert 'numpy' not in sys.modules\n"
        f"assistant.Assistant(assistant.Settings()).describe({str(CAT)!r})\n"
        "assert not {'torch', 'onnx', 'assistant_export'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0
