import math

from hypothesis import given
from hypothesis import strategies as st

from assistant.findings import Box, Line
from assistant.language.english.sentences import shown, spoken
from assistant.tasks.steps.quoting import text_in_view
from assistant.tasks.steps.reading import read_through
from assistant.vision.text.layout import lines_in_order
from assistant.vision.text.legibility import legible_text
from assistant.vision.text.recognise import Reading, Word
from assistant.vision.text.strips import Strip


def lines(*texts):
    return [Line(text, 0, Box(0, 30 * i, 300, 30 * i + 25), 25) for i, text in enumerate(texts)]


def test_hyphens_are_joined_and_sentences_found():
    found = read_through(lines("Dr. Lee will ex-", "plain the well-", "known plan. Then we", "eat"))
    assert list(map(spoken, found)) == ["Dr. Lee will explain the well-known plan.", "Then we eat."]


def test_the_first_sentence_comes_before_the_rest_is_read():
    waiting = iter(lines("It is late. We", "must go", "home now."))
    assert spoken(next(read_through(waiting))) == "It is late."
    assert len(list(waiting)) == 2


def test_print_is_kept_as_printed_beside_its_spoken_form():
    (found,) = read_through(lines("Take 12g, £4.50"))
    assert (shown(found), spoken(found)) == (
        "Take 12g, £4.50",
        "Take 12 grams, 4 pounds and 50 pence.",
    )


def test_a_bare_number_is_not_offered_as_a_label():
    assert shown(next(text_in_view(lines("088")))) == "Some print reads: 088"


def test_a_doubtful_number_stands_only_if_a_second_reading_agrees():
    def reading(number):
        return Reading((Word("Dose", (1,) * 4), Word(number, (0.8,) * len(number))))

    strip = Strip(0, 0, 200, 30)
    assert legible_text(strip, reading("0.5"), lambda: reading("0.5")) == "Dose 0.5"
    assert legible_text(strip, reading("0.5"), lambda: reading("05")) == "Dose [?]"


_STRIPS = st.builds(
    Strip, st.integers(0, 900), st.integers(0, 900), st.integers(10, 500), st.integers(8, 60),
    st.sampled_from([0, 0.03, -0.1, math.pi / 2]),
)  # fmt: skip


@given(st.lists(_STRIPS, max_size=25, unique=True), st.sampled_from([0, 0.05]))
def test_layout_gives_every_strip_exactly_once(strips, angle):
    names = {strip: f"{'word' * (i % 2)}{i}" for i, strip in enumerate(strips)}
    found = lines_in_order(strips, angle, (900, 900), lambda each: map(names.get, each))
    assert sorted(word for line in found for word in line.text.split()) == sorted(names.values())
