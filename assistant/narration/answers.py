"""The words of answers, longer descriptions, colours and light."""

import re
from collections.abc import Sequence

from assistant.narration.claims import vetted
from assistant.narration.phrases import is_content
from assistant.results import Light

CANNOT_TELL = "I can't tell."
NO_MORE_DETAIL = "I can't make out more than that."
CAPTIONS_ONLY = "This small model gives only captions. For more, use the default model."
NO_COLOUR = "The light is too poor to tell the colour."
_COUNTS = ("none", "one", "two", "three", "four", "five", "six")
_GUESSING = re.compile(
    r"(?i)\b(?:suggest|likely|probabl|perhaps|possibl|might|may\b|could|seem|indicat|impl[yi]|overall"
    r"|atmosphere|mood|image|photo|picture|text|word|letter|writ|print|read|sa(?:ys|fe)|no\b|not\b)"
)
_LEVELS = (
    (12, "Dark"),
    (55, "Dim"),
    (150, "Moderate light"),
    (215, "Bright"),
    (256, "Very bright"),
)
_SIDES = {"left": "on the left", "right": "on the right", "top": "above", "bottom": "below"}


def presence_question(thing: str) -> str:
    return f"{'Are' if thing.startswith('any ') else 'Is'} there {thing} in the image?"


def not_seen(thing: str) -> str:
    return f"I don't see {thing}."


def seen(thing: str) -> str:
    return f"Yes, I see {re.sub('^any ', '', thing)}."


def no_print_about(topic: str, *, is_doubtful: bool) -> str:
    if is_doubtful:
        return f"I can't read the {topic} with certainty."
    return f"I can't pick out the {topic}. Use Read to hear all the text."


def short_answer(written: str) -> str | None:
    """Under the caption's rules, but for a small count."""
    text = written.strip().rstrip(".")
    if text.isdecimal():
        return f"{_COUNTS[int(text)].capitalize()}." if int(text) < len(_COUNTS) else "Several."
    if text.lower() in ("on", "off", "inside", "down", "up"):
        return f"{text.capitalize()}."
    return vetted(f"{text}.")


def further_sentence(written: str, said: Sequence[str]) -> str | None:
    """A sentence of a longer description, if it is all plain fact and adds something."""
    text = re.sub(r"(?i),? (?:in|of) (?:the|this) (?:image|picture|photo)\b", "", written)
    sentence = vetted(text)
    if not sentence or _GUESSING.search(sentence):
        return None
    # One that lost its end was about something that may not be said.
    if sentence.lower().split()[-1] != text.lower().split()[-1]:
        return None
    words = {word for word in re.findall(r"[a-z]+", sentence.lower()) if is_content(word)}
    return sentence if len(words - set(re.findall(r"[a-z]+", " ".join(said).lower()))) > 1 else None


def colour_sentence(names: Sequence[str]) -> str:
    return f"{' and '.join(names).capitalize()}."


def light_sentence(light: Light) -> str:
    level = next(name for below, name in _LEVELS if light.level < below)
    return f"{level}, brightest {_SIDES[light.side]}." if light.side else f"{level}."
