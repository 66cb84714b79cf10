"""A document and a question, spoilt as the reader and the speaker would spoil them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from random import Random

from assistant.findings import UNCLEAR, Cell
from assistant.language.english.drawn import labelled
from assistant.language.english.summaries import SUMMARY_QUESTIONS
from assistant.models.windows import Printed
from assistant_training.answers.documents import Entry, Paper
from assistant_training.questions.examples import Speaker

_NOT_IN_PRINT = ("looks", "looks", "way", "danger", "appliance", "health", "traits", "chat")
SHORT_ENTRIES = 10  # a longer page is often thinned, which is quicker to learn from
_CLUTTER = (UNCLEAR, UNCLEAR, "1", "X", "TM", "ii", "Search", "3:42 PM", "5 012345 678900", "e")
_MISREAD = dict(zip("loeicnrtuaIO", "1acleurfnol0", strict=True))


@dataclass(frozen=True)
class Lesson:
    question: str
    kind: str
    page: list[Printed]
    # The statements that would be right as the answer's first, its last, and its heading.
    right: tuple[set[int], set[int], set[int]]


class Teacher:
    def __init__(self, papers: list[Paper], speaker: Speaker, rng: Random) -> None:
        self._papers, self._speaker, self._rng = papers, speaker, rng
        self._pairs = [(paper, question) for paper in papers for question in paper.answers]
        self._uses = Counter(question.lower() for _, question in self._pairs)
        # What is asked of many documents is what people ask most.
        self._pairs += 3 * [
            (paper, question)
            for paper, question in self._pairs
            if self._uses[question.lower()] > 1 and question not in SUMMARY_QUESTIONS.values()
        ]

    def lesson(self) -> Lesson:
        rng = self._rng
        paper, question = rng.choice(self._pairs)
        answers, entries = paper.answers[question], paper.entries
        is_summary = question in SUMMARY_QUESTIONS.values()
        chance = 1.0 if is_summary else rng.random()
        if chance < 0.07:  # it is out of view
            answers, entries = [], [entry for entry in entries if entry not in answers] or entries
        elif chance < 0.09:
            answers, question = [], self._speaker.one(rng.choice(_NOT_IN_PRINT))
        elif chance < 0.11 and self._uses[question.lower()] == 1:
            other = rng.choice([each for each in self._papers if each.kind != paper.kind])
            paper, answers, entries = other, [], other.entries
        headings = [entry.heading for entry in answers]
        loss = rng.choice((0, 0.3, 0.5, 0.6)) if len(entries) > SHORT_ENTRIES else 0
        kept = [e for e in entries if e in answers + headings or rng.random() >= loss] or entries
        owned = self._merged(list(self._set(self._reordered(kept))))
        places = [[i for i, (_, own) in enumerate(owned) if entry in own] for entry in answers]
        heads = {i for i, (_, own) in enumerate(owned) if any(h in own for h in headings)}
        slips, renumbers = rng.choice((0, 0, 0.01, 0.05)), not re.search(r"\d", question)
        return Lesson(
            question if is_summary else self._speaker.asking(question),
            paper.kind,
            [(self._misread(text, slips, renumbers), large) for (text, large), _ in owned],
            ({p[0] for p in places}, {p[-1] for p in places}, heads - {p[0] for p in places}),
        )

    def _reordered(self, entries: list[Entry]) -> list[Entry]:
        blocks = [list(block) for _, block in groupby(entries, lambda entry: entry.block)]
        if self._rng.random() < 0.25:
            at = self._rng.randrange(len(blocks))
            blocks.insert(max(0, at + self._rng.randint(-2, 2)), blocks.pop(at))
        return [entry for block in blocks for entry in block]

    def _set(self, entries: list[Entry]) -> Iterator[tuple[Printed, list[Entry]]]:
        """One page's way with fields and tables, and with what is taken for large print."""
        rng = self._rng
        joint, has_names = rng.choice((" ", " ", ": ", ": ", "; ", "\n")), rng.random() < 0.7
        clutter, doubt = rng.choice((0, 0, 0.05, 0.2)), rng.choice((0.05, 0.3))
        for entry in entries:
            cells = entry.cells
            if len(cells) == 2 and not entry.columns:
                text = f"{cells[0].rstrip(':')}{joint}{cells[1]}"
                text = " ".join(cells) if joint == "\n" and rng.random() < 0.4 else text
            elif len(cells) > 1 and has_names:
                names = entry.columns if entry.columns not in ((), cells) else [""] * len(cells)
                text = labelled(list(map(Cell, names, cells, strict=True)))
            else:
                text = " ".join(filter(None, cells))
            words = text.split(" ")
            if len(words) > 4 and len(cells) == 1 and rng.random() < 0.06 + 0.5 * text.isupper():
                at = rng.randrange(len(words) // 2, len(words))
                text = f"{' '.join(words[:at])}\n{' '.join(words[at:])}"
            is_large = rng.random() < (1 - doubt if entry.is_large else doubt / 6)
            yield from (((part, is_large), [entry]) for part in text.split("\n") if part)
            if rng.random() < clutter:
                yield (rng.choice(_CLUTTER), rng.random() < 0.2), []

    def _merged(
        self, owned: list[tuple[Printed, list[Entry]]]
    ) -> list[tuple[Printed, list[Entry]]]:
        """Two columns are sometimes read across."""
        merged, share = owned[:1], self._rng.choice((0, 0.03, 0.12))
        for (text, is_large), own in owned[1:]:
            (before, was_large), earlier = merged[-1]
            if self._rng.random() < share and len(before + text) < 80:
                merged[-1] = (f"{before} {text}", was_large), earlier + own
            else:
                merged.append(((text, is_large), own))
        return merged

    def _misread(self, text: str, slips: float, renumbers: bool) -> str:
        """Long numbers are drawn afresh, or it would learn the documents by them."""
        rng = self._rng
        if renumbers:
            text = re.sub(r"(?<=\d\d)\d(?=\d\d|\.\d)", lambda _: str(rng.randrange(10)), text)
        words = text.split(" ")
        for index, word in enumerate(words):
            if word.isalpha() and rng.random() < slips:
                at = rng.randrange(len(word))
                wrong = word[:at] + _MISREAD.get(word[at], "") + word[at + 1 :]
                words[index] = UNCLEAR if rng.random() < 0.3 else wrong
        return " ".join(words)
