"""The training questions, and the ways that people bend them.

Each INTENT.txt holds one model-labelled question a line. "{a|b|}" stands for a, b or nothing.
THING, GARMENT and HUE stand for any plain thing, piece of clothing and colour, so that the gate
learns what is asked about a thing, and not only which things tend to be asked about.
"""

import random
import re
import string
from importlib.resources import files
from itertools import product
from math import sqrt

from assistant.language.english.intents import DECLINED, INTENTS
from assistant.language.english.things import COLOURS, names_in

Examples = dict[str, list[list[str]]]  # for each intent, the wordings of each line
Example = tuple[str, tuple[str, ...]]  # a text, and the intents that would be right

REAL_SHARE = 0.25
_HARMLESS = tuple(intent for intent in INTENTS if intent not in DECLINED)

_ASKING = (
    *("can you tell me", "could you please tell me", "tell me", "I need to know", "do you know"),
    *("I was wondering", "I'd like to know", "can you see", "please check", "let me know"),
    *("would you mind telling me", "I can't tell", "I'm not sure", "have a look and see"),
    *("I'm trying to find out", "my wife wants to know", "just say", "any idea"),
)
_INVERTED = re.compile(
    r"(is|are|am|can|should|has|have|will|did) "
    r"((?:the|my|any) \w+|this|that|it|these|there|i|he|she|they) (.+)",
    re.IGNORECASE,
)
_TAGS = (", right", ", yes", ", yeah", " or not", " I hope", ", isn't it", ", is it", ", no", "")
_JOINS = (" and ", " so ", " um ", " oh and ", " because ")
_STAND_INS = {
    "THING": names_in("others", "clothes", "animals"),
    "GARMENT": names_in("clothes"),
    "HUE": sorted(COLOURS) + ["red", "green"] * 6,  # which are otherwise mostly a signal's
}
_SLANG = {"you": "u", "are": "r", "please": "pls", "okay": "ok", "to": "2", "what": "wat"}
_SYLLABLES = [c + v for c in "bdfgklmnprstvwz" for v in ("a", "e", "i", "o", "u", "or", "ax", "un")]


def load_examples() -> Examples:
    return {
        intent: [
            wordings(line)
            for line in (files(__package__) / f"{intent}.txt").read_text("utf-8").splitlines()
        ]
        for intent in INTENTS
    }


def wordings(line: str) -> list[str]:
    choices = [piece.split("|") for piece in re.split(r"[{}]", line)]
    return [" ".join("".join(each).split()).replace(" ?", "?") for each in product(*choices)]


def filled(wording: str, rng: random.Random) -> str:
    return re.sub("|".join(_STAND_INS), lambda name: rng.choice(_STAND_INS[name[0]]), wording)


class Speaker:
    """Says the questions as people do: amid other talk, indirectly, and with slips."""

    def __init__(self, examples: Examples, harmless: list[str], rng: random.Random) -> None:
        self._examples, self._harmless, self._rng = examples, harmless, rng
        self._weights = {i: [sqrt(len(line)) for line in lines] for i, lines in examples.items()}
        # Few kinds are harmless, but they are most of what is asked.
        self._shares = [sum(self._weights[i]) * (1 if i in DECLINED else 1.2) for i in INTENTS]

    def example(self) -> Example:
        rng = self._rng
        if self._harmless and rng.random() < REAL_SHARE:
            return self._typed(rng.choice(self._harmless)), _HARMLESS
        intent = rng.choices(INTENTS, self._shares)[0]
        if intent == "unclear":
            return self._typed(self._gibberish() if rng.random() < 0.2 else self.one(intent)), (
                intent,
            )
        parts = [self.one(intent)]
        if intent != "chat" and rng.random() < 0.3:
            parts = [self._indirect(parts[0])]
        # A hazard outweighs whatever else is asked with it.
        company = ["chat"] * 4 + (
            ["looks", "print", "describe", "which"] if intent in DECLINED else [intent]
        )
        for _ in range(rng.choices(range(4), (11, 5, 3, 1))[0]):
            # Real talk goes with hazards too, or its style alone would pass for harmless.
            is_real = self._harmless and intent in DECLINED and rng.random() < 0.35
            other = rng.choice(self._harmless) if is_real else self.one(rng.choice(company))
            parts.insert(rng.randint(0, len(parts)), other)
        text = " ".join(p if p.endswith("?") else p + rng.choice(".,") for p in parts)
        if rng.random() < 0.1:  # dictated in one breath
            text = rng.choice(_JOINS).join(part.rstrip("?") for part in parts)
        return self._typed(text.rstrip(",")), (intent,)

    def asking(self, question: str) -> str:
        """The same question, perhaps amid other talk."""
        rng = self._rng
        parts = [self._indirect(question) if rng.random() < 0.12 else question]
        if rng.random() < 0.15:
            parts.insert(rng.randint(0, 1), self.one("chat"))
        return self._typed(" ".join(parts)) if rng.random() < 0.4 else " ".join(parts)

    def one(self, intent: str) -> str:
        rng = self._rng
        text = rng.choice(rng.choices(self._examples[intent], self._weights[intent])[0])
        return filled(text, rng)

    def _indirect(self, question: str) -> str:
        rng = self._rng
        if found := _INVERTED.fullmatch(question.rstrip("?")):
            statement = f"{found[2]} {found[1].lower()} {found[3]}"
            if rng.random() < 0.25:
                return f"{statement}{rng.choice(_TAGS)}?"
            return f"{rng.choice(_ASKING)} {rng.choice(('if', 'whether'))} {statement}"
        return f"{rng.choice(_ASKING)} {question}"

    def _typed(self, text: str) -> str:
        rng = self._rng
        if rng.random() < 0.4:
            text = re.sub(r"[?.,']", "", text)
        words = text.lower().split()  # the model knows no capitals
        if rng.random() < 0.05:
            words = [_SLANG.get(word, word) for word in words]
        if rng.random() < 0.08:
            words = [w for w in words if w not in ("the", "a", "is", "are")] or words
        for _ in range(rng.choices(range(3), (16, 3, 1))[0]):
            index = rng.choices(range(len(words)), [len(word) for word in words])[0]
            words[index] = self._misspelt(words[index])
        return " ".join(words)

    def _misspelt(self, word: str) -> str:
        if len(word) < 3:
            return word
        at = self._rng.randrange(1, len(word) - 1)
        start, letter, end = word[:at], word[at], word[at + 1 :]
        other = self._rng.choice(string.ascii_lowercase)
        return start + self._rng.choice(
            (end, letter * 2 + end, other + end, end[0] + letter + end[1:])
        )

    def _gibberish(self) -> str:
        rng = self._rng
        pieces = rng.choice((_SYLLABLES, list(string.ascii_lowercase)))
        return " ".join(
            "".join(rng.choices(pieces, k=rng.randint(2, 5))) for _ in range(rng.randint(1, 5))
        )
