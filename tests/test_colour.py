import cv2
import numpy as np
import pytest

from assistant import Assistant, Settings

RED, BLUE, WHITE, NAVY = (200, 30, 35), (20, 40, 220), (245, 245, 240), (20, 30, 80)
BLACK, YELLOW, ORANGE, BROWN = (16, 16, 18), (235, 210, 50), (245, 140, 20), (110, 62, 15)


@pytest.fixture
def said(tmp_path):
    colour = Assistant(Settings(), model=tmp_path).colour  # there is no model there to load
    return lambda picture: colour(np.clip(picture, 0, 255).astype(np.uint8)).spoken


def plain(rgb, shape=(240, 320)):
    return np.full((*shape, 3), rgb, np.float32)


def noisy(picture, levels, seed=0):
    return picture + np.random.default_rng(seed).normal(0, levels, picture.shape)


def stripes(one, other, width_px, degrees, shape=(240, 320)):
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    across = columns * np.cos(np.radians(degrees)) + rows * np.sin(np.radians(degrees))
    return np.uint8([one, other])[((across + 0.01) // width_px).astype(int) % 2]


def names_in(sentence):
    return set(sentence.lower().removesuffix(".").split(" and "))


@pytest.mark.parametrize(
    ("rgb", "name"),
    [
        (RED, "Red"),
        (YELLOW, "Yellow"),
        (NAVY, "Navy blue"),
        ((110, 70, 40), "Brown"),
        ((128, 130, 126), "Grey"),
        ((205, 205, 205), "Light grey or white"),
        ((250, 128, 114), "Salmon pink"),
        ((215, 125, 110), "Salmon pink"),
        ((205, 125, 10), "Orange"),
        ((0, 0, 255), "Blue"),
        ((0, 0, 190), "Blue"),
        ((50, 50, 235), "Blue"),
        ((110, 30, 160), "Purple"),
        ((210, 250, 252), "Light blue"),
        ((30, 140, 60), "Green"),
    ],
)
def test_cloth_with_folds_and_noise(said, rgb, name):
    folds = 0.94 + 0.06 * np.sin(np.arange(320) / 12)[:, None]
    assert said(noisy(plain(rgb) * folds, 6)) == f"{name}."


@pytest.mark.parametrize("degrees", [0, 20, 45, 90, 125])
@pytest.mark.parametrize("width_px", [1, 3, 12])
def test_stripes_keep_both_colours(said, width_px, degrees):
    for one, other, names in [
        (RED, WHITE, {"red", "white"}),
        (RED, BLUE, {"red", "blue"}),
        (BLACK, YELLOW, {"black", "yellow"}),
        (ORANGE, BROWN, {"orange", "brown"}),
    ]:
        assert names_in(said(noisy(stripes(one, other, width_px, degrees), 4))) == names


def test_stripes_that_a_lens_has_blended(said):
    picture = cv2.GaussianBlur(stripes(RED, BLUE, 3, 30), (0, 0), 0.9)
    assert names_in(said(picture)) == {"red", "blue"}


def test_the_finest_stripes_in_a_large_picture(said):
    assert names_in(said(stripes(NAVY, WHITE, 1, 0, (1500, 2000)))) == {"navy blue", "white"}


def test_noise_makes_no_second_colour(said):
    for seed, rgb in enumerate(np.random.default_rng(0).integers(0, 256, (40, 3))):
        assert " and " not in said(noisy(plain(rgb, (120, 160)), 18, seed))


def test_a_shaded_side_is_no_second_colour(said):
    shade = np.interp(np.arange(320), (96, 224), (1, 0.4))[:, None]
    assert said(plain(ORANGE) * shade) == "Orange."


def test_no_colour_is_called_the_main_one_of_many(said):
    patches = np.random.default_rng(0).integers(0, 256, (24, 32, 3))
    assert said(patches.repeat(10, 0).repeat(10, 1)).startswith("A mix of colours, with some ")


def test_black_is_sure_only_in_a_lit_view(said):
    room = plain(170)
    room[40:200, 60:260] = (24, 22, 28)
    assert said(noisy(room, 6)) == "Black."
    assert said(noisy(plain((25, 10, 10)), 8)) == "Black, or too dark to tell."
    assert said(plain(55)) == "Black, or too dark to tell."
    assert said(plain((20, 55, 25))) == "Possibly dark green, but the light is dim."


@pytest.mark.parametrize("shape", [(1, 1), (1, 50), (3, 2)])
def test_a_tiny_picture(said, shape):
    assert said(plain(RED, shape)) == "Red."


def test_light_needs_no_model(tmp_path):
    light = Assistant(Settings(), model=tmp_path).light
    ramp = np.linspace(200, 20, 640).astype(np.uint8)[None, :, None].repeat(480, 0).repeat(3, 2)
    assert light(ramp).spoken == "Moderate light, brightest on the left."
    assert light(np.rot90(ramp, 3)).spoken == "Moderate light, brightest above."
    assert light(ramp // 40).spoken == "Dark."


@pytest.mark.parametrize(
    ("threads", "said"),
    [
        ([(245, 245, 245)] * 14 + [(20, 30, 80)] * 2, "White, with some navy blue."),
        (
            [(200, 20, 30)] * 13 + [(245, 245, 245)] * 10 + [(20, 60, 200)] * 8,
            "Red, white and blue.",
        ),
    ],
)
def test_a_pinstripe_or_a_third_stripe_is_not_lost(threads, said):
    cloth = np.resize(np.array(threads, np.uint8), (640, 3))[None].repeat(480, 0)
    assert Assistant(Settings()).colour(cloth).spoken == said
