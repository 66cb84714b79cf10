"""Readings that the user has asked to keep."""

from datetime import datetime
from itertools import count
from pathlib import Path

import platformdirs

from assistant.errors import StoreError, reason
from assistant.store.descriptors import STANDARD_ERROR, STANDARD_OUTPUT, silenced


def save(file: Path, content: str) -> Path:
    """Never over another file: it takes the next free name. Returns the one that it took."""
    for number in count(1):
        free = file.with_stem(f"{file.stem} {number}") if number > 1 else file
        try:
            with free.open("x", encoding="utf-8") as output:
                output.write(content)
        except FileExistsError:
            continue
        except OSError as error:
            raise StoreError(f"Cannot save {free}: {reason(error)}.") from error
        return free
    raise AssertionError


def save_in_documents(content: str, suffix: str) -> Path:
    folder = platformdirs.user_documents_path()
    name = f"Reading {datetime.now():%Y-%m-%d %H.%M}{suffix}"
    return save((folder if folder.is_dir() else Path.home()) / name, content)


def copy(text: str) -> None:
    import pyperclip  # it looks for the system's own programs

    try:
        # xclip stays behind to hold the text, and would hold our pipes open too.
        with silenced(STANDARD_OUTPUT), silenced(STANDARD_ERROR):
            pyperclip.copy(text)
    except pyperclip.PyperclipException as error:
        raise StoreError(
            "Nothing could be copied. On Linux, run this on the desktop, "
            "and install xclip or wl-clipboard."
        ) from error
