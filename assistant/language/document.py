"""A reading as a document to keep: plain text, or HTML with real headings and tables."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from assistant.findings import Audible, PageStart, Quotation
from assistant.language.english.sentences import shown
from assistant.marks import STRUCK

TITLE_CHARACTERS = 80


def as_text(sentences: Sequence[Audible]) -> str:
    return "".join("\n".join(map(shown, block)) + "\n\n" for _, block in _blocks(sentences))[:-1]


def as_html(sentences: Sequence[Audible]) -> str:
    quotations = [each for each in sentences if isinstance(each, Quotation)]
    language = (quotations and quotations[0].language) or "en"
    title = shown((quotations or sentences)[0])[:TITLE_CHARACTERS]
    body = "\n".join(_element(kind, block, language) for kind, block in _blocks(sentences))
    return (
        f'<!doctype html>\n<html lang="{escape(language)}">\n<meta charset="utf-8">\n'
        f"<title>{escape(title)}</title>\n<main>\n{body}\n</main>\n</html>\n"
    )


def _blocks(sentences: Sequence[Audible]) -> Iterator[tuple[str, list[Audible]]]:
    """Each with its tag. Our own remarks stay, since they tell of what is missing."""
    count = 0

    def block_of(sentence: Audible) -> tuple[int, str]:
        nonlocal count
        if not isinstance(sentence, Quotation):
            count += 1
            return count, "h1" if isinstance(sentence, PageStart) else "p"
        count += sentence.starts_paragraph
        return count, "table" if sentence.cells else "h2" if sentence.role == "heading" else "p"

    return ((tag, list(block)) for (_, tag), block in groupby(sentences, block_of))


def _element(tag: str, block: list[Audible], page_language: str) -> str:
    language = block[0].language or page_language if isinstance(block[0], Quotation) else "en"
    if tag == "table":
        content = "\n".join(_row(each) for each in block if isinstance(each, Quotation))
    else:
        content = "<br>\n".join(_inline(shown(each)) for each in block)
    attribute = f' lang="{escape(language)}"' * (language != page_language)
    return f"<{tag}{attribute}>{content}</{tag}>"


def _row(row: Quotation) -> str:
    first, *others = (_inline(cell.text) for cell in row.cells)
    if row.role == "columns":
        return "<tr>{}</tr>".format("".join(f'<th scope="col">{c}</th>' for c in (first, *others)))
    return f'<tr><th scope="row">{first}</th>{"".join(f"<td>{c}</td>" for c in others)}</tr>'


def _inline(printed: str) -> str:
    return re.sub(f"{STRUCK}(.+?){STRUCK}", r"<del>\1</del>", escape(printed))
