"""A question and a page's statements as the pointer's tokens, in training and in use."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tokenizers import Tokenizer

MOST_TOKENS = 512
MOST_QUESTION_TOKENS, MOST_STATEMENT_TOKENS = 96, 120
OVERLAP_TOKENS = 48  # so that a label or a heading is seen with what follows it
START, END = 0, 2
# The model knows only English, and this is what is most asked of a foreign receipt.
_FOREIGN_TOTAL = re.compile(
    r"(?i)\b(?:summe|gesamt\w*|zu zahlen|(?<!-)betrag|[àa] pa[gy][ae]r|totale|totaal|te betalen"
    r"|summa|att betala|suma|razem|do zap[łl]aty)\b"
)

Printed = tuple[str, bool]  # a statement, and whether its print is large


class Window(NamedTuple):
    tokens: list[int]
    first: int  # the number of its first statement
    bounds: list[int]  # where each of its statements starts among the tokens, and the last ends


def windows(tokenizer: Tokenizer, question: str, page: Sequence[Printed]) -> Iterator[Window]:
    texts = [question, *(f"{' #' * is_large} {text}" for text, is_large in page)]
    encoded = tokenizer.encode_batch_fast(list(map(_plain, texts)), add_special_tokens=False)
    asked, *parts = (each.ids for each in encoded)
    line_break = tokenizer.encode("\n", add_special_tokens=False).ids
    parts = [part[:MOST_STATEMENT_TOKENS] + line_break for part in parts]
    first = 0
    while first < len(parts):
        tokens = [START, *asked[-MOST_QUESTION_TOKENS:], END, END]
        bounds = [len(tokens)]
        for part in parts[first:]:
            if len(tokens) + len(part) >= MOST_TOKENS:
                break
            tokens += part
            bounds.append(len(tokens))
        yield Window([*tokens, END], first, bounds)
        if first + len(bounds) > len(parts):
            return
        first += next(i for i, start in enumerate(bounds) if bounds[-1] - start <= OVERLAP_TOKENS)


def _plain(text: str) -> str:
    """The model knows few words in capitals. Angle brackets would make its control tokens."""
    text = _FOREIGN_TOTAL.sub(r"\g<0> (total)", text)
    text = re.sub(r"<(?=/?\w+>)", "< ", text)
    return re.sub(
        r"[^\W\d]{3,}", lambda word: word[0].title() if word[0].isupper() else word[0], text
    )
