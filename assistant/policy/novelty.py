"""What in an ambient description is news to the listener."""

import re
from dataclasses import dataclass, field
from typing import TypeVar

from assistant.narration.describing import NEW_TEXT, QUOTE_LEADS
from assistant.narration.phrases import is_content
from assistant.narration.vocabulary import word_set
from assistant.results import Result

T = TypeVar("T")
REMEMBER_S = 45.0
SAME_CAPTION_SHARE = 0.7
SAME_TEXT_SHARE = 0.7
_FILLER = word_set("""
    sitting standing laying lying sit stand lay next top front close up view it some small large
    big group couple middle side filled full holding
""")
_ALIKE = {
    word: words.split()[0]
    for words in (
        "person man woman people men women lady guy boy girl child",
        "bicycle bike",
        "sofa couch",
        "television tv screen monitor",
        "computer laptop",
        "phone cellphone smartphone",
        "cup mug",
        "road street",
        "table desk counter",
        "paper page document sheet letter",
        "cat kitten",
        "dog puppy",
    )
    for word in words.split()
}
_NEGATIONS = word_set("no not never don dont without")


@dataclass(frozen=True)
class _Text:
    words: frozenset[str]
    decisive: tuple[str, ...]  # numbers and negations, where a quote was spoken

    @classmethod
    def of(cls, text: str, quote: str) -> "_Text":
        said = re.findall(r"\d+(?:[.,:]\d+)*|[^\W\d]+", quote.lower())
        decisive = tuple(word for word in said if word[0].isdigit() or word in _NEGATIONS)
        return cls(frozenset(re.findall(r"[^\W\d]+", (quote or text).lower())), decisive)

    def is_about(self, earlier: "_Text") -> bool:
        # Every word of a short quote counts; a page is never read quite the same twice.
        needed = 1.0 if len(self.words) <= 12 else SAME_TEXT_SHARE
        return len(self.words & earlier.words) >= needed * len(self.words)


@dataclass
class Novelty:
    _captions: list[tuple[float, frozenset[str]]] = field(default_factory=list)
    _texts: list[tuple[float, _Text]] = field(default_factory=list)
    _advice: list[tuple[float, str]] = field(default_factory=list)

    def news(self, now_s: float, sentences: list[str], result: Result) -> list[str]:
        """The sentences worth saying. Nothing is remembered until `heard` is called."""
        opening, about_text = _parts(sentences, result)
        fresh = []
        if result.caption:
            gist = _gist(result.caption)
            if not any(_is_same(gist, old) for old in _recent(self._captions, now_s)):
                fresh += opening
        elif opening and opening[0] not in _recent(self._advice, now_s):
            fresh += opening
        if not result.text and not result.codes:
            return fresh + about_text if result.caption and fresh else fresh
        text = _text_of(about_text, result)
        alike = [old for old in _recent(self._texts, now_s) if text.is_about(old)]
        # Only the latest counts: a display that goes from 20 to 21 and back has changed twice.
        if alike and alike[-1].decisive == text.decisive:
            return fresh
        is_unquoted = result.text and not _quote(about_text)
        return fresh + [NEW_TEXT] * bool(is_unquoted and not fresh) + about_text

    def heard(self, now_s: float, sentences: list[str], result: Result) -> None:
        """`sentences` is all that the task gave, whether or not all of it was news."""
        opening, about_text = _parts(sentences, result)
        if result.caption:
            self._captions = _with(self._captions, now_s, _gist(result.caption))
            self._advice = [entry for entry in self._advice if now_s - entry[0] < REMEMBER_S]
        elif opening:
            self._advice = _with(self._advice, now_s, opening[0])
            self._captions = [entry for entry in self._captions if now_s - entry[0] < REMEMBER_S]
        if result.text or result.codes:
            self._texts = _with(self._texts, now_s, _text_of(about_text, result))


def _parts(sentences: list[str], result: Result) -> tuple[list[str], list[str]]:
    split = 1 if result.caption or result.problem else 0
    return sentences[:split], sentences[split:]


def _quote(sentences: list[str]) -> str:
    return next((s.partition(":")[2] for s in sentences if s.startswith(QUOTE_LEADS)), "")


def _text_of(about_text: list[str], result: Result) -> _Text:
    printed = result.text or " ".join(code.value for code in result.codes)
    return _Text.of(printed, _quote(about_text))


def _gist(caption: str) -> frozenset[str]:
    words = [
        w for w in re.findall(r"[a-z]+", caption.lower()) if is_content(w) and w not in _FILLER
    ]
    stems = (word if word in _ALIKE else word.removesuffix("s") for word in words)
    return frozenset(_ALIKE.get(stem, stem) for stem in stems)


def _is_same(gist: frozenset[str], earlier: frozenset[str]) -> bool:
    shared = len(gist & earlier)
    return shared >= SAME_CAPTION_SHARE * len(gist) or (shared >= 2 and len(gist) - shared <= 1)


def _recent(entries: list[tuple[float, T]], now_s: float) -> list[T]:
    """The last thing said stays "just said" for as long as nothing follows it."""
    return [
        item
        for index, (time_s, item) in enumerate(entries, 1)
        if now_s - time_s < REMEMBER_S or index == len(entries)
    ]


def _with(entries: list[tuple[float, T]], now_s: float, item: T) -> list[tuple[float, T]]:
    return [*(entry for entry in entries if now_s - entry[0] < REMEMBER_S), (now_s, item)]
