import os
import signal
import struct
import subprocess
import sys
import textwrap
import threading
from contextlib import ExitStack

import cv2
import numpy as np
import pytest

from assistant.config import ControlSettings, LiveSettings
from assistant.conversation.conversation import IMPATIENT_S
from assistant.conversation.events import Pressed, Typing
from assistant.errors import SpeechError
from assistant.live import buttons, loop
from assistant.live.keyboard import Keys
from assistant.store.mode import remembered_mode
from assistant.tasks.task import Command
from support import COMMAND, LETTER, eventually, json_lines, photo, printed, run

PAGE = printed((50, 60, 24, textwrap.fill(LETTER, 46)), paper="#ddd")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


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
    wearer.hears_nothing(IMPATIENT_S)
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
        ("spell", "capital T, H, E."),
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
    eventually(lambda: wearer.loop._frame.pixels.shape[0] == 480)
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
    wearer.hears("On demand mode.")
    wearer.server.state = "cut"
    wearer.hears("The camera has stopped")
    wearer.hears_nothing(0.2)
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
        patch.setattr(loop, "STUCK_AFTER_S", 1.5)
        patch.setattr(assistant._models.captioner(), "look", hang_then_fail)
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
    with buttons.listening(ControlSettings(key_device="/piped"), pressed.append):
        for code, value in [(key, 1), (key, 2), (key, 0), (evdev.ecodes.KEY_PREVIOUSSONG, 1)]:
            os.write(sink, struct.pack("llHHi", 0, 0, evdev.ecodes.EV_KEY, code, value))
        eventually(lambda: len(pressed) > 1)
    # These keys have no Resume, so Stop must do for both.
    assert pressed == [Pressed(Command("describe")), Pressed(Command("stop", {"or_resume": True}))]


def typed(text):
    return list(Keys(lambda echo: None).events(text, 0))


def test_arrow_keys_are_not_taken_for_letters():
    assert typed("\x1b[D\x1b[5~") == [Pressed(Command("previous")), Pressed(Command("earlier"))]
    assert typed("\x1bOP") == typed("\x1b[1;5A") == typed("\x1bd") == []


def test_the_letters_of_a_question_are_no_commands():
    *typing, asked, after = typed("qIs itt\x7f\x1b[D red?\ns")
    assert {type(event) for event in typing} == {Typing}
    assert asked == Pressed(Command("ask", {"question": "Is it red?"}))
    assert after == Pressed(Command("stop"))


def test_a_typed_question_is_about_the_picture_last_heard_of(wear):
    wearer = wear(photo("cat"), "on-demand")
    wearer.press("describe")
    wearer.hears("cat")
    wearer.sees(photo("coffee"))
    eventually(lambda: wearer.loop._frame.pixels.shape[1] == photo("coffee").shape[1])
    for event in typed("qWhat animal is this?\n"):
        wearer.loop.post(event)
    wearer.hears("The animal looks like a cat.")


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
    with subprocess.Popen(command, stdin=terminal, **pipes) as child, ExitStack() as stack:
        stack.callback(child.kill)  # or a failure here would wait on it
        assert child.stdout.readline() == "Ready.\n"
        assert "Plug it in" in child.stdout.readline()
        os.write(keys, b"qms\x1b")
        assert child.stdout.readline().startswith("Type the question")
        assert child.stdout.readline() == "Cancelled.\n"
        os.write(keys, b"m")
        assert child.stdout.readline() == "Text only mode.\n"
        child.send_signal(ending)
        assert (child.wait(), child.stderr.read()) == (0, "ms\n")
    assert termios.tcgetattr(terminal) == before
