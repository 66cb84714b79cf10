"""A place for the engines that cannot work without files."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MEMORY_BACKED = "/dev/shm"
_in_use: set[str] = set()


@contextmanager
def private_folder() -> Iterator[Path]:
    """For this user alone, in memory where the system allows, and removed afterwards."""
    parent = MEMORY_BACKED if os.access(MEMORY_BACKED, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="assistant-", dir=parent) as folder:
        _in_use.add(folder)
        try:
            yield Path(folder)
        finally:
            _in_use.discard(folder)


def remove_private_folders() -> None:
    """For a program that ends without waiting for its other threads."""
    for folder in list(_in_use):
        shutil.rmtree(folder, ignore_errors=True)
