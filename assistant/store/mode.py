"""The live loop's mode, remembered between runs as one word."""

from assistant.config import MODES, Mode
from assistant.store.files import locked, state_file, write_whole

NAME = "mode.txt"


def remembered_mode() -> Mode:
    try:
        word = state_file(NAME).read_text(encoding="utf-8-sig", errors="ignore").strip().lower()
    except OSError:
        word = ""
    return next((mode for mode in MODES if mode == word), "continuous")


def remember_mode(mode: Mode) -> None:
    with locked(file := state_file(NAME)):
        write_whole(file, f"{mode}\n".encode())
