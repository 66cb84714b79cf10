"""A place for the engines that cannot work without files."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MEMORY_BACKED = "/dev/shm"


@contextmanager
def private_folder() -> Iterator[Path]:
    """For this user alone, in memory where the system allows, and removed afterwards."""
    parent = MEMORY_BACKED if os.access(MEMORY_BACKED, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="assistant-", dir=parent) as folder:
        yield Path(folder)
