import textwrap
from collections import Counter
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import drawn_forms
import forms
from assistant.findings import Cell, Quotation
from assistant.language.english.sentences import spoken
from assistant.tasks.task import Command
from handheld import handheld
from support import LETTER, printed


def verdicts(assistant, draw, judge, count):
    counts = Counter()
    for seed in range(count):
        page, *truth = draw(Random(seed), ImageFont.load_default)
        findings = assistant.findings(Command("read"), handheld(page, np.random.default_rng(seed)))
        counts.update(judge([each for each in findings if isinstance(each, Quotation)], *truth))
    return counts


@pytest.mark.parametrize(
    ("draw", "judge"),
    [
        (drawn_forms.form, forms.boxes),
        (drawn_forms.table, forms.cells),
        (drawn_forms.crossed_out, forms.strikes),
    ],
)
def test_photos_of_forms_tables_and_corrections(assistant, draw, judge):
    counts = verdicts(assistant, draw, judge, 8)
    assert counts["right"] >= 0.95 * counts.total()
    assert not counts["wrong"]


def test_plain_print_has_no_boxes_blanks_or_crossings_out(assistant):
    page = printed((50, 30, 44, "GOOD FOOD, 000"), (50, 110, 24, textwrap.fill(LETTER, 46)))
    text = assistant.read(handheld(page, np.random.default_rng(0))).text
    assert "GOOD FOOD" in text
    assert not set(text) & set("☐☑⍰~_")


def test_a_blank_is_named_and_an_underline_is_not(assistant):
    page = Image.fromarray(printed((40, 40, 32, "Your details\n\nFull name:\n\nTown: Leeds")))
    draw = ImageDraw.Draw(page)
    for line in ((40, 78, 215, 78), (205, 156, 560, 156), (135, 238, 560, 238)):
        draw.line(line, "black", 2)
    assert assistant.read(page).spoken == "Your details. Full name: blank. Town: Leeds."


def test_lone_signs_in_a_table_are_heard(assistant):
    page = printed(
        (80, 60, 34, "Test\n\nGlucose\n\nProtein\n\nBlood"), (400, 60, 34, "Result\n\n-\n\n+\n\n++")
    )
    assert assistant.read(page).spoken.endswith("Glucose; dash. Protein; plus. Blood; plus plus.")


def screen(size, paper, panels, texts):
    page = Image.new("RGB", size, paper)
    draw = ImageDraw.Draw(page)
    for corners, colour in panels:
        draw.rounded_rectangle(corners, 10, colour)
    for x, y, text, ink in texts:
        draw.text((x, y), text, ink, ImageFont.load_default(28))
    return page


def test_a_chat_keeps_its_sides_apart(assistant):
    bubbles = [(20, 60, 330, 130), (300, 160, 620, 230), (20, 260, 260, 330), (420, 360, 620, 430)]
    words = ["Are you coming?", "Yes, on the bus", "I will pay", "Thank you"]
    page = screen(
        (640, 900),
        "#dde3ea",
        [(corners, "#c5f0b0" if corners[0] > 20 else "white") for corners in bubbles],
        [(b[0] + 20, b[1] + 18, text, "black") for b, text in zip(bubbles, words, strict=True)],
    )
    assert assistant.read(page).spoken == (
        "On the left: Are you coming? On the right: Yes, on the bus. On the left: I will pay. "
        "On the right: Thank you."
    )


def test_a_dialog_comes_before_the_desktop(assistant):
    page = screen(
        (1280, 720),
        "#205080",
        [((380, 240, 900, 480), "#f4f4f4"), ((740, 400, 870, 455), "#ccc")],
        [
            (30, 30, "Documents", "white"),
            (410, 270, "The disk is full.", "black"),
            (762, 412, "Cancel", "black"),
            (30, 660, "Search", "white"),
        ],
    )
    assert (
        assistant.read(page).spoken
        == "A dialog: The disk is full. Cancel. Behind it: Documents. Search."
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("☑ Milk ☐ Nuts", "Ticked: Milk. Not ticked: Nuts."),
        ("Smoker? Yes ☐ No ☑", "Smoker? Yes, not ticked. No, ticked."),
        ("Smoker? ☐ Yes ☑ No", "Smoker? Not ticked: Yes. Ticked: No."),
        ("Mr Mrs ☑ Miss", "Mr Mrs, a ticked box, Miss."),
        ("Yes ☑ No ☐\n☑ Email", "Yes, ticked. No, not ticked. Ticked: Email."),
        ("⍰ I agree", "Box with an unclear mark: I agree."),
        ("Now ~~£9~~ £5", "Now, crossed out: 9 pounds; then 5 pounds."),
        ("My child ___ may go.", "My child, blank, may go."),
    ],
)
def test_the_words_for_drawn_marks(text, said):
    assert spoken(Quotation(text, "passage")) == said


