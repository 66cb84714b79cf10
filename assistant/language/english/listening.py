"""What is said about listening."""

from assistant.language.english.pronounce import printable

BUTTON = "Talk button"  # as a screen reader names it
NOTHING = "I didn't hear anything."
NOTHING_YET = "I haven't heard anything yet."
ECHO = "I heard only my own words. Press, wait for quiet, then speak."
MUTED = "The microphone gives only silence. Unmute it, or choose another."
CANCELLED = "Cancelled."
FAILED = "Something went wrong as I listened. Try again."
NO_VIEW = "I have no view now. In the picture before:"
IN_THE_LAST_PICTURE = "Not in this view. In the picture before:"


def heard(words: str) -> str:
    return f"I heard: {printable(words).rstrip('.')}{'.' * (words[-1:] not in '?!')}"


def unsure(words: str) -> str:
    return f"{heard(words)} I'm not sure what to do, so say it another way."


def confirm(label: str) -> str:
    return f"{label}? To go ahead, press Talk and say yes."


def being_fetched(size_bytes: int) -> str:
    size = f"{round(size_bytes / 1e6)} megabytes"
    return f"To listen, I must first download a model of {size}. Try again in a few minutes."


def report(words: str, action: str | None) -> str:
    if not words:
        return NOTHING
    return (
        f"{heard(words)} That means: {action}." if action else f"{heard(words)} It is no command."
    )
