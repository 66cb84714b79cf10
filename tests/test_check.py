import cv2
import numpy as np
import pytest

import picture_check
from assistant.vision.check import find_problem
from support import photo, printed

SIZES = [(1, 1), (3, 900), (24, 24), (40, 40), (48, 64), (240, 320), (480, 640), (1500, 2000)]


@pytest.mark.parametrize("size", SIZES)
def test_frames_with_nothing_in_them_never_pass(size):
    rng = np.random.default_rng(0)
    frames = [np.full((*size, 3), level, np.uint8) for level in (0, 128, 255)]
    frames += [rng.integers(0, 256, (*size, 3), np.uint8)]
    frames += [rng.integers(0, 2, (*size, 1), np.uint8).repeat(3, 2) * 255]
    frames += [
        (level + spread * rng.standard_normal((*size, 3), np.float32)).clip(0, 255).astype(np.uint8)
        for level, spread in ((8, 6), (128, 5), (128, 40), (250, 8))
    ]
    frames += [picture_check.finger(frames[0])]
    assert all(find_problem(frame) for frame in frames)


def test_noise_that_was_enlarged_never_passes():
    noise = np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8)
    assert find_problem(cv2.resize(noise, (640, 480)))


@pytest.mark.parametrize(
    ("change", "problem"),
    [("dark", "dark"), ("out of focus", "blurry"), ("flash", "bright"), ("finger", "covered")],
)
def test_the_problem_is_named(change, problem, monkeypatch):
    monkeypatch.setattr(picture_check, "RNG", np.random.default_rng(0))
    assert find_problem(picture_check.RUINED[change](photo("rocket"))) == problem


@pytest.mark.parametrize("change", picture_check.USABLE)
def test_night_soft_and_shallow_focus_photos_are_usable(change, monkeypatch):
    monkeypatch.setattr(picture_check, "RNG", np.random.default_rng(0))
    assert find_problem(picture_check.USABLE[change](photo("coffee"))) is None


@pytest.mark.parametrize(("size", "font_size"), [((640, 480), 16), ((2480, 3508), 42)])
def test_a_white_page_with_one_line_is_usable(size, font_size):
    for words in ("Back in ten minutes", "Page 1"):
        assert find_problem(printed((100, 200, font_size, words), size=size)) is None
