import os
import signal
import struct
import subprocess
import sys
import textwrap
import threading
import time
from contextlib import ExitStack
from dataclasses import replace

import cv2
import numpy as np
import pytest

from assistant.config import CameraSettings, ControlSettings, LiveSettings, SpeechSettings
from assistant.errors import SpeechError
from assistant.live import controls, loop
from assistant.live.loop import Loop
from assistant.live.memory import remembered_mode
from assistant.speech.outputs import AwaitedDevice
from assistant.speech.speaker import Speaker
from stream_server import StreamServer, shaky_jpegs
from support import COMMAND, LETTER, eventually, json_lines, photo, printed, run

PAGE = printed((50, 60, 24, textwrap.fill(LETTER, 46)), paper="#ddd")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


class Wearer:
    """The real loop, voice and null sound device, on a camera whose view the test sets."""

    def __init__(self, assistant, piper, monkeypatch, stack, picture, mode, **sections):
        self.heard, self.records, self.looks = [], [], []
        self.show, self.record = self.heard.append, self.records.append
        self.server = stack.enter_context(StreamServer(shaky_jpegs(picture)))
        camera = CameraSettings(f"{self.server.url}/stream")
        monkeypatch.setattr(
            assistant, "settings", replace(assistant.settings, camera=camera, **sections)
        )
        stream = assistant.stream
        monkeypatch.setattr(
            assistant,
            "stream",
            lambda task, *a, **k: self.looks.append(task) or stream(task, *a, **k),
        )
        self.device = AwaitedDevice("null")
        self.speaker = Speaker(piper, [self.device], SpeechSettings(words_per_minute=400))
        stack.callback(self.speaker.close)
        self.loop = Loop(assistant, self, mode)
        self.press = self.loop.press
        thread = threading.Thread(target=self.loop.run)
        thread.start()
        stack.callback(thread.join)
        stack.callback(self.loop.end)
        self._next = 0
        self.hears("Ready.")
        eventually(lambda: self.loop._view.newest)

    def sees(self, picture):
        self.server.jpegs = shaky_jpegs(picture)

    def hears(self, words):
        """Wait for it, among the sentences since the last one that was waited for."""
        self._next = eventually(
            lambda: next(
                (i for i, s in enumerate(self.heard, 1) if i > self._next and words in s), 0
            )
        )

    def hears_nothing(self, seconds=1.5):
        eventually(lambda: not self.speaker.is_speaking())
        time.sleep(seconds)
        assert self.heard[self._next :] == []


@pytest.fixture
def wear(assistant, piper, monkeypatch):
    with ExitStack() as stack:
        yield lambda picture, mode="continuous", **sections: Wearer(
            assistant, piper, monkeypatch, stack, picture, mode, **sections
        )


def test_a_scene_is_described_once_and_stop_lasts_until_resume(wear):
    wearer = wear(photo("cat"))
    wearer.hears("cat")
    wearer.hears_nothing()
    assert wearer.looks == ["describe"]
    wearer.press("stop")
    wearer.sees(photo("coffee"))
    wearer.hears_nothing()
    wearer.press("resume")
    wearer.hears("cup")
    wearer.sees(np.zeros((480, 640, 3), np.uint8))
    wearer.hears("Too dark")
    wearer.hears_nothing()


def test_text_mode_says_a_changed_digit_and_no_caption(wear):
    wearer = wear(printed((200, 200, 40, "Oven 180"), paper="#ccc"), "text")
    wearer.hears("Oven 180")
    wearer.sees(printed((200, 200, 40, "Oven 160"), paper="#ccc"))
    wearer.hears("Oven 160")
    assert not any(record.get("caption") for record in wearer.records)
    wearer.press("mode")
    wearer.hears("On demand mode.")
    assert remembered_mode() == "on-demand"


def test_ten_impatient_presses_give_one_answer(wear):
    wearer = wear(photo("cat"), "on-demand")
    for _ in range(10):
        wearer.press("describe")
    wearer.hears("cat")
    wearer.hears_nothing(loop.IMPATIENT_S)
    wearer.press("describe")
    wearer.hears("cat")
    assert wearer.looks == ["describe"] * 2


def test_read_guides_until_the_page_is_whole_and_can_be_steered(wear):
    wearer = wear(np.roll(PAGE, -90, 1)[:, :540], "on-demand", live=LiveSettings(seek_s=60))
    wearer.press("read")
    wearer.hears("Move the camera left")
    wearer.sees(PAGE)
    wearer.hears("Thank you for your letter")
    for action, words in [
        ("next", "The roses"),
        ("next", "We have planted"),
        ("previous", "The roses"),
    ]:
        wearer.press(action)
        wearer.hears(words)
    wearer.press("stop")
    wearer.hears_nothing(0.3)
    for action, words in [
        ("resume", "The roses"),
        ("spell", "T, H, E."),
        ("repeat", "Thank you"),
        ("faster", "200 words a minute"),
        ("status", "The camera works"),
        ("help", "Describe: space"),
    ]:
        wearer.press(action)
        wearer.hears(words)


