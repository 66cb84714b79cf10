import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.narration.pronounce import pronounced


@pytest.mark.parametrize(
    ("printed", "said"),
    [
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


@given(st.text("0123456789 .,-$()+mgkl", max_size=24))
def test_no_digit_is_lost(printed):
    """Zeros may go, as in $5.00, and a month may become its name."""
    said = pronounced(printed)
    if not re.search("[A-Z]", said):
        assert not Counter(re.findall("[1-9]", printed)) - Counter(said)
