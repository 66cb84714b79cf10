"""Files that must arrive whole: checksums, downloads, and folders that appear all at once."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.errors import ModelError, reason
from assistant.progress import Progress, Report

HUB = "https://huggingface.co"
DOWNLOAD_TIMEOUT_S = 60


@dataclass(frozen=True)
class HubFile:
    repository: str
    path: str
    size_bytes: int
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_intact(path: Path, checksum: str) -> bool:
    return path.is_file() and sha256(path) == checksum


def checksums(folder: Path) -> dict[str, str]:
    return {path.name: sha256(path) for path in sorted(folder.iterdir())}


def refuse_to_replace_other_files(target: Path, ours: set[str]) -> None:
    clutter = {".DS_Store", "Thumbs.db", "desktop.ini"}  # left by file managers
    if target.is_file() or {path.name for path in target.glob("*")} - ours - clutter:
        raise ModelError(f"{target} holds other files, which would be replaced. Name a new folder.")


@contextmanager
def exclusive(target: Path, report: Report) -> Iterator[None]:
    """Be the only process that writes `target`. The system frees the lock after a kill."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(target.with_name(f".{target.name}.lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            report(Progress("Another copy of assistant is preparing the models. Waiting for it."))
            lock.acquire()
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        raise ModelError(
            f"Could not write to {target.parent}: {reason(error)}. "
            "Make room there, or choose another folder, and try again."
        ) from error


@contextmanager
def whole_folder(target: Path) -> Iterator[Path]:
    """Yield a folder that replaces `target` once the block ends well. Hold `exclusive` first."""
    partial, old = (target.with_name(f".{target.name}.{end}") for end in ("partial", "old"))
    for leftover in (partial, old):
        shutil.rmtree(leftover, ignore_errors=True)
    partial.mkdir()
    try:
        yield partial
        for path in partial.iterdir():  # or a power cut could keep the name and lose the bytes
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        if target.exists():
            target.rename(old)
        partial.rename(target)
    finally:
        for leftover in (partial, old):
            shutil.rmtree(leftover, ignore_errors=True)


def fetch(files: tuple[HubFile, ...], folder: Path, what: str, report: Report) -> None:
    """Make `folder` hold these files, downloading those that are missing or damaged."""
    with exclusive(folder, report):
        folder.mkdir(exist_ok=True)
        missing = [file for file in files if not is_intact(folder / file.name, file.sha256)]
        if not missing:
            return
        total_bytes, done_bytes = sum(file.size_bytes for file in missing), 0
        megabytes = max(1, round(total_bytes / 1e6))
        report(Progress(f"Downloading {what}, {megabytes} megabytes. This is needed only once."))

        def advance(size_bytes: int) -> None:
            nonlocal done_bytes
            done_bytes += size_bytes
            report(Progress("Downloading", done_bytes / total_bytes))

        for file in missing:
            _download(file, folder / file.name, what, advance)


def _download(file: HubFile, target: Path, what: str, advance: Callable[[int], None]) -> None:
    import requests  # slow to import, and needed once

    url = f"{os.environ.get('HF_ENDPOINT', HUB)}/{file.repository}/resolve/main/{file.path}"
    partial = target.with_name(f".{target.name}.partial")
    try:
        with (
            requests.get(url, stream=True, timeout=DOWNLOAD_TIMEOUT_S) as response,
            partial.open("wb") as output,
        ):
            response.raise_for_status()
            for chunk in response.iter_content(1 << 20):
                advance(output.write(chunk))
        if not is_intact(partial, file.sha256):
            raise ModelError(
                f"The download of {what} is not the file that was expected, so it was thrown away. "
                "If this network asks you to sign in, do that, then try again."
            )
        partial.replace(target)
    except requests.RequestException as error:
        raise ModelError(
            f"Could not download {what}. Check the internet connection, then try again."
        ) from error
    finally:
        partial.unlink(missing_ok=True)
