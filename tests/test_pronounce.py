import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language.english.pronounce import pronounced


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("Ring 1-800-FLOWERS", "Ring 1, 8 0 0, flowers"),
        ("2, 28 ml", "2 comma 28 millilitres"),
        ("£4.05", "4 pounds and 5 pence"),
        ("$1,200.00", "1,200 dollars"),
        ("3,50 €", "3 euros and 50 cents"),
        ("-$2.50", "minus 2 dollars and 50 cents"),
        ("$5 million", "5 million dollars"),
        ("0.5 mg", "0.5 milligrams"),
        (".5mg", "0.5 milligrams"),
        ("50µg", "50 micrograms"),
        ("250mg/5ml", "250 milligrams per 5 millilitres"),
        ("Take 1/2 tablet", "Take one half tablet"),
        ("1½ cups", "1 and one half cups"),
        ("Take 1-2 tablets", "Take 1 to 2 tablets"),
        ("500-1000 mg", "500 to 1000 milligrams"),
        ("25/12/2018", "25 December 2018"),
        ("03/04/2025", "03, 04, 2025"),
        ("2027-01-09", "9 January 2027"),
        ("EXP 08/2027", "EXP August 2027"),
        ("(555) 010-4477", "5 5 5, 0 1 0, 4 4 7 7"),
        ("+44 20 7946 0958", "plus 4 4, 2 0, 7 9 4 6, 0 9 5 8"),
        ("FIRE EXIT BY THE ATM", "fire exit by the ATM"),
        ("Total........5", "Total 5"),
        ("red\x1b[31m", "red [31m"),
    ],
)
def test_said_as_a_person_would(printed, said):
    assert pronounced(printed) == said


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("Take ¼ tablet", "Take one quarter tablet"),
        ("1¾", "1 and three quarters"),
        ("2 ⅝ inch", "2 and five eighths inch"),
        ("2 5\u204416", "2 and five sixteenths"),
        ("3\u204432", "3 over 32"),
        ("1¹\u2044₂", "1 and one half"),
        ("3/8 inch", "three eighths inch"),
        ('3/8"', "three eighths inch"),
        ("1 1/2", "1 and one half"),
        ("1-1/2", "1 and one half"),
        ("1/2", "1 slash 2"),
        ("120/80", "120 slash 80"),
        ("2/3 tablets", "2 slash 3 tablets"),
        ("5/325 mg", "5 slash 325 milligrams"),
        ("Day 1 ½ tablet", "Day 1, one half tablet"),
    ],
)
def test_fractions(printed, said):
    assert pronounced(printed) == said


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("$4⁹⁹", "4 dollars and 99 cents"),
        ("$4.⁹⁹", "4 dollars and 99 cents"),
        ("$4 ⁹⁹", "4 dollars and 99 cents"),
        ("£1¹⁹", "1 pound and 19 pence"),
        ("3²⁵ €", "3 euros and 25 cents"),
        ("4⁹⁹", "4, then a small 99"),
        ("10⁹⁹", "10, then a small 99"),
        ("$25¹ for members", "25 dollars, note 1, for members"),
        ("12,450²", "12,450, raised 2"),
        ("members¹.", "members, note 1."),
        ("members.¹ Next", "members. note 1, Next"),
        ("10⁵ per gram", "10 to the power 5 per gram"),
        ("10⁻³", "10 to the power minus 3"),
        ("5 m²", "5 square metres"),
        ("per cm³", "per cm cubed"),
    ],
)
def test_raised_digits(printed, said):
    assert pronounced(printed) == said


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("-£86.40", "minus 86 pounds and 40 pence"),
        ("£-86.40", "minus 86 pounds and 40 pence"),
        ("- £86.40", "minus 86 pounds and 40 pence"),
        ("Balance: - £86", "Balance: minus 86 pounds"),
        ("134.60-", "minus 134.60"),
        ("20.00 -134.60", "20.00, minus 134.60"),
        ("Temp:-12°C", "Temp: minus 12 degrees Celsius"),
        ("(-3)", "(minus 3)"),
        ("-.5", "minus 0.5"),
        ("Coffee - £2", "Coffee dash 2 pounds"),
        ("- 2 eggs", "dash 2 eggs"),
        ("A-12", "A-12"),
        ("10-year", "10-year"),
        ("5,-", "5"),
        ("12/-", "12"),
        ("±0.5", "plus or minus 0.5"),
        ("≥ 18", "at least 18"),
        ("(86.40)", "86.40 in brackets"),
        ("5^2", "5 caret 2"),
        ("1e-5", "1e dash 5"),
        ("50p", "50 pence"),
        ("1080p", "1080p"),
    ],
)
def test_signs(printed, said):
    assert pronounced(printed) == said


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("0,125 mg", "0.125 milligrams"),
        ("2,5 ml", "2.5 millilitres"),
        ("1.250,50 €", "1,250 euros and 50 cents"),
        ("1 250,50", "1,250.50"),
        ("1,250 mg", "1,250 milligrams"),
        ("1,250 mg in 2,5 ml", "1 comma 250 milligrams in 2.5 millilitres"),
        ("1.250 €", "1 dot 250 euros"),
        ("1,2,3", "1 comma 2 comma 3"),
        ("1,20,000", "120,000"),
        ("10 000", "10,000"),
        ("2 500 mg", "2, 500 milligrams"),
        ("1,000 200", "1,000, then 200"),
        ("1:50", "1 colon 50"),
        ("12:05:07", "12:05 and 7 seconds"),
        ("٣ mg", "3 milligrams"),
    ],
)
def test_separators(printed, said):
    assert pronounced(printed) == said


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("1 - 2 tablets", "1 to 2 tablets"),
        ("1 -2", "1 to 2"),
        ("4\u20136 hours", "4 to 6 hours"),
        ("½-1 tablet", "one half to 1 tablet"),
        ("$5-$10", "5 dollars to 10 dollars"),
        ("$5-10 million", "5 to 10 million dollars"),
        ("9:00-17:00", "9:00 to 17:00"),
        ("9.00 -17.00", "9.00 dash 17.00"),
        ("2,5-5 ml", "2.5 to 5 millilitres"),
        ("-5 - 10°C", "minus 5 to 10 degrees Celsius"),
        ("10%-20%", "10% to 20%"),
        ("250-1250 mg", "250 to 1250 milligrams"),
        ("won 2-3", "won 2 dash 3"),
        ("1-0-1", "1 dash 0 dash 1"),
        ("Day 1 - 2 tablets", "Day 1 dash 2 tablets"),
    ],
)
def test_ranges(printed, said):
    assert pronounced(printed) == said


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("Type II diabetes", "Type 2 diabetes"),
        ("Stage IV", "Stage 4"),
        ("Stage II-III", "Stage 2 to 3"),
        ("Henry VIII", "Henry 8"),
        ("Part I", "Part 1"),
        ("the part I like", "the part I like"),
        ("Give IV fluids", "Give I V fluids"),
        ("size XL", "size XL"),
        ("Chest X-ray", "Chest X-ray"),
        ("Vitamin D", "Vitamin D"),
    ],
)
def test_roman_numerals(printed, said):
    assert pronounced(printed) == said


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("take [?] daily", "take (unclear) daily"),
        ("$[?]", "(unclear) dollars"),
        ("[?].50", "(unclear) dot 50"),
        ("[?]-2", "(unclear) dash 2"),
        ("1[?] mg", "1 (unclear) milligrams"),
    ],
)
def test_unclear_print(printed, said):
    assert pronounced(printed) == said


@given(st.text("0123456789 .,-$()+mgkl", max_size=24))
def test_no_digit_is_lost(printed):
    """Zeros may go, as in $5.00, and a month may become its name."""
    said = pronounced(printed)
    if not re.search("[A-Z]", said):
        assert not Counter(re.findall("[1-9]", printed)) - Counter(said)


@given(st.text(max_size=40) | st.text("015 .,:/-+$€£%()[?]²⁹⁻₂½\u2044mgIVX'\"", max_size=16))
def test_any_text_gives_one_printable_line(printed):
    assert pronounced(printed).isprintable()
