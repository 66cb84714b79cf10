"""The made-up documents that the pointer learns from. All are model-written and model-labelled.

In documents/*.txt, each line is a statement, and a blank line ends a block. These marks begin one:

    = bill          a new document, and its kind
    # text          large print
    ^ text          a heading that the rest of its block needs for its meaning
    @ a | b | c     the names of a table's columns; any other line with " | " is a row or a field
    ? one / two     questions that the line above answers
    ?from           it names the sender; ?title says what the thing is, and ?about its subject
    ! one / two     questions that nothing in the document answers
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.resources import files

from assistant.language.english.summaries import SUMMARY_QUESTIONS


@dataclass(frozen=True, eq=False)
class Entry:
    cells: tuple[str, ...]  # one, unless it is a field or a row
    block: int
    is_large: bool
    heading: Entry | None
    columns: tuple[str, ...]  # of the table that it is in, or that it names


@dataclass
class Paper:
    kind: str
    entries: list[Entry] = field(default_factory=list)
    answers: dict[str, list[Entry]] = field(default_factory=lambda: defaultdict(list))


def load_papers() -> list[Paper]:
    sources = sorted((files(__package__) / "documents").iterdir(), key=lambda file: file.name)
    return [paper for file in sources for paper in papers_in(file.read_text("utf-8"))]


def papers_in(text: str) -> Iterator[Paper]:
    for source in f"\n{text}".split("\n= ")[1:]:
        kind, *lines = source.splitlines()
        paper, block = Paper(kind.strip()), 0
        heading: Entry | None = None
        columns: tuple[str, ...] = ()
        for line in map(str.rstrip, lines):
            mark, rest = (line[0], line[2:]) if line[:2] in ("# ", "^ ", "@ ") else ("", line)
            if not line:
                block, heading, columns = block + 1, None, ()
            elif line[0] in "?!":
                tagged = SUMMARY_QUESTIONS.get(line[1:])
                for question in [tagged] if tagged else line[1:].strip().split(" / "):
                    paper.answers[question] += paper.entries[-1:] if line[0] == "?" else []
            else:
                cells = tuple(cell.strip() for cell in rest.split("|"))
                columns = cells if mark == "@" else columns
                own_columns = columns if len(columns) == len(cells) else ()
                under = None if mark == "^" else heading
                paper.entries.append(Entry(cells, block, mark == "#", under, own_columns))
                heading = paper.entries[-1] if mark == "^" else heading
        yield paper
