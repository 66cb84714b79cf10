import os
import sys
from contextlib import closing

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.config import CameraSettings
from assistant.sources import camera as camera_module
from assistant.sources.camera import Camera
from assistant.sources.streams import split_jpegs
from assistant.vision.scene import Glimpse, change, is_moving
from assistant.vision.watch import Watch
from stream_server import StreamServer, shaky_jpegs
from support import encoded, eventually, photo, printed

JPEGS = shaky_jpegs(photo("coffee"))


def camera(source, **settings):
    return closing(Camera(CameraSettings(source, **settings)).start())


def glimpses(picture, **options):
    jpegs = shaky_jpegs(picture, **options)
    return [Glimpse.of(cv2.imdecode(np.frombuffer(j, "B"), cv2.IMREAD_COLOR_RGB)) for j in jpegs]


@pytest.fixture
def quick_limits(monkeypatch):
    monkeypatch.setattr(camera_module, "FROZEN_AFTER_S", 0.5)
    monkeypatch.setattr(camera_module, "STALLED_AFTER_S", 1.5)


@pytest.mark.parametrize("path", ["/stream", "/shot"])
def test_a_network_camera_mounted_sideways_and_mirrored(path):
    mounted = np.ascontiguousarray(np.rot90(photo("coffee")[:, ::-1]))
    with (
        StreamServer(shaky_jpegs(mounted, shake_px=0), "me:secret") as server,
        camera(server.url + path, rotate_degrees=90, mirrored=True) as opened,
    ):
        frame = eventually(lambda: opened.newest)
    assert np.abs(frame.pixels.astype(int) - photo("coffee")).mean() < 8


@pytest.mark.parametrize("state", ["cut", "stalled", "frozen"])
def test_a_failure_is_noticed_and_mended(state, quick_limits):
    with StreamServer(JPEGS) as server, camera(f"{server.url}/stream") as opened:
        eventually(lambda: opened.newest)
        server.state = state
        assert ("frozen" in eventually(opened.failure)) == (state == "frozen")
        server.state = "on"
        eventually(lambda: not opened.failure())


def test_a_covered_lens_is_not_a_frozen_camera(quick_limits):
    black = [encoded(np.zeros((48, 64, 3), np.uint8), "JPEG")]
    with StreamServer(black) as server, camera(f"{server.url}/stream") as opened:
        start_s = eventually(lambda: opened.newest).time_s
        eventually(lambda: opened.newest.time_s > start_s + 1)
        assert not opened.failure()


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_a_password_is_never_shown(scheme, capfd):
    with StreamServer(JPEGS, "me:right") as server:
        url = f"{server.url}/stream".replace("right", "secret").replace("http", scheme)
        with camera(url) as opened:
            assert "secret" not in eventually(opened.failure) + "".join(capfd.readouterr())


@pytest.mark.skipif(sys.platform == "win32", reason="needs a script on the path")
def test_the_ribbon_camera_is_read_through_a_pipe(tmp_path, monkeypatch):
    (tmp_path / "frames").write_bytes(b"".join(JPEGS))
    stand_in = tmp_path / "rpicam-vid"
    stand_in.write_text(f"#!/bin/sh\nwhile cat '{tmp_path}/frames'; do sleep 0.1; done\n")
    stand_in.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    with camera("rpicam") as opened:
        assert eventually(lambda: opened.newest).pixels.shape == (400, 600, 3)


@given(st.integers(1, 900), st.sampled_from([b"", b"\r\n--frame\r\n\r\n", b"\xff\xd9"]))
def test_jpegs_are_found_however_the_stream_is_cut(size, between):
    plain = encoded(photo("cat")[:16, :16], "JPEG")
    with_thumbnail = encoded(photo("cat")[:16, :16], "JPEG", comment=plain)
    stream = between.join([plain, with_thumbnail, plain])
    chunks = (stream[at : at + size] for at in range(0, len(stream), size))
    assert list(split_jpegs(chunks)) == [plain, with_thumbnail, plain]


@pytest.mark.parametrize("name", ["coffee", "rocket", "gravel", "brick"])
def test_noise_and_shake_are_no_change(name):
    first, *rest = glimpses(photo(name), shake_px=3)
    assert {change(first, other, look_closely=True) for other in rest} == {"none"}
    assert not any(is_moving(first, other) for other in rest)
    assert (
        change(
            first,
            glimpses(cv2.resize(photo("cat"), photo(name).shape[1::-1]))[0],
            look_closely=False,
        )
        == "scene"
    )


@pytest.mark.parametrize("after", ["Oven 188", "Oven 130", "Oven 160"])
def test_one_digit_is_a_change(after):
    first, second = glimpses(printed((200, 200, 40, "Oven 180"), paper="#ccc"), frames=2)
    changed = glimpses(printed((200, 200, 40, after), paper="#ccc"), frames=2)[1]
    assert change(first, second, look_closely=True) == "none"
    assert change(first, changed, look_closely=True) == "detail"


def test_the_sharpest_of_the_last_frames_is_taken():
    sharp, view = photo("coffee"), Watch()
    soft = cv2.GaussianBlur(sharp, (0, 0), 2)
    for index, pixels in enumerate([soft, soft, sharp, soft]):
        view.add(pixels, index / 10)
    assert view.take() is sharp
