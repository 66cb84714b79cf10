"""The words of answers."""

import re

from assistant.narration.claims import vetted

CANNOT_TELL = "I can't tell."
CAPTIONS_ONLY = "This small model gives only captions. For more, use the default model."
_COUNTS = ("none", "one", "two", "three", "four", "five", "six")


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
