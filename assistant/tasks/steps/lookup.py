"""Find the line of print that answers a question. It is quoted whole, or not at all."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from assistant.findings import (
    UNCLEAR,
    Conclusion,
    Finding,
    Guidance,
    Line,
    NoPrintAbout,
    Quotation,
)
from assistant.language.english.passages import run_on
from assistant.marks import TICKED, UNCLEAR_BOX
from assistant.tasks.steps.quoting import prominent_lines
from assistant.tasks.steps.reading import advice_for, as_printed, transcript_of

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_DATE = (
    rf"(?<![\d./-]){_DAY}([/.-]){_DAY}\1(?:20)?\d\d(?![\d/-])|\b20\d\d([/.-])[01]\d\2[0-3]\d\b"
    rf"|\b{_DAY}(?:st|nd|rd|th)?[ /-]?{_MONTH}[ ,/-]*\d{{2,4}}\b"
    rf"|\b{_MONTH}[ .-]+{_DAY}\b\w*[ ,-]+\d\d"
)
_MONTH_AND_YEAR = rf"{_DATE}|\b[01]?\d[/.-](?:20)?\d\d\b|{_MONTH}[ .-]*\d\d"
_AMOUNT = r"\d[.,]\d\d(?!\d)|[$£€] ?\d"
_EXPIRY = r"\bexp|use by|use before|best before|best by|sell by|valid (?:un)?ti?l|\bbbe?\b"
_TOTAL = r"total|\bdue\b|payable|to pay"
_NOT_TOTAL = (
    r"change|sub|qty|quantity|item|saving|disc|excl|before|point|tender|total:? (?:gst|tax|vat)"
)
_AFTER_TOTAL = r"\bchange\b|summary|^cash\b.*\d[.,]\d\d"
_DOSE = r"\d ?(?:mg|mcg|µg|ml|iu|units?)\b|\b(?:take|give|dose|dosage)\b.*(?:\d|one|two|half)"
_PHONE = (
    r"\b(?:tel|phone|call)\b.*\d{3}|(?:\+\d|\(\d{2,4}\)|\b0\d{1,4}[ -])[\d ()-]{7,}"
    r"|\d{3}-\d{3}-\d{4}"
)
MAX_LINES = 4
MAX_DOSE_LINES = 12


def from_print(topic: str, lines: list[Line], is_photo: bool) -> Iterator[Finding]:
    found, transcript = _lines_about(topic, lines), transcript_of(as_printed(lines))
    if found and not any(line.cut_by or UNCLEAR in line.text for line in found):
        quotation = Quotation(
            reduce(run_on, found, ""),
            upside_down=found[0].upside_down,
            language=transcript.language,
        )
        yield quotation
        yield Conclusion(quotation)
    else:
        yield NoPrintAbout(topic, is_doubtful=bool(found))
        if is_photo and (advice := advice_for(found or lines)):
            yield advice
            yield Guidance(advice)
    yield transcript


def _lines_about(topic: str, lines: Sequence[Line]) -> list[Line]:
    if topic in ("title", "name"):
        return prominent_lines(lines)
    if topic == "ticked box":  # one that is unclear may be the answer, so it is given too
        return [line for line in lines if TICKED in line.text or UNCLEAR_BOX in line.text]
    if topic == "total":
        return _total(lines)
    if topic == "expiry date":
        return _labelled(lines, _EXPIRY, _MONTH_AND_YEAR)
    if topic == "date":
        dated = [line for line in lines if _has(line, _DATE)]
        issued = [line for line in dated if not _has(line, rf"{_EXPIRY}|\bdue\b|birth")]
        return ([line for line in issued if _has(line, "date")] or issued)[:1]
    if topic == "dose":  # with the lines around it, which may say "do not" or "in 24 hours"
        blocks = {line.block for line in lines if _has(line, _DOSE)}
        found = [line for line in lines if line.block in blocks]
        return found if len(found) <= MAX_DOSE_LINES else []
    pattern = _PHONE if topic == "phone number" else _AMOUNT
    found = [line for line in lines if _has(line, pattern)]
    return found if len(found) <= MAX_LINES else []


def _has(line: Line, pattern: str) -> bool:
    return bool(re.search(pattern, line.text, re.IGNORECASE))


def _labelled(lines: Sequence[Line], label: str, value: str) -> list[Line]:
    """The first label with its value, which may stand on the next line."""
    for index, line in enumerate(lines):
        if _has(line, label):
            for end in (index + 1, index + 2):
                if any(_has(each, f"{value}|{re.escape(UNCLEAR)}") for each in lines[index:end]):
                    return list(lines[index:end])
    return []


def _total(lines: Sequence[Line]) -> list[Line]:
    """The last total before the payment, which is the one after tax and rounding."""
    found: list[Line] = []
    for line in lines:
        if found and _has(line, _AFTER_TOTAL):
            break
        has_value = _has(line, _AMOUNT) or UNCLEAR in line.text
        if _has(line, _TOTAL) and has_value and not _has(line, _NOT_TOTAL):
            found = [line]
    return found
