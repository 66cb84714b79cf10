"""What must be heard with a statement, so that it means alone what it meant on its page."""

import re
from collections.abc import Sequence

from assistant.language.english.fields import is_left_of
from assistant.language.english.statements import Statement
from assistant.lexicon import word_count

REACH = 4  # statements, for a heading that forbids nothing
MOST_LEAD_WORDS, MOST_STUB_WORDS = 8, 3
_FORBIDS = re.compile(r"(?i)\b(?:not|don't|never|stop|avoid|only|unless|max(?:imum)?|fatal)\b")
_TAKES_BACK = re.compile(
    r"(?i)\b(?:cancell?ed|instead|changed|moved|postponed|no longer|wrong|however|unless)\b"
)
_DOSE = re.compile(
    r"(?i)\b(?:take|give|dose)\b.*(?:\d|\bone\b|\btwo\b)|\d.* (?:every|a day|daily)\b"
)

Page = Sequence[Statement]


def leads(page: Page, index: int) -> list[int]:
    """Its paragraph's heading, such as "Adults" or "If in eyes", and the nearest lead-in."""
    if page[index].lines[0].cells:  # a row has its columns' names
        return []
    earlier = [at for at in range(index) if _block(page[at]) == _block(page[index])]
    start = earlier[0] if earlier else index
    found = [at for at in earlier if page[at].printed.endswith(":")][-1:]
    if earlier and _opens(page[start]) and (forbids(page[start]) or index - start <= REACH):
        found.insert(0, start)
    elif start and page[start - 1].printed.endswith(":"):
        found.insert(0, start - 1)
    return list(dict.fromkeys(found))


def label_beside(page: Page, index: int) -> list[int]:
    """Far to its left, as whom a dose is for may be."""
    line = page[index].lines[0]
    return [at for at, s in enumerate(page) if is_left_of(s.lines[0], line) and _opens(s)][-1:]


def carried_lead(before: Page, page: Page, index: int) -> int | None:
    """On the page before, where a list of what not to do runs on over the leaf."""
    if not before or _block(page[index]) != _block(page[0]) or page[0].lines[0].role == "heading":
        return None
    start = next(at for at, each in enumerate(before) if _block(each) == _block(before[-1]))
    return start if _opens(before[start]) and forbids(before[start]) else None


def sequels(page: Page, index: int) -> list[int]:
    """What completes a stub such as "Due date", or takes the statement back."""
    own, later = page[index], range(index + 1, min(index + 3, len(page)))
    near = [at for at in later if _block(page[at]) == _block(own)]
    if near and _TAKES_BACK.search(page[near[0]].printed):
        return near[: 1 + bool(_TAKES_BACK.search(page[near[-1]].printed))]
    is_stub = len(own.printed.split()) <= MOST_STUB_WORDS and not re.search(r"\d", own.printed)
    if is_stub or own.printed.endswith(":"):
        return near[:1] or [
            at for at in later[:1] if own.could_head and page[at].printed[0].isdigit()
        ]
    return []


def rest_of_paragraph(page: Page, index: int) -> list[int]:
    """Up to the next heading. A dose with no full stop may go on in other print."""
    found: list[int] = []
    for at in range(index + 1, len(page)):
        is_unfinished = at == index + 1 and not page[index].printed.endswith(".")
        is_apart = _block(page[at]) != _block(page[index]) and not is_unfinished
        if is_apart or page[at].could_head or page[at].lines[0].cells:
            break
        found.append(at)
    return found


def is_warning_or_dose(statement: Statement) -> bool:
    return forbids(statement) or bool(_DOSE.search(statement.printed))


def forbids(statement: Statement) -> bool:
    return bool(_FORBIDS.search(statement.printed))


def _opens(statement: Statement) -> bool:
    """A heading or a lead-in, and neither a sentence nor a field."""
    text = statement.printed
    has_value = (
        re.search(r"[.,!?]$|: \S|\d ?\w?\W?$|\d[.,]\d|\d ?m[gl]\b", text) and text[-1] != ":"
    )
    is_short = 0 < word_count(text) <= MOST_LEAD_WORDS
    return is_short and not (has_value or statement.lines[0].cells)


def _block(statement: Statement) -> int:
    return statement.lines[0].block
