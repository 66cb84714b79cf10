"""The mode, remembered between runs. Nothing that was seen or said is kept."""

from pathlib import Path

from assistant.config import USER_FOLDERS
from assistant.results import MODES, Mode


def _file() -> Path:
    return USER_FOLDERS.user_state_path / "mode.txt"


def remembered_mode() -> Mode:
    try:
        word = _file().read_text(encoding="utf-8", errors="ignore").strip()
    except OSError:
        word = ""
    return next((mode for mode in MODES if mode == word), "continuous")


def remember_mode(mode: Mode) -> bool:
    """False on a read-only disk."""
    try:
        _file().parent.mkdir(parents=True, exist_ok=True)
        _file().write_text(f"{mode}\n", encoding="utf-8")
    except OSError:
        return False
    return True
