"""The print found in one picture: which way it runs, and what each strip of it says."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import cv2
import numpy as np

from assistant.findings import UNCLEAR, Box, Line
from assistant.lexicon import is_word
from assistant.marks import FRACTION_BAR, RAISED, VULGAR
from assistant.vision.crew import Crew
from assistant.vision.text import Larger
from assistant.vision.text.amounts import with_sign, with_whole_prices
from assistant.vision.text.gaps import missed_lines
from assistant.vision.text.legibility import (
    PLAINLY_PRINT_SCORE,
    SURE_LINE,
    is_plainly_print,
    legible_text,
)
from assistant.vision.text.orientation import lone_number_upside_down, reading_angle
from assistant.vision.text.recognise import HEIGHT_PX, Reading, Recogniser
from assistant.vision.text.scripts import foreign_words, is_foreign, is_latin, is_mixed
from assistant.vision.text.strips import Strip
from assistant.vision.text.structure import structured_lines

SURE_ALONE = 0.99  # for one character with no other print, which is more often a mere shape
MIRRORED_ABOVE, MAYBE_MIRRORED_ABOVE = 0.4, 0.05  # of a page
BACKWARDS_ABOVE = 0.9  # of a word on a page that is not mirrored
SHAKY_BELOW = 0.75
FOREIGN_SAMPLES = 4
FEW_STRIPS = 12
UNREAD_ASPECT = 20  # about ten words
_MOSTLY_SYMMETRIC = re.compile("[AHIMOTUVWXY]*.?[AHIMOTUVWXY]*")
_RAISED = re.compile(f"[{RAISED}]")
_FRACTION = re.compile(f"[{FRACTION_BAR}{''.join(VULGAR)}]")
_OTHER_SCRIPT = "\ufffd"  # stands for UNCLEAR until the lines are made


class Page:
    def __init__(
        self,
        recogniser: Recogniser,
        crew: Crew,
        picture: np.ndarray,
        strips: list[Strip],
        check_cancel: Callable[[], None],
    ) -> None:
        self._recogniser, self._crew = recogniser, crew
        self._picture, self._check_cancel = picture, check_cancel
        self.known: dict[Strip, str] = {}  # the text of strips that another reader has read
        self._passed_over: set[Strip] = set()  # too faint or small to be sure that each is print
        self._shaky_words: set[str] = set()
        self._readings: dict[tuple[Strip, float], Reading] = {}
        self.angle, lead = reading_angle(strips, lambda each: list(self._map(self._read, each)))
        self.strips = [strip.facing(self.angle) for strip in strips]
        self.is_legible = any(
            reading.confidence > 0.8
            and reading.evidence > 2
            and re.search(r"[^\W\d]", reading.text)
            for reading in self._readings.values()
        )
        printed = [strip for strip in self.strips if is_plainly_print(strip)]
        self.has_print = bool(printed)
        best = max((reading.evidence for reading in self._readings.values()), default=0)
        self._best_confidence = max((r.confidence for r in self._readings.values()), default=0)
        self.promise = self.is_legible, sum(strip.aspect for strip in printed) + max(0, best)
        self.quarter_turns = round(self.angle / (math.pi / 2)) % 4 if lead > 3 else 0
        samples = list(self._readings.values())
        self._mirrored = float(np.mean([reading.mirrored for reading in samples] or [0]))
        words = {word.text for reading in samples for word in reading.words if len(word.text) > 2}
        self._english_words = sum(map(is_word, words))
        # A mirror leaves many capitals as they are, as in WAY OUT, so their spelling must tell.
        self._may_be_backwards = len(strips) <= FEW_STRIPS and any(
            _MOSTLY_SYMMETRIC.fullmatch(word) and not is_word(word) for word in words
        )

    def is_mirrored(self) -> bool:
        """TOYOTA looks right either way round, so the mirror image must also read no worse."""
        least = MIRRORED_ABOVE if self._english_words else MAYBE_MIRRORED_ABOVE
        if self._mirrored < least and not self._may_be_backwards:
            return False
        strips = [replace(s, x=self._picture.shape[1] - s.x, angle=-s.angle) for s in self.strips]
        flipped = cv2.flip(self._picture, 1)
        mirror = Page(self._recogniser, self._crew, flipped, strips, self._check_cancel)
        gain = mirror._english_words - self._english_words
        is_plain = self._mirrored > max(MIRRORED_ABOVE, 2 * mirror._mirrored)
        looks_better = mirror._mirrored < max(self._mirrored, MAYBE_MIRRORED_ABOVE)
        return mirror.is_legible and looks_better and gain + is_plain > 0

    def is_foreign(self) -> bool:
        """Whether much of the largest print is in a script that we cannot read."""
        largest = sorted(self.strips, key=lambda strip: -strip.length * strip.height)
        printed = list(islice(filter(is_plainly_print, largest), FOREIGN_SAMPLES))
        return 2 * sum(is_foreign(self._read(strip)) for strip in printed) >= max(1, len(printed))

    def lines(self, larger: Larger) -> Iterator[Line]:
        if larger and any(strip.height < HEIGHT_PX for strip in self.strips):
            small, self._picture = self._picture, larger()
            factor = max(self._picture.shape) / max(small.shape)
            self.strips = [strip.enlarged(factor) for strip in self.strips]
            self.known = {strip.enlarged(factor): text for strip, text in self.known.items()}
        strips = self.strips + missed_lines(self._picture, self.strips, self.angle)
        unknown = [strip for strip in strips if strip not in self.known]
        read_all = partial(self._map, self._read)
        strips = [*with_whole_prices(self._picture, unknown, self._read, read_all), *self.known]
        texts, known = partial(self._map, self._text), frozenset(self.known)
        ordered = structured_lines(self._picture, strips, self.angle, texts, known)
        lines = map(self._annotated, ordered)
        if len(self.strips) > 2 or self.known:
            yield from lines
            if sum(strip.aspect for strip in self._passed_over) > UNREAD_ASPECT:
                yield Line(UNCLEAR, -1, Box(0, 0, UNREAD_ASPECT, 1), 1)
            return
        found = list(lines)
        if len(found) == 1 and len(found[0].text) == 1 and self._best_confidence < SURE_ALONE:
            return
        if len(found) == 1 and found[0].text.isdigit():
            longest = max(self.strips, key=lambda strip: strip.length)
            other = lone_number_upside_down(found[0].text, self._read(longest.flipped()))
            found = [replace(found[0], upside_down=other)]
        yield from found

    def _map[T](self, function: Callable[[Strip], T], strips: Iterable[Strip]) -> Iterator[T]:
        return self._crew.map(function, strips, self._check_cancel)

    def _read(self, strip: Strip, stretch: float = 1.0) -> Reading:
        if (strip, stretch) not in self._readings:
            reading = self._recogniser.read(self._picture, strip, stretch)
            self._readings[strip, stretch] = reading
        return self._readings[strip, stretch]

    def _text(self, strip: Strip) -> str:
        if strip in self.known:
            return self.known[strip]
        # A label may carry print that runs another way than the rest.
        runs_across = abs(math.cos(strip.angle - self.angle)) < 0.5
        if runs_across or (self._read(strip).confidence < 0.8 and strip.aspect > 2):
            lead = self._read(strip.flipped()).evidence - self._read(strip).evidence
            if lead > (0 if runs_across else 2) and self._read(strip.flipped()).confidence > 0.85:
                strip = strip.flipped()
        if (
            (span := self._read(strip).foreign_span)
            and is_mixed(self._read(strip))
            and self._is_credible(strip)
        ):
            before, after = (
                self._words(part) if part.aspect > 0.7 and is_latin(self._read(part)) else ""
                for part in (strip.part(0, span[0]), strip.part(span[1], 1))
            )
            return f"{before} {_OTHER_SCRIPT} {after}".strip()
        text = self._words(self._with_denominators(strip))
        if not text and strip.aspect > 4 and self._read(strip).confidence < SURE_LINE:
            self._passed_over.add(strip)
        return with_sign(self._picture, strip, text)

    def _with_denominators(self, strip: Strip) -> Strip:
        """A stacked fraction may hang out of its line, which leaves only a raised digit."""
        if not (_RAISED.search(text := self._read(strip).text)):
            return strip
        taller = replace(strip, height=strip.height * 1.5)
        has_more = len(_FRACTION.findall(self._read(taller).text)) > len(_FRACTION.findall(text))
        return taller if has_more else strip

    def _is_credible(self, strip: Strip, foreign_word_count: int = 0) -> bool:
        """As foreign. Among many Latin lines, an odd one is more often a stamp or a rule."""
        is_print = strip.score > PLAINLY_PRINT_SCORE and strip.aspect > 1.5
        is_expected = len(self.strips) <= FEW_STRIPS or foreign_word_count > 2
        return is_print and (is_expected or self.is_foreign())

    def _words(self, strip: Strip) -> str:
        wider = replace(strip, height=strip.height * 1.15, length=strip.length + strip.height * 0.2)
        reading = self._read(strip)
        self._shaky_words.update(w.text for w in reading.words if min(w.confidences) < SHAKY_BELOW)
        foreign = foreign_words(reading, self.is_foreign)
        backwards = {w for w in reading.words if w.mirrored > BACKWARDS_ABOVE and len(w.text) > 1}
        text = legible_text(strip, reading, lambda: self._read(wider, 1.4), foreign | backwards)
        if (foreign or is_foreign(reading)) and self._is_credible(strip, len(foreign)):
            return (text if foreign and text else UNCLEAR).replace(UNCLEAR, _OTHER_SCRIPT)
        return text

    def _annotated(self, line: Line) -> Line:
        return replace(
            line,
            text=line.text.replace(_OTHER_SCRIPT, UNCLEAR),
            has_other_script=_OTHER_SCRIPT in line.text,
            shaky_words=frozenset(word for word in line.text.split() if word in self._shaky_words),
        )