def test_colour_detail_and_a_tone_that_follows_the_light(wear, monkeypatch):
    wearer, pitches_hz = wear(photo("coffee"), "on-demand"), []
    wearer.press("detail")
    wearer.hears("cup")
    wearer.sees(np.full((480, 640, 3), (200, 30, 35), np.uint8))
    eventually(lambda: wearer.loop._view.newest.pixels.shape[0] == 480)
    wearer.press("colour")
    wearer.hears("Red.")
    wearer.press("light")
    wearer.hears("Moderate light.")
    monkeypatch.setattr(wearer.speaker, "tone", lambda pitch_hz, _: pitches_hz.append(pitch_hz))
    eventually(lambda: len(pitches_hz) > 2)
    wearer.sees(np.full((480, 640, 3), 230, np.uint8))
    eventually(lambda: pitches_hz[-1] > 2 * min(pitches_hz))


def test_scan_gives_up_in_words_at_the_time_limit(wear):
    wearer = wear(photo("cat"), "on-demand", live=LiveSettings(seek_s=1))
    wearer.press("scan")
    eventually(lambda: any("codes" in record for record in wearer.records))
    wearer.hears("No code found")


def test_a_lost_camera_is_announced_and_no_old_frame_is_described(wear):
    wearer = wear(photo("cat"), "on-demand")
    wearer.server.state = "cut"
    wearer.hears("The camera has stopped")
    wearer.press("describe")
    wearer.hears("The camera has stopped")
    wearer.server.state = "on"
    wearer.hears("The camera is back")
    assert wearer.looks == []


def test_a_lost_sound_device_is_awaited(wear):
    wearer = wear(photo("cat"), "on-demand")
    wearer.device._device._device.stop()
    wearer.hears("The sound device has stopped")
    wearer.hears("Sound is on")


def test_a_bad_frame_a_hung_model_and_a_failed_voice_are_survived(wear, assistant, monkeypatch):
    wearer, release = wear(photo("cat"), "on-demand"), threading.Event()

    def hang_then_fail(*_, **__):
        release.wait()
        raise RuntimeError("private text")

    def no_voice(*_):
        raise SpeechError("The voice made no sound.")

    with monkeypatch.context() as patch:
        patch.setattr(loop, "HUNG_AFTER_S", 1.5)
        patch.setattr(assistant._captioner, "look", hang_then_fail)
        wearer.press("describe")
        wearer.hears("stopped answering")
        release.set()
        wearer.hears("could not work on that picture")
        patch.setattr(wearer.speaker.voice, "stream", no_voice)
        wearer.press("status")
        wearer.hears("The voice made no sound")
    wearer.press("describe")
    wearer.hears("cat")


def test_gpio_buttons(wear, monkeypatch):
    from gpiozero import Device
    from gpiozero.pins.mock import MockFactory

    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    wearer = wear(photo("cat"), "on-demand", controls=ControlSettings({"status": 17, "read": 99}))
    wearer.hears("The button on pin 99 cannot be used")
    Device.pin_factory.pin(17).drive_low()
    wearer.hears("The camera works")


@linux_only
def test_headset_keys(tmp_path, monkeypatch):
    """The kernel's own event bytes, through a pipe, since a test cannot make an input device."""
    import evdev

    source, sink = os.pipe()

    class Piped(evdev.eventio.EventIO):
        def __init__(self, path):
            self.fd = source

    monkeypatch.setattr(evdev, "InputDevice", Piped)
    pressed, key = [], evdev.ecodes.KEY_PLAYPAUSE
    with controls.listening(ControlSettings(key_device="/piped"), pressed.append, pressed.append):
        for code, value in [(key, 1), (key, 2), (key, 0), (evdev.ecodes.KEY_NEXTSONG, 1)]:
            os.write(sink, struct.pack("llHHi", 0, 0, evdev.ecodes.EV_KEY, code, value))
        eventually(lambda: "read" in pressed)
    assert pressed == ["describe", "read"]


def test_arrow_keys_are_not_taken_for_letters():
    assert controls.typed_actions("\x1b[D") == ["previous"]
    assert controls.typed_actions("\x1bOP") == controls.typed_actions("\x1b[1;5A") == []


def test_a_video_is_spoken_and_ends_the_loop(assistant, piper, tmp_path):
    video = cv2.VideoWriter(
        str(tmp_path / "v.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (600, 400)
    )
    for _ in range(5):
        video.write(photo("coffee")[..., ::-1])
    video.release()
    settings = "[speech]\ndevice = 'null'\nwords_per_minute = 400"
    done = run(
        "--speak", "--json", "--camera", tmp_path / "v.avi", folder=tmp_path, settings=settings
    )
    ready, described = json_lines(done.stdout)
    assert (done.returncode, ready["spoken"]) == (0, "Ready.")
    assert "cup" in described["caption"]


@linux_only
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_keys_work_and_a_signal_gives_the_terminal_back(assistant, tmp_path, ending):
    import pty
    import termios

    keys, terminal = pty.openpty()
    before = termios.tcgetattr(terminal)
    (tmp_path / "c.toml").touch()
    command = [*COMMAND, "--camera", "/dev/video99", "--config", tmp_path / "c.toml"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, stdin=terminal, **pipes) as child:
        assert child.stdout.readline() == "Ready.\n"
        assert "Plug it in" in child.stdout.readline()
        os.write(keys, b"m")
        assert child.stdout.readline() == "Text only mode.\n"
        child.send_signal(ending)
        assert (child.wait(), child.stderr.read()) == (0, "")
    assert termios.tcgetattr(terminal) == before
