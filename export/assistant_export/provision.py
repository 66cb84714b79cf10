"""Get a bundle onto the disk: download, export, and rebuild after an upgrade."""

from pathlib import Path

from assistant.errors import ModelError
from assistant.models.bundle import open_bundle
from assistant.models.catalogue import RECIPE, Checkpoint
from assistant.models.files import exclusive, fetch, is_intact
from assistant.models.store import download_folder
from assistant.results import Progress, Report
from assistant_export.exporter import export


def downloaded(checkpoint: Checkpoint, report: Report) -> Path:
    folder = download_folder(checkpoint)
    fetch(checkpoint.files, folder, "the caption model", report)
    return folder


def provide(checkpoint: Checkpoint, target: Path, report: Report) -> None:
    """Make the bundle if it is missing. Rebuild an outdated one if that needs no network."""
    if not target.exists():
        with exclusive(target, report):
            if not target.exists():  # another first run may have made it while we waited
                export(downloaded(checkpoint, report), target, report)
        return
    source = download_folder(checkpoint)
    if not all(is_intact(source / file.name, file.sha256) for file in checkpoint.files):
        return
    try:
        with exclusive(target, report):
            old = open_bundle(target).manifest
            if old.recipe < RECIPE:
                export(source, target, report, int8=old.precision == "int8")
    except ModelError as error:
        report(Progress(f"Keeping the older caption model. {error}"))
