"""What in an ambient description is news to the listener."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from assistant.findings import (
    Audible,
    Caption,
    CodeRead,
    CodesInView,
    Finding,
    MoreToRead,
    Note,
    PrintedView,
    Problem,
    Quotation,
    Silent,
    Transcript,
    Unusable,
    codes_in,
    first,
)
from assistant.language.english.gist import decisive_words, gist_of

REMEMBER_S = 45.0
GLANCE_BACK_S = 10.0  # a scene that comes back later is said again, or the other would stand
SAME_CAPTION_SHARE = 0.7
SAME_TEXT_SHARE = 0.7
SHORT_TEXT_WORDS = 12
_Opening = Caption | PrintedView | Unusable


@dataclass(frozen=True)
class _Text:
    words: frozenset[str]
    decisive: tuple[str, ...]  # of what was quoted
    is_whole: bool  # all of it was read out, so any extract has been heard

    @classmethod
    def of(cls, findings: Sequence[Finding]) -> _Text | None:
        transcript, quotation = first(Transcript, findings), first(Quotation, findings)
        printed = (transcript and transcript.text) or " ".join(c.value for c in codes_in(findings))
        if not printed:
            return None
        is_whole = bool(quotation and quotation.kind == "passage")
        quoted = printed if is_whole else quotation.printed if quotation else ""
        words = frozenset(re.findall(r"[^\W\d]+", (quoted or printed).lower()))
        return cls(words, decisive_words(quoted), is_whole)

    def is_about(self, earlier: _Text) -> bool:
        # Every word of a short quote counts; a page is never read quite the same twice.
        needed = 1.0 if len(self.words) <= SHORT_TEXT_WORDS else SAME_TEXT_SHARE
        return len(self.words & earlier.words) >= needed * len(self.words)

    def adds_nothing_to(self, earlier: _Text) -> bool:
        is_extract = earlier.is_whole and len(earlier.words) > SHORT_TEXT_WORDS
        return self.decisive == earlier.decisive or (
            is_extract and set(self.decisive) <= set(earlier.decisive)
        )


@dataclass
class Novelty:
    _scenes: list[tuple[float, frozenset[str]]] = field(default_factory=list)
    _texts: list[tuple[float, _Text]] = field(default_factory=list)
    _problems: list[tuple[float, Problem]] = field(default_factory=list)

    def news(self, now_s: float, findings: Sequence[Finding]) -> list[Audible]:
        """What is worth saying. Nothing is remembered until `heard` is called."""
        audible = [each for each in findings if not isinstance(each, Silent)]
        fresh: list[Audible] = [
            each for each in audible if isinstance(each, _Opening) and self._is_new(now_s, each)
        ]
        about_text = [each for each in audible if not isinstance(each, _Opening)]
        if not (text := _Text.of(findings)):
            return fresh + about_text if fresh and not first(Unusable, fresh) else fresh
        alike = [old for old in _recent(self._texts, now_s) if text.is_about(old)]
        # Only the latest counts: a display that goes from 20 to 21 and back has changed twice.
        if alike and text.adds_nothing_to(alike[-1]):
            return fresh
        if fresh or first(Quotation, about_text) or first(CodesInView, about_text):
            return fresh + about_text
        return [Note("new text"), *about_text] if first(MoreToRead, about_text) else []

    def heard(self, now_s: float, said: Sequence[Audible], findings: Sequence[Finding]) -> None:
        """`said` is the part of a task's findings that the listener has really heard."""
        match next((each for each in said if isinstance(each, _Opening)), None):
            case Unusable(problem):
                self._problems = [*_lately(self._problems, now_s), (now_s, problem)]
                self._scenes = _lately(self._scenes, now_s)
            case Caption() | PrintedView() as scene:
                self._scenes = [*_lately(self._scenes, now_s), (now_s, _gist(scene))]
                self._problems = _lately(self._problems, now_s)
        is_told = any(isinstance(e, Quotation | MoreToRead | CodesInView | CodeRead) for e in said)
        if is_told and (text := _Text.of(findings)):
            self._texts = [*_lately(self._texts, now_s), (now_s, text)]

    def is_a_return(self, findings: Sequence[Finding]) -> bool:
        """To a scene that is no news, from another that has been heard of since."""
        scene = first(Caption, findings) or first(PrintedView, findings)
        return bool(scene and self._scenes and not _is_same(_gist(scene), self._scenes[-1][1]))

    def _is_new(self, now_s: float, opening: _Opening) -> bool:
        if isinstance(opening, Unusable):
            return opening.problem not in _recent(self._problems, now_s)
        return not any(
            _is_same(_gist(opening), old) for old in _recent(self._scenes, now_s, GLANCE_BACK_S)
        )


def _gist(scene: Caption | PrintedView) -> frozenset[str]:
    return gist_of(scene.text) if isinstance(scene, Caption) else frozenset({f"<{scene.view}>"})


def _is_same(gist: frozenset[str], earlier: frozenset[str]) -> bool:
    shared = len(gist & earlier)
    return shared >= SAME_CAPTION_SHARE * len(gist) or (shared >= 2 and len(gist) - shared <= 1)


def _recent[T](
    entries: list[tuple[float, T]], now_s: float, within_s: float = REMEMBER_S
) -> list[T]:
    """The last thing said stays "just said" for as long as nothing follows it."""
    return [
        item
        for index, (time_s, item) in enumerate(entries, 1)
        if now_s - time_s < within_s or index == len(entries)
    ]


def _lately[T](entries: list[tuple[float, T]], now_s: float) -> list[tuple[float, T]]:
    return [entry for entry in entries if now_s - entry[0] < REMEMBER_S]
