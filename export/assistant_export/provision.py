"""Get a bundle onto the disk: download, export, and rebuild after an upgrade."""

from pathlib import Path

from assistant.errors import ModelError
from assistant.models.bundle import Bundle, open_bundle
from assistant.models.catalogue import RECIPE, SENTENCE_MODEL, Checkpoint
from assistant.models.files import exclusive, fetch, is_intact
from assistant.models.folders import download_folder
from assistant.models.gate import GateManifest, current_gate
from assistant.progress import Progress, Report
from assistant_export.exporter import export
from assistant_export.gate_export import export_gate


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


def downloaded_sentence_model(report: Report) -> Path:
    folder = download_folder(SENTENCE_MODEL)
    fetch(SENTENCE_MODEL.files, folder, "the question model", report)
    return folder


def provide_gate(target: Path, report: Report) -> Bundle[GateManifest]:
    """Make it anew if it is missing, damaged or of another release."""
    with exclusive(target, report):
        if not current_gate(target):  # another first run may have made it while we waited
            export_gate(downloaded_sentence_model(report), target)
        if not (bundle := current_gate(target)):
            raise ModelError(f"The question model in {target} is damaged. Check the disk.")
    return bundle
