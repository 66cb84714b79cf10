"""Files in the user's state folder: readable by their owner alone, and whole or not there."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.config import USER_FOLDERS
from assistant.errors import StoreError, reason

LOCK_WAIT_S = 10


def state_file(name: str) -> Path:
    return USER_FOLDERS.user_state_path / name


@contextmanager
def locked(file: Path) -> Iterator[None]:
    """Hold it from reading to writing, or two programs would each undo the other's change."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.with_name(f".{file.name}.lock"), LOCK_WAIT_S, mode=0o600):
            yield
    except Timeout as error:
        raise StoreError(f"Another copy of assistant is changing {file}. Try again.") from error
    except OSError as error:
        raise StoreError(f"Cannot save {file}: {reason(error)}.") from error


def write_whole(file: Path, data: bytes) -> None:
    """Hold `locked` first."""
    descriptor, partial = tempfile.mkstemp(dir=file.parent)  # with mode 600
    try:
        with os.fdopen(descriptor, "wb") as output:
            output.write(data)
            output.flush()
            os.fsync(descriptor)
        Path(partial).replace(file)
    finally:
        Path(partial).unlink(missing_ok=True)
