"""What can be told of an answer without a model: its kind of value, and its heading."""

import re
from collections.abc import Sequence

from assistant.language.english.statements import Statement

FITS, MISFITS, IS_NAMED = 3.0, 0.1, 4.0  # factors on a statement's odds
HEADING_REACH = 4
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_SPAN = r"(?:day|week|month|year|hour|minute|morning|night|noon|evening|bedtime|daily|meal|food)"
# What a question asks for, and what such a thing looks like. The first that fits decides.
_KINDS = [
    (re.compile(asks, re.IGNORECASE), re.compile(looks, re.IGNORECASE))
    for asks, looks in (
        (
            r"phone number|number to (?:call|ring)|who do i (?:call|ring)",
            r"\d(?:[ ()-]{0,2}\d){6}|\b999|\b911",
        ),
        (r"\bthe total\W*$|\bprice\b|\bcost\b|\bowe\b", r"\d[.,]\d\d\b|[$£€₹] ?\d|\d ?[€p]\b|free"),
        (
            r"\bwhen\b|what (?:time|day|date)|\bdate\b|expir",
            rf"\d[:/.-]\d|\d ?[ap]\.?m|{_MONTH}|{_SPAN}|20\d\d",
        ),
        (r"\bdos(?:e|age)\b", r"\d ?(?:m[lg]|mcg|tab|cap|drop|puff|t[eb])|\b(?:one|two|half)\b"),
    )
]
# The day that a thing was made or sent must never pass for its last day.
_AN_END = re.compile(r"(?i)\bdue\b|\bexp|deadline|use by|best b|pay by|go(?:es)? off|in date")
_A_START = re.compile(
    r"(?i)(?:bill|invoice|statement) date|\bmf[gd]\b"
    r"|\b(?:issu|pack|dispens|fill|produc|print|mail)ed\b"
)


def heading_of(page: Sequence[Statement], index: int) -> int | None:
    """The nearest short line above it in its paragraph."""
    block = page[index].lines[0].block
    for above in range(index - 1, max(-1, index - 1 - HEADING_REACH), -1):
        if page[above].lines[-1].block != block and not (
            page[above].could_head and above == index - 1
        ):
            return None
        if page[above].could_head:
            return above
    return None


def is_named(heading: Statement, question: str) -> bool:
    stems = {word[:5] for word in re.findall(r"[a-z]{3,}", question.lower())}
    words = re.findall(r"[a-z]{3,}", heading.printed.lower())
    return bool(words) and all(word[:5] in stems for word in words)


def named_section(question: str, page: Sequence[Statement]) -> range | None:
    """A heading that the question names, and the first few statements under it."""
    for index, statement in enumerate(page):
        if statement.could_head and is_named(statement, question):
            end = index + 1
            while end < len(page) and heading_of(page, end) == index and not page[end].could_head:
                end += 1
            if end > index + 1:
                return range(index, end)
    return None


def favours(question: str, page: Sequence[Statement]) -> list[float]:
    looks = next((looks for asks, looks in _KINDS if asks.search(question)), None)
    wants_an_end, found = _AN_END.search(question), []
    for index, statement in enumerate(page):
        factor = 1.0
        if looks and not statement.could_head:  # a label may have its value next
            factor = FITS if looks.search(statement.printed) else MISFITS
        if (
            wants_an_end
            and _A_START.search(statement.printed)
            and not _AN_END.search(statement.printed)
        ):
            factor = MISFITS**2
        heading = None if statement.could_head else heading_of(page, index)
        found.append(
            factor * (IS_NAMED if heading is not None and is_named(page[heading], question) else 1)
        )
    return found
