import shutil
import tempfile
import textwrap
from pathlib import Path

import cv2
import jiwer
import numpy as np
import pytest
from PIL import Image

from assistant import Assistant, Settings
from assistant.config import TextSettings
from assistant.errors import ModelError
from handheld import handheld
from support import LETTER, REPLY, encoded, photo, printed, words

TWO_COLUMNS = printed(
    (330, 50, 56, "News from the village"),
    (60, 170, 28, textwrap.fill(LETTER, 36)),
    (640, 170, 28, textwrap.fill(REPLY, 36)),
    size=(1200, 760),
)
TWO_COLUMNS_TEXT = f"News from the village {LETTER} {REPLY}"
WARNING = printed((40, 200, 36, "Do not take with alcohol"), size=(520, 440))


def word_error(result, expected):
    return jiwer.wer(" ".join(words(expected)), " ".join(words(result.text)))


@pytest.mark.parametrize("degrees", [0, 12, 90, 180, 235, 270])
def test_columns_are_read_in_order_any_way_up(assistant, degrees):
    page = Image.fromarray(TWO_COLUMNS).rotate(degrees, Image.BICUBIC, True, fillcolor="white")
    assert word_error(assistant.read(page), TWO_COLUMNS_TEXT) < 0.02


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_hand_held_page(assistant, seed):
    page = np.rot90(handheld(TWO_COLUMNS, np.random.default_rng(seed)), seed)
    assert word_error(assistant.read(page), TWO_COLUMNS_TEXT) < 0.03


def test_small_print_in_a_large_photo(assistant):
    page = printed((1300, 1400, 22, textwrap.fill(REPLY, 60)), size=(4000, 3000), paper="#ddd")
    assert word_error(assistant.read(page), REPLY) < 0.03


def test_small_print_under_a_large_heading(assistant):
    body = (300, 1400, 24, textwrap.fill(REPLY, 90))
    page = printed((300, 400, 400, "Notice"), body, size=(4000, 3000))
    assert word_error(assistant.read(page), f"Notice {REPLY}") < 0.03


def test_an_item_stays_with_its_price(assistant):
    receipt = printed(
        (50, 60, 30, "Brown bread\nOrange juice\nTOTAL"), (470, 60, 30, "$1.20\n$2.35\n$3.55")
    )
    result = assistant.read(receipt)
    assert result.text.splitlines() == ["Brown bread $1.20", "Orange juice $2.35", "TOTAL $3.55"]
    assert result.spoken.endswith("Total 3 dollars and 55 cents.")


def test_a_table_of_words_is_read_by_rows(assistant):
    table = printed((50, 60, 30, "Peanuts\nMilk\nSesame\nWheat"), (430, 60, 30, "Yes\nNo\nNo\nYes"))
    assert assistant.read(table).text.splitlines() == [
        "Peanuts Yes",
        "Milk No",
        "Sesame No",
        "Wheat Yes",
    ]


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_every_page_is_read(assistant, kind):
    first, *rest = (
        Image.fromarray(printed((80, 150, 50, t))) for t in ("Chapter one", "", "The end")
    )
    result = assistant.read(encoded(first, kind, save_all=True, append_images=rest))
    assert (
        result.spoken
        == "Page 1 of 3. Chapter one. Page 2 of 3. This page is blank. Page 3 of 3. The end."
    )


@pytest.mark.parametrize("name", ["grass", "gravel", "brick", "cat"])
def test_texture_is_not_text(assistant, name):
    result = assistant.read(photo(name))
    assert (result.text, result.spoken[:14]) == ("", "No text found.")


def test_print_that_cannot_be_read_is_not_called_no_text(assistant):
    result = assistant.read(
        cv2.GaussianBlur(printed((60, 90, 28, textwrap.fill(REPLY, 36))), (0, 0), 5.5)
    )
    assert result.text == ""
    assert result.spoken.startswith("There is print that I can't read.")


def test_a_smudged_line_is_never_skipped_in_silence(assistant):
    page = printed((60, 60, 28, textwrap.fill(LETTER, 40)), size=(700, 520)).copy()
    page[168:202] = cv2.GaussianBlur(page[168:202], (0, 0), 5.5)
    assert "unclear" in assistant.read(page).spoken


@pytest.mark.parametrize(("turns", "move"), list(enumerate(["left", "down", "right", "up"])))
def test_a_cut_line_is_warned_of_first_in_the_cameras_directions(assistant, turns, move):
    result = assistant.read(np.rot90(WARNING[:, 155:], turns))
    assert result.spoken == f"Text may be cut off. Move the camera {move}. Take with alcohol."
    assert result.advice


def test_a_whole_line_gets_no_warning(assistant):
    result = assistant.read(WARNING)
    assert (result.spoken, result.advice) == ("Do not take with alcohol.", None)


def test_a_lone_number_may_be_upside_down(assistant):
    assert "or upside down" in assistant.read(printed((220, 160, 140, "806"))).spoken


def test_reading_does_not_load_the_caption_model(tmp_path):
    assert Assistant(Settings(), model=tmp_path / "absent").read(WARNING).text


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_tesseract_reads_a_page_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    tesseract = Assistant(Settings(text=TextSettings(engine="tesseract")))
    before = set(Path("/dev/shm").glob("assistant-*"))
    assert word_error(tesseract.read(TWO_COLUMNS), TWO_COLUMNS_TEXT) < 0.1
    assert len(words(tesseract.read(np.rot90(TWO_COLUMNS, 2)).text)) < 20
    assert not list(tmp_path.iterdir())
    assert set(Path("/dev/shm").glob("assistant-*")) <= before
    with pytest.raises(ModelError, match="no language called zzz"):
        Assistant(Settings(text=TextSettings("tesseract", tesseract_language="zzz"))).read(WARNING)
