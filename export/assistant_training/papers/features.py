"""Each picture's features, computed once by the very graph that the bundle will run."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from assistant.errors import ModelError, PictureError
from assistant.models.files import sha256
from assistant.models.sessions import open_session
from assistant.progress import Progress, Report
from assistant.sources.pictures import Document
from assistant.vision.resize import resized
from assistant_training.papers.encoders import SIDE_PX


def cached_features(
    encoder: Path, pictures: list[Path], cache: Path, report: Report
) -> dict[Path, np.ndarray]:
    """[places, channels] for each. Kept by content, so a changed picture is looked at again."""
    session, found = open_session(encoder), {}
    shape = session.get_outputs()[0].shape
    file = cache / f"features-{sha256(encoder)[:16]}.sqlite"
    with _store(file) as store:
        for done, picture in enumerate(pictures, 1):
            key = sha256(picture)
            row = store.execute("SELECT bytes FROM features WHERE picture = ?", [key]).fetchone()
            if not row:
                pixels = resized(_pixels(picture), SIDE_PX, SIDE_PX)
                row = [session.run(None, {"pixels": pixels})[0].astype(np.float16).tobytes()]
                store.execute("INSERT OR REPLACE INTO features VALUES (?, ?)", [key, *row])
            found[picture] = np.frombuffer(row[0], np.float16).reshape(shape)
            report(Progress("Looking at the pictures", done / len(pictures)))
    return found


@contextmanager
def _store(file: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(file, isolation_level=None, timeout=60)) as store:
            store.execute("PRAGMA synchronous = OFF")  # a kill is still safe
            store.execute("CREATE TABLE IF NOT EXISTS features (picture PRIMARY KEY, bytes)")
            yield store
    except sqlite3.Error as error:
        raise ModelError(
            f"Cannot keep the features in {file}: {error}. Make room there, or delete that file."
        ) from error


def unopenable(pictures: list[Path], report: Report) -> dict[Path, str]:
    """The pictures that are missing or broken, and why."""
    failures = {}
    for done, picture in enumerate(pictures):
        report(Progress("Checking the pictures", done / len(pictures)))
        try:
            _pixels(picture)
        except PictureError as error:
            failures[picture] = str(error)
    return failures


def _pixels(picture: Path) -> np.ndarray:
    return Document(picture).page(needed_side_px=2 * SIDE_PX)
