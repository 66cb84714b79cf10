"""What the voice is really given, against number words that are made here."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.language.english.quotations import as_sentence
from assistant.speech.script import MAX_PIECE_CHARACTERS, pieces

ONES = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
)
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
FRACTIONS = {"¼": "one quarter", "½": "one half", "¾": "three quarters", "⅝": "five eighths"}
# Stress, spacing and these vowels and flaps vary with a word's neighbours, not with its meaning.
ACCENT = str.maketrans(
    "\u027e\u1d7b\u026a\u0250o", "t\u0259\u0259\u0259\u0254", "\u02c8\u02cc\u02d0\u02b2\u0279 "
)


def in_words(number):
    if number < 20:
        return ONES[number]
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred"), (10, None)):
        if number >= size:
            count, rest = divmod(number, size)
            head = f"{in_words(count)} {name}" if name else TENS[count - 2]
            link = " and " if name and rest < 100 else " "
            return f"{head}{link}{in_words(rest)}" if rest else head
    raise AssertionError


@pytest.fixture(scope="module")
def sound(piper):
    def phonemes(text):
        said = [part for piece in pieces(text) for part in piper._voice.phonemize(piece)]
        return "".join(map("".join, said)).translate(ACCENT)

    return phonemes


def without_pauses(phonemes):
    """And with "and" as it sounds inside a number, since it has several forms."""
    return re.sub("[a\u0259]nd?", "\u0259n", re.sub("[.,:;]", "", phonemes))


# Ungrouped, eSpeak says 1990 as nineteen hundred ninety: right, but not what in_words says.
wholes = st.integers(2, 999) | st.integers(2000, 999_999_999)
minuses = st.sampled_from("-\u2212\u2013")


@st.composite
def doses(draw):
    whole, decimals = draw(st.just(0) | wholes), draw(st.text("0123456789", max_size=3))
    styles = [",.", ".,", " ,"] if 0 < len(decimals) < 3 else [",."]
    group, point = draw(st.sampled_from(styles + [".,"] * (whole == 0)))
    printed = f"{whole:,}".replace(",", group) + (point + decimals if decimals else "")
    words = in_words(whole) + " point" * bool(decimals)
    words += "".join(f" {ONES[int(digit)]}" for digit in decimals)
    return printed + draw(st.sampled_from(["mg", " mg"])), f"{words} milligrams"


@st.composite
def prices(draw):
    whole, cents, minus = draw(wholes), draw(st.integers(2, 99)), draw(st.just("") | minuses)
    small = draw(st.sampled_from([f".{cents:02}", f"{cents:02}".translate(RAISED)]))
    forms = ["{minus}${size}", "${minus}{size}"] + ["${size}{minus}"] * (small[0] == ".")
    printed = draw(st.sampled_from(forms)).format(minus=minus, size=f"{whole:,}{small}")
    return printed, f"{'minus ' * bool(minus)}{in_words(whole)} dollars and {in_words(cents)} cents"


@st.composite
def temperatures(draw):
    degrees = draw(st.integers(2, 999))
    return f"{draw(minuses)}{degrees}°C", f"minus {in_words(degrees)} degrees Celsius"


@st.composite
def mixed_numbers(draw):
    whole, fraction = draw(st.integers(1, 999)), draw(st.sampled_from(list(FRACTIONS)))
    printed = f"{whole}{draw(st.sampled_from(['', ' ', '-']))}{fraction} cups"
    return printed, f"{in_words(whole)} and {FRACTIONS[fraction]} cups"


@st.composite
def ranges(draw):
    low = draw(st.integers(1, 500))
    high = low + draw(st.integers(1, 499))
    link = draw(st.sampled_from(["{}", " {} ", " {}", "{} "])).format(draw(minuses))
    return f"{low}{link}{high} ml", f"{in_words(low)} to {in_words(high)} millilitres"


@settings(max_examples=400)
@given(
    doses() | prices() | temperatures() | mixed_numbers() | ranges(),
    st.sampled_from(["{}", "Use {} now", "Total: {}", "Total:{}.", "Use {}, then stop"]),
)
def test_no_sign_point_or_digit_is_lost_or_added(sound, number, context):
    printed, words = number
    expected = sound(context.replace(":{", ": {").format(words))
    assert without_pauses(sound(as_sentence(context.format(printed)))) == without_pauses(expected)


@settings(max_examples=400)
@given(st.from_regex(r"[1-9][0-9]{0,3}([-.,/:^|_*·'+ ][0-9]{1,4}){0,2}", fullmatch=True), st.data())
def test_a_number_never_sounds_like_itself_with_a_digit_or_mark_missing(sound, printed, data):
    index = data.draw(st.integers(0, len(printed) - 1))
    other = printed[:index] + printed[index + 1 :]
    is_grouping = re.match(r"[,' .]\d{3}(?!\d)", printed[index:]) and printed[index] != "."
    is_in_phone_number = printed[index] in "- " and sum(map(str.isdigit, printed)) >= 7
    if not (is_grouping or is_in_phone_number):
        assert sound(as_sentence(printed)) != sound(as_sentence(other))


def test_different_numbers_never_sound_alike(sound):
    runs, marks = ["1", "2", "20", "05", "100"], ["", *".,/:^|_*·' -"]
    printed = {
        f"{sign}{a}{mark}{b}" for sign in ("", "-") for a in runs for mark in marks for b in runs
    }
    heard = {}
    for text in sorted(printed):
        heard.setdefault(sound(as_sentence(text)), set()).add(text)
    # A thousands separator is all that may go unheard.
    meanings = [{re.sub(r"[,'](?=\d{3}$)", "", text) for text in texts} for texts in heard.values()]
    assert [texts for texts in meanings if len(texts) > 1] == []


@pytest.mark.parametrize(
    ("printed", "words"),
    [
        (
            "3.14159265358979323846",
            "three point " + " ".join(ONES[int(d)] for d in "14159265358979323846"),
        ),
        ("1,20,000", "one hundred and twenty thousand"),
        ("12:05:07", "twelve zero five and seven seconds"),
        ("Type II diabetes", "type two diabetes"),
    ],
)
def test_awkward_numbers_arrive_whole(sound, printed, words):
    assert without_pauses(sound(as_sentence(printed))) == without_pauses(sound(words))


def test_a_drip_is_not_a_roman_numeral(sound):
    assert sound("four") not in sound(as_sentence("IV drip"))


@given(st.integers(MAX_PIECE_CHARACTERS - 40, MAX_PIECE_CHARACTERS))
def test_an_amount_stays_in_one_piece(length):
    found = pieces(as_sentence(f"{('word ' * 40)[:length]} -$4.99 and so on to the end"))
    assert any("minus 4 dollars and 99 cents" in piece for piece in found)
