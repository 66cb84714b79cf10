"""Secrets on disk, readable by their owner alone."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from assistant.config import USER_FOLDERS
from assistant.errors import AssistantError, reason

FORMAT_VERSION = 1


def private_file(name: str) -> Path:
    return USER_FOLDERS.user_state_path / name


def write_private(file: Path, data: bytes) -> None:
    """Whole or not at all."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as partial:  # mode 600
            partial.write(data)
            partial.flush()
            os.fsync(partial.fileno())
        Path(partial.name).replace(file)
    except OSError as error:
        raise AssistantError(f"Cannot save {file}: {reason(error)}.") from error


def save_record(file: Path, fields: dict[str, Any]) -> None:
    write_private(file, json.dumps(fields | {"format_version": FORMAT_VERSION}).encode())


def load_record(file: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    try:
        return dict(json.loads(file.read_bytes()))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, TypeError) as error:
        raise AssistantError(f"{file} cannot be read. Delete it, and pair again.") from error
