"""Numbers whose meaning lies in their glyphs' size, and print that only looks readable."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from assistant.findings import Box, Line
from assistant.language.english.sentences import spoken
from assistant.tasks.steps.quoting import text_in_view
from assistant.vision.text import glyphs
from assistant.vision.text.glyphs import GLYPHS, Glyph
from support import printed


def font(size_px, name="DejaVuSans.ttf"):
    """From matplotlib's wheel. Pillow's own has no fractions, and only Latin letters."""
    from matplotlib import get_data_path

    return ImageFont.truetype(f"{get_data_path()}/fonts/ttf/{name}", size_px)


def typed(*rows, size_px=36, name="DejaVuSans.ttf", degrees=3):
    """A row is a text, or a list of texts in which a tuple is a text, its scale and its rise."""
    page = Image.new("RGB", (900, 520), "#eee")
    draw = ImageDraw.Draw(page)
    for index, row in enumerate(rows):
        x, y = 90, 110 + size_px * (1 + 1.8 * index)
        for part in [row] if isinstance(row, str) else row:
            text, scale, rise = (part, 1, 0) if isinstance(part, str) else part
            face = font(round(size_px * scale), name)
            draw.text((x, y - rise * size_px), text, "#111", face, "ls")
            x += face.getlength(text)
    return np.asarray(page.rotate(degrees, Image.BICUBIC, fillcolor="#eee"))


@pytest.mark.parametrize("name", ["DejaVuSans.ttf", "DejaVuSerif-Bold.ttf"])
@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Give ¼ spoon daily", "Give one quarter spoon daily."),
        ("Add 2¾ cups of rice", "Add 2 and three quarters cups of rice."),
        ("Use a ⅝ inch nail", "Use a five eighths inch nail."),
        (["Rent is $60", ("2", 0.65, 0.35), " a week"], "Rent is 60 dollars, note 2, a week."),
        (["Under 10", ("4", 0.65, 0.35), " cells"], "Under 10 to the power 4 cells."),
        ("Owed 52.10-", "Owed minus 52.10."),
        ("Phase II trial", "Phase 2 trial."),
        ("She said “stop” at 12", "She said “stop” at 12."),
    ],
)
def test_a_number_is_said_as_printed(assistant, row, said, name):
    spoken = assistant.read(typed(row, name=name)).spoken
    assert re.sub('[“”"]', "", spoken) == re.sub("[“”]", "", said)


def test_a_fraction_that_is_no_single_character(assistant):
    row = ["Drill 1 ", ("5", 0.62, 0.3), "\u2044", ("16", 0.62, 0), " inch"]
    assert assistant.read(typed(row)).text == "Drill 1 5\u204416 inch"


@pytest.mark.parametrize("sign", ["$", ("$", 0.5, 0.36)])
@pytest.mark.parametrize("size_px", [70, 220])
def test_raised_cents(assistant, sign, size_px):
    tag = typed([sign, "7", ("49", 0.5, 0.36)], size_px=size_px, name="DejaVuSans-Bold.ttf")
    assert assistant.read(tag).spoken == "7 dollars and 49 cents."


@pytest.mark.parametrize("axis", [0, 1])
def test_mirrored_print_is_read_the_right_way_round(assistant, axis):
    result = assistant.read(np.flip(typed("Gate 25 is closed", "Please use the stairs"), axis))
    assert result.text == "Gate 25 is closed\nPlease use the stairs"
    assert result.spoken.startswith("The print is mirrored.")


def test_a_mirrored_line_that_is_cut_is_warned_of_in_the_cameras_directions(assistant):
    cut = printed((40, 200, 36, "Do not take with alcohol"), size=(520, 440))[:, 155:]
    assert "Move the camera right" in assistant.read(cut[:, ::-1]).spoken


def test_letters_that_look_alike_in_a_mirror_are_not_turned(assistant):
    assert assistant.read(typed("TOMATO", size_px=90)).spoken == "Tomato."


@pytest.mark.parametrize(
    "rows",
    [
        ("Вход со двора", "Магазин закрыт"),  # noqa: RUF001
        ("ТЕАТР", "БИЛЕТЫ ЗДЕСЬ"),  # noqa: RUF001
        ("ΕΞΟΔΟΣ ΚΙΝΔΥΝΟΥ",),
        ("החנות סגורה היום",),
    ],
)
def test_another_script_is_called_that(assistant, rows):
    picture = typed(*rows, size_px=50)
    for result in (assistant.read(picture), assistant.describe(picture, caption=False)):
        assert (result.spoken, result.text) == (
            "There is print that I can't read, in another script.",
            "",
        )


def test_english_beside_another_script_is_still_read(assistant):
    spoken = assistant.read(typed("Emergency exit", "Запасный выход", size_px=50)).spoken
    assert spoken.startswith("Emergency exit")
    assert spoken.endswith("in another script.")


@pytest.mark.parametrize(
    ("text", "shaky", "said"),
    [
        ("xt 9.1", (), []),
        ("Harvest ature TMMC", (), ["It says: Harvest ature (unclear)."]),
        ("ature TMMC", (), []),
        ("YCO", ("YCO",), []),
        ("250 ml", (), ["It says: 250 millilitres."]),
        ("Volvo", (), ["It says: Volvo."]),
    ],
)
def test_scraps_are_not_quoted(text, shaky, said):
    line = Line(text, 0, Box(0, 0, 100, 25), 25, shaky_words=frozenset(shaky))
    assert list(map(spoken, text_in_view([line]))) == said


@given(st.text("0123456789", min_size=1, max_size=8), st.integers(0, 2**32))
def test_whatever_the_head_sees_no_plain_digit_changes_with_full_trust(number, seed):
    rng = np.random.default_rng(seed)
    read = [Glyph(digit, 1.0, 12 + 24 * place) for place, digit in enumerate(number)]
    chances = rng.dirichlet(np.full(len(GLYPHS), 0.01), 6 * len(number)) * 0.89
    mended = glyphs.mended(read, chances)
    if all(glyph.trust >= 0.9 for glyph in mended):
        assert "".join(glyph.character for glyph in mended) == number


@pytest.mark.parametrize(
    ("whole", "said"), [("", r"three quarters|\(unclear\)"), ("2", "2 and three quarters")]
)
def test_a_stacked_fraction_is_never_dropped(assistant, whole, said):
    page = Image.new("RGB", (800, 400), "#eee")
    draw, x = ImageDraw.Draw(page), 100 + font(40).getlength(f"Give {whole}")
    draw.text((100, 200), f"Give {whole}", "#111", font(40), "ls")
    draw.text((x + 14, 183), "3", "#111", font(27), "ms")
    draw.line((x + 4, 187, x + 24, 187), "#111", 2)
    draw.text((x + 14, 212), "4", "#111", font(27), "ms")
    draw.text((x + 40, 200), "spoons each day", "#111", font(40), "ls")
    assert re.match(rf"Give ({said}) spoons each day\.", assistant.read(page).spoken)


@pytest.mark.parametrize(("gap", "said"), [(" ", "minus"), ("     ", "dash|minus")])
def test_a_sign_in_a_column_is_not_lost(assistant, gap, said):
    rows = (f"Water{' ' * 20}\u2013{gap}64.20", f"Wages{' ' * 24}310.00")
    assert re.match(rf"Water ({said}) 64\.20\. Wages 310\.00", assistant.read(typed(*rows)).spoken)


def test_english_in_one_line_with_another_script(assistant):
    result = assistant.read(typed("Осторожно / Wet floor ahead"))
    assert re.fullmatch(r"\[\?\] /? ?Wet floor ahead", result.text)
    assert result.spoken.endswith("in another script.")


def test_mirrored_words_whose_letters_are_all_symmetric(assistant):
    assert assistant.read(np.fliplr(typed("TAXI", size_px=90))).text == "TAXI"
