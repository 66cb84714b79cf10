"""The further sentences of a longer description."""

import re
from collections.abc import Sequence

from assistant.language.english.claims import vetted
from assistant.language.english.phrases import is_content

_GUESSING = re.compile(
    r"(?i)\b(?:suggest|likely|probabl|perhaps|possibl|might|may\b|could|seem|indicat|impl[yi]|overall"
    r"|atmosphere|mood|image|photo|picture|text|word|letter|writ|print|read|sa(?:ys|fe)|no\b|not\b)"
)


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
