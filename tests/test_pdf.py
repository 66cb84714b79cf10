import io

import pytest
from PIL import Image
from reportlab.lib.pagesizes import A0, A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from support import photo, printed


def pdf(*pages, size=A4):
    """Each page is drawn by a function, or is a list of lines."""
    file = io.BytesIO()
    canvas = Canvas(file, size, pageCompression=0)
    for page in pages:
        page(canvas) if callable(page) else write(canvas, page, top=size[1] - 90)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def write(canvas, lines, top=750):
    for index, line in enumerate(lines):
        canvas.drawString(70, top - 16 * index, line)


def picture(canvas, array, bottom):
    height, width = array.shape[:2]
    canvas.drawImage(ImageReader(Image.fromarray(array)), 60, bottom, width / 2, height / 2)


@pytest.mark.parametrize("size", [A4, A0, (595, 6000), (300, 200)])
def test_the_text_layer_is_read_exactly_at_any_size(assistant, size):
    lines = ["Reference Il1O0 is on the form.", "Take 1¾ tablets, at £12,450.05 each."]
    assert assistant.read(pdf(lines, size=size)).text == "\n".join(lines)


def test_a_byte_order_mark_and_a_turned_page(assistant):
    def sideways(canvas):
        canvas.setPageRotation(90)
        canvas.rotate(90)
        canvas.drawString(70, -100, "Reference Il1O0 is on the form.")

    assert assistant.read(b"\xef\xbb\xbf" + pdf(sideways)).text == "Reference Il1O0 is on the form."


def test_a_footnote_mark_does_not_join_its_number(assistant):
    def page(canvas):
        text = canvas.beginText(70, 750)
        for size, rise, words in ((12, 0, "The fee is $340"), (7, 5, "1"), (12, 0, " each year.")):
            text.setFont("Helvetica", size)
            text.setRise(rise)
            text.textOut(words)
        canvas.drawText(text)

    assert assistant.read(pdf(page)).spoken == "The fee is 340 dollars, note 1, each year."


def test_text_that_cannot_be_seen_is_not_read(assistant):
    def page(canvas):
        write(canvas, ["Pay the clinic today.", "Covered account", "Pay 500 now."])
        canvas.rect(60, 730, 200, 14, stroke=0, fill=1)
        canvas.setFillColor("white")
        canvas.rect(60, 714, 200, 15, stroke=0, fill=1)
        canvas.drawString(70, 600, "White on white")
        canvas.setFillColor("black")
        canvas.drawString(70, 718, "Pay 120 now.")

    assert assistant.read(pdf(page)).text.split() == [
        "Pay",
        "the",
        "clinic",
        "today.",
        "[?]",
        "Pay",
        "120",
        "now.",
    ]


def test_a_blacked_out_word_keeps_its_place_and_a_watermark_comes_first(assistant):
    def page(canvas):
        write(canvas, ["You must not stop taking the tablets.", "Ask at the desk for more."])
        canvas.rect(121, 746, 18, 14, stroke=0, fill=1)
        canvas.setFont("Helvetica", 70)
        canvas.setFillColor("pink")
        canvas.rotate(40)
        canvas.drawString(300, 150, "CANCELLED")

    assert assistant.read(pdf(page)).spoken.startswith(
        "Written across the page: Cancelled. You must (unclear) stop taking the tablets."
    )


def test_a_scanners_guesses_give_way_to_what_is_drawn(assistant):
    def page(canvas):
        picture(canvas, printed((20, 30, 40, "Take 15 ml daily"), size=(640, 120)), 700)
        canvas.drawString(70, 725, "Take 75 ml daily", mode=3)

    assert assistant.read(pdf(page)).text == "Take 15 ml daily"


def test_a_font_that_lies_about_its_digits_is_read_by_eye(assistant):
    from pathlib import Path

    import reportlab
    from reportlab.pdfbase import pdfmetrics, ttfonts

    file = Path(reportlab.__file__).with_name("fonts") / "Vera.ttf"
    pdfmetrics.registerFont(ttfonts.TTFont("Vera", file))

    def page(canvas):
        canvas.setFont("Vera", 12)
        write(canvas, ["Please pay 150 pounds by Friday."])

    honest = pdf(page)
    lying = honest.replace(b"<31> <0031>", b"<31> <0039>")
    assert lying != honest
    assert assistant.read(lying).text == "Please pay 150 pounds by Friday."


def test_a_picture_of_words_is_read_in_its_place(assistant):
    def page(canvas):
        write(canvas, ["Before the picture."])
        picture(canvas, printed((20, 30, 40, "Closed on Monday"), size=(640, 120)), 600)
        write(canvas, ["After the picture."], top=500)

    assert (
        assistant.read(pdf(page)).spoken
        == "Before the picture. Closed on Monday. After the picture."
    )


def test_a_forms_fields_and_notes(assistant):
    def page(canvas):
        for y, name, value in ((740, "Name:", "Il1 Jones"), (700, "Town:", "")):
            canvas.drawString(70, y + 5, name)
            canvas.acroForm.textfield(value, name=name, x=115, y=y, width=150, height=20)
        for y, label, is_checked in ((660, "Large print", True), (630, "Braille", False)):
            canvas.acroForm.checkbox(is_checked, name=label, x=70, y=y, size=13)
            canvas.drawString(92, y + 2, label)
        canvas.textAnnotation("Bring your card.", (400, 700, 420, 720))

    assert assistant.read(pdf(page)).spoken == (
        "Name: Il1 Jones. Town: blank. Ticked: Large print. Not ticked: Braille. "
        "A note says: Bring your card."
    )


def test_a_table_keeps_its_columns(assistant):
    def page(canvas):
        rows = [("Day", "Paid out", "Paid in"), ("Monday", "12.00", ""), ("Friday", "", "75.00")]
        for index, row in enumerate(rows):
            for x, text in zip((70, 170, 270), row, strict=True):
                canvas.drawString(x, 750 - 20 * index, text)

    assert assistant.read(pdf(page)).spoken.endswith(
        "Monday; Paid out: 12.00. Friday; Paid in: 75.00."
    )


def test_describe_and_ask_consider_every_page(assistant):
    file = pdf([], ["Your water bill"], ["Total 88.20"], lambda c: picture(c, photo("cat"), 400))
    described = assistant.describe(file).spoken
    assert described.startswith("Page 2 of 4.")
    assert described.endswith("It says: Your water bill. 2 more pages.")
    assert assistant.ask(file, "What is the total?").spoken == "Page 3 of 4. It says: Total 88.20."


@pytest.mark.parametrize("task", ["describe", "read", "scan"])
def test_a_file_gets_no_advice_about_a_camera(assistant, task):
    result = getattr(assistant, task)(pdf([]))
    assert result.spoken == ("No code found." if task == "scan" else "This page is blank.")
    assert result.advice is None
