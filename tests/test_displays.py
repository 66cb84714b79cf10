"""Seven-segment displays, drawn here more plainly than those that the reader was trained on."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from assistant.findings import UNCLEAR

SEGMENTS = {
    "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg",
    "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g", " ": "",
}  # fmt: skip
BOXES = {
    "a": (12, 0, 44, 10), "b": (46, 8, 56, 48), "c": (46, 52, 56, 92), "d": (12, 90, 44, 100),
    "e": (0, 52, 10, 92), "f": (0, 8, 10, 48), "g": (12, 45, 44, 55),
}  # fmt: skip
# The window, an unlit segment, and a lit one.
LCD = "#a9b59a", "#9ca88e", "#1c221c"
LED = "#140606", "#240a08", "#ff3820"
DIM = "#2c2e2c", "#2c2e2c", "#161816"


def display(text, colours=LED, unit="", slant=0.0):
    window, unlit, lit = colours
    face = Image.new("RGB", (80 * len(re.sub("[.]", "", text)) + 80 + 40 * len(unit), 150), window)
    draw, x = ImageDraw.Draw(face), 45
    for character in text:
        if character == ".":
            draw.ellipse((x - 18, 114, x - 6, 126), lit)
        elif character == ":":
            for y in (50, 90):
                draw.ellipse((x - 4, y, x + 8, y + 12), lit)
            x += 30
        else:
            for name, box in BOXES.items():
                colour = lit if name in SEGMENTS[character] else unlit
                draw.rounded_rectangle(np.add(box, (x, 25, x, 25)).tolist(), 4, colour)
            x += 80
    face = face.transform(
        face.size, Image.AFFINE, (1, slant, -75 * slant, 0, 1, 0), fillcolor=window
    )
    ImageDraw.Draw(face).text((x, 125), unit, lit, ImageFont.load_default(50), "ls")
    return (
        ImageChops.lighter(face, face.filter(ImageFilter.GaussianBlur(7)))
        if colours == LED
        else face
    )


def appliance(*rows, degrees=2):
    """Each row is a display or some print."""
    case = Image.new("RGB", (900, 680), "#d8d8d4")
    for index, row in enumerate(rows):
        y = 340 + 160 * index - 80 * len(rows)
        if isinstance(row, str):
            ImageDraw.Draw(case).text((180, y + 50), row, "#111", ImageFont.load_default(48))
        else:
            case.paste(row, (160, y))
    return np.asarray(case.rotate(degrees, Image.BICUBIC, fillcolor="#d8d8d4"))


@pytest.mark.parametrize(("colours", "slant"), [(LCD, 0), (LED, 0.12), (DIM, 0.06)])
@pytest.mark.parametrize("shown", ["36.8", "-18.5", "12:45", " 180", "0.071", "2941"])
def test_a_display_is_read_with_its_point_and_sign(assistant, shown, colours, slant):
    assert assistant.read(appliance(display(shown, colours, slant=slant))).text == shown.strip()


def test_a_display_keeps_its_unit_and_its_place_among_print(assistant):
    picture = appliance("Kitchen scale", display("1.250", LCD, "kg"), "Press to zero")
    assert assistant.read(picture).text.split() == [
        "Kitchen",
        "scale",
        "1.250",
        "kg",
        "Press",
        "to",
        "zero",
    ]


def test_a_minus_far_to_the_left_is_kept(assistant):
    assert assistant.read(appliance(display("-  5.2"))).text == "-5.2"


def test_rows_are_read_from_the_top(assistant):
    picture = appliance(*(display(shown, LCD) for shown in ("128", " 84", " 67")))
    assert assistant.read(picture).text.split() == ["128", "84", "67"]


def test_describe_gives_the_digits(assistant):
    assert "-7.4" in assistant.describe(appliance(display("-7.4"))).text


def test_a_tight_crop(assistant):
    crop = display("04173.6", LCD).crop((30, 10, 530, 140)).resize((200, 31), Image.LANCZOS)
    assert assistant.read(np.asarray(crop)).text == "04173.6"


@pytest.mark.parametrize("quarter_turns", [1, 2, 3])
def test_a_turned_display_is_not_another_number(assistant, quarter_turns):
    picture = np.rot90(appliance(display("52.19")), quarter_turns)
    assert assistant.read(picture).text == "52.19"


def test_a_number_with_two_points_is_unclear(assistant):
    assert assistant.read(appliance("Net weight", display("2.4.75"))).text.split() == [
        "Net",
        "weight",
        UNCLEAR,
    ]


def test_a_display_that_is_off_shows_no_number(assistant):
    assert not re.search(r"\d", assistant.read(appliance(display("    ", LCD))).text)


def test_square_print_is_left_as_print(assistant):
    assert assistant.read(appliance("HILL 1011", "FEE 17.50")).text.split() == [
        "HILL",
        "1011",
        "FEE",
        "17.50",
    ]


def test_every_file_of_weights_is_shipped():
    root = Path(__file__).parents[1]
    setup = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["setuptools"]
    vision = root / "assistant" / "vision"
    shipped = {file for pattern in setup["package-data"]["*"] for file in vision.glob(pattern)}
    assert shipped >= set((vision / "weights").iterdir())