def test_an_empty_cell_with_no_name_is_said():
    cells = tuple(Cell("", text) for text in ("Park", "", "7:05"))
    assert spoken(Quotation("", "passage", role="row", cells=cells)) == "Park; blank; 7:05."


def ruled_table(rows, heights):
    page, top = Image.new("RGB", (900, 600), "white"), 40
    draw = ImageDraw.Draw(page)
    for index, (row, height) in enumerate(zip(rows, heights, strict=True)):
        for column, text in enumerate(row):
            left, is_head = 30 + 280 * column, not index and text in ("Medicine", "Dose", "Notes")
            draw.rectangle(
                (left, top, left + 280, top + height), "#bbb" if is_head else None, "black"
            )
            place = left + 14, top + height / 2
            draw.multiline_text(place, text, "black", ImageFont.load_default(26), "lm")
        top += height
    return page


def test_a_cell_that_wraps_keeps_its_do_not(assistant):
    rows = [
        ("Medicine", "Dose", "Notes"),
        ("Blue tablet", "10 mg", "Do not\ntake daily"),
        ("White tablet", "5 mg", "With food"),
        ("Syrup", "15 ml", "Never on an\nempty stomach"),
    ]
    said = assistant.read(ruled_table(rows, (56, 90, 56, 90))).spoken
    assert "Blue tablet; Dose: 10 milligrams; Notes: Do not take daily. White" in said
    assert said.endswith("Notes: Never on an empty stomach.")


def test_a_first_row_of_data_names_no_columns(assistant):
    rows = [
        ("Monday", "Closed", "Closed"),
        ("Tuesday", "9:00", "14:00"),
        ("Friday", "9:30", "Closed"),
    ]
    assert assistant.read(ruled_table(rows, (60,) * 3)).spoken == (
        "Monday; Closed; Closed. Tuesday; 9:00; 14:00. Friday; 9:30; Closed."
    )


def test_asking_which_box_is_ticked_keeps_each_with_its_label(assistant):
    page = Image.fromarray(
        printed((40, 60, 30, "Smoker?  Yes         No\n\nDriver?    Yes         No"))
    )
    draw = ImageDraw.Draw(page)
    for x, y, is_ticked in ((232, 66, True), (336, 66, False), (232, 146, False), (336, 146, True)):
        draw.rectangle((x, y, x + 26, y + 26), None, "black", 2)
        if is_ticked:
            draw.line((x + 5, y + 13, x + 11, y + 21, x + 23, y + 4), "navy", 3)
    assert assistant.ask(page, "Which boxes are ticked?").spoken == (
        "It says: Smoker? Yes, ticked. No, not ticked. Driver? Yes, not ticked. No, ticked."
    )


def test_repeated_names_take_their_groups_and_a_row_of_words_takes_none(assistant):
    columns = ("Medicine", "Dose", "Max", "Dose", "Max")
    rows = [
        columns,
        ("Syrup", "10", "40", "5", "15"),
        ("Drops", "2", "8", "1", "3"),
        ("Cream", "6", "12", "4", "9"),
    ]
    items = [
        (40 + 190 * x, 120 + 60 * y, 30, text)
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    ]
    page = printed(
        (310, 60, 30, "Adult"),
        (690, 60, 30, "Child"),
        *items,
        (40, 360, 30, "Spray"),
        (420, 360, 30, "Do not use"),
        size=(1000, 480),
    )
    said = assistant.read(page).spoken
    assert "Syrup; Adult Dose: 10; Adult Max: 40; Child Dose: 5; Child Max: 15." in said
    assert said.endswith("Spray; Do not use.")
