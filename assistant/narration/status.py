"""What the live loop says about itself."""

import unicodedata
from collections.abc import Mapping

from assistant.results import Mode

READY = "Ready."
CAMERA_BACK = "The camera is back."
SERVER_BACK = "The server is back."
NO_PICTURE_YET = "The camera has given no picture yet."
SOUND_BACK = "Sound is on."
WAITING_FOR_SOUND = "I will keep trying."
MODEL_SLOW = "The model has stopped answering. Waiting for it."
MODEL_HUNG = "The model is still not answering. Start assistant again."
FRAME_FAILED = "I could not work on that picture."
NOTHING_SAID = "Nothing has been said yet."
AT_THE_END = "That was the end."
RESUMED = "Resumed."
MODE_NOT_SAVED = "It could not be saved for next time."
MODES: dict[Mode, str] = {
    "continuous": "Continuous mode.",
    "text": "Text only mode.",
    "on-demand": "On demand mode.",
}
_MARKS = {".": "dot", ",": "comma", "-": "dash", "/": "slash", "@": "at", "'": "apostrophe"}


def pace(words_per_minute: int) -> str:
    return f"{words_per_minute} words a minute."


def status(mode: Mode, outage: str | None, words_per_minute: int, *, hushed: bool) -> str:
    quiet = "Stopped until you resume. " * hushed
    return f"{MODES[mode]} {quiet}{outage or 'The camera works.'} {pace(words_per_minute)}"


def controls_help(controls: Mapping[str, list[str]]) -> list[str]:
    return [f"{action.capitalize()}: {', or '.join(names)}." for action, names in controls.items()]


def spelled(sentence: str) -> list[str]:
    """A word at a time. A lone A would be said as the article, so it gets a hyphen."""

    def name(character: str) -> str:
        if character.isalnum():
            return "A-" if character in "aA" else character.upper()
        return _MARKS.get(character) or unicodedata.name(character, "mark").lower()

    return [f"{', '.join(map(name, word))}." for word in sentence.removesuffix(".").split()]
