"""Which command some words are: one of its sayings, or else a sentence that means the same."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from assistant.language.english.passages import awaits_more
from assistant.language.english.vocabulary import word_set

SLOT = "..."  # ends a saying whose command takes the words that follow
# Cosines, set with benchmarks/sayings.py.
SURE_ABOVE, DOUBT_ABOVE, SAME_ABOVE = 0.66, 0.6, 0.9
LEAD_OVER_QUESTIONS, LEAD_OVER_COMMANDS = 0.05, 0.02
LEAST_ALIKE_WORDS = 2  # a lone word is too like its opposite

_COURTESY = re.compile(
    r"\b(?:please|kindly|thanks|thank you|cheers|(?:can|could|would|will) you|for me|hi|hello|hey"
    r"|ok|okay|um|uh|erm|er|oh|just|sorry|i (?:want|need|would like) you to)\b"
)
_SPELLINGS = {"color": "colour", "colors": "colour", "colours": "colour", "whats": "what is"}
_SPELLINGS |= {"id": "i would", "im": "i am", "thats": "that is", "bar code": "barcode"}
# They point, soften or join, and never change which command is meant.
_SLIGHT = word_set("a an bit it little me my now out that the these this thing to up")
_NEGATIONS = word_set("dont not never no cant didnt wont stop")
_YES = word_set("yes yeah yep sure confirm ok okay ahead do")
_NO = word_set("no nope dont cancel")
_ASKING = word_set("is are does was which where who when")
_LEANING = word_set("a an is are was does do my your what how when where um uh in on at about")


@dataclass(frozen=True)
class Meant[C]:
    command: C | None  # None if it is near to one, but not near enough
    words: str = ""  # what filled the slot


class Phrasebook[C]:
    def __init__(
        self,
        sayings: Mapping[str, C],
        meaning_of: Callable[[str], np.ndarray],
        questions: np.ndarray,
    ) -> None:
        """`questions` holds the meanings of many, which a command must be nearer than."""
        self._meaning_of = meaning_of
        self._whole = {plain_words(s): c for s, c in sayings.items() if not s.endswith(SLOT)}
        self._openings = {plain_words(s): c for s, c in sayings.items() if s.endswith(SLOT)}
        self._by_key = {_key(saying): command for saying, command in self._whole.items()}
        self._meanings = np.array([meaning_of(saying) for saying in self._whole])
        self._questions = questions[(questions @ self._meanings.T).max(1) < SAME_ABOVE]

    def meant(self, heard: str) -> Meant[C] | None:
        """None for anything else, which is a question."""
        # "Stop, stop!" and "Sorry, too fast. Slow down." each give one command.
        parts = [self._exactly(part) for part in re.split(r"[,.!?]", heard) if _key(part)]
        if exact := self._exactly(heard) or (
            parts and parts.count(parts[0]) == len(parts) and parts[0]
        ):
            return exact
        plain = plain_words(heard)
        if not plain:  # only a greeting or thanks, which Whisper also makes of a breath
            return Meant(None)
        if len(plain.split()) < LEAST_ALIKE_WORDS:
            return None
        meaning = self._meaning_of(plain)
        likeness, asking = (
            np.einsum("sw,w->s", m, meaning) for m in (self._meanings, self._questions)
        )
        ranked = [(likeness[i], *each) for i, each in enumerate(self._whole.items())]
        ranked.sort(key=lambda each: -each[0])
        cosine, saying, command = ranked[0]
        rival = next((each[0] for each in ranked if each[2] != command), 0)
        is_turned = _NEGATIONS & set(plain.split()) != _NEGATIONS & set(saying.split())
        if plain.split()[0] in _ASKING and saying.split()[0] not in _ASKING:
            return None
        if cosine < max(DOUBT_ABOVE, asking.max() + LEAD_OVER_QUESTIONS):
            return None
        # A sentence is near a lone word merely by having it, as "I left my copy at work" does.
        is_loose = len(saying.split()) == 1 and len(_key(plain)) > 2
        # And opposites are near each other, so it must not name another command outright.
        others = set(plain.split()) - set(saying.split())
        is_loose |= any(self._by_key.get((word,), command) != command for word in others)
        is_sure = (
            not is_loose
            and cosine > SURE_ABOVE
            and cosine - rival > LEAD_OVER_COMMANDS
            and not is_turned
        )
        return Meant(command if is_sure else None)

    def _exactly(self, text: str) -> Meant[C] | None:
        if (key := _key(text)) in self._by_key:
            return Meant(self._by_key[key])
        plain = plain_words(text)
        for opening, command in self._openings.items():
            if plain.startswith(f"{opening} "):
                return Meant(command, plain.removeprefix(f"{opening} "))
        return None


def yes_or_no(heard: str) -> bool | None:
    words = set(_words(heard)) - {"please", "thanks", "thank", "you", "go", "it"}
    return False if words & _NO else True if words and words <= _YES else None


def seems_unfinished(heard: str) -> bool:
    """Its speaker is likely to be thinking of the next word."""
    words = _words(heard)
    is_open = heard.endswith(("...", ",", "-")) or not plain_words(heard)
    return is_open or awaits_more(" ".join(words)) or (words[-1] in _LEANING and heard[-1] != "?")


def is_echo(heard: str, own_sentences: Sequence[str]) -> bool:
    """Three words in a row are too many for chance, and a screen reader names a button so."""
    words = " ".join(_words(heard))
    is_long = len(words.split()) >= 3 or words.endswith(" button")
    return is_long and any(words in " ".join(_words(own)) for own in own_sentences)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['\u2019]", "", text.lower()))


def plain_words(text: str) -> str:
    plain = " ".join(_words(text))
    for spelling, usual in _SPELLINGS.items():
        plain = re.sub(rf"\b{spelling}\b", usual, plain)
    return " ".join(_COURTESY.sub(" ", plain).split())


def _key(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for word in plain_words(text).split() if word not in _SLIGHT))
