"""Get a bundle onto the disk: download, export, and rebuild after an upgrade."""

from pathlib import Path

from assistant.config import Settings
from assistant.errors import ModelError
from assistant.models.adapted import GATE, Adapted, AdaptedManifest, current
from assistant.models.bundle import Bundle, open_bundle
from assistant.models.catalogue import RECIPE, WHISPERS, Checkpoint
from assistant.models.files import exclusive, fetch, is_intact
from assistant.models.folders import download_folder, hearing_folder
from assistant.models.hearing import HearingManifest, current_hearing
from assistant.progress import Progress, Report
from assistant_export.adapted_export import export_adapted
from assistant_export.exporter import export
from assistant_export.hearing_export import export_hearing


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


def downloaded_text_model(model: Adapted, report: Report) -> Path:
    folder = download_folder(model.checkpoint)
    fetch(model.checkpoint.files, folder, model.title, report)
    return folder


def provide_adapted(model: Adapted, home: Path, report: Report) -> Bundle[AdaptedManifest]:
    """Make it anew if it is missing, damaged or of another release."""
    with exclusive(target := model.folder(home), report):
        if not current(model, target):  # another first run may have made it while we waited
            checkpoint, sentences = (downloaded_text_model(each, report) for each in (model, GATE))
            export_adapted(model, checkpoint, sentences, target)
        if not (bundle := current(model, target)):
            raise ModelError(f"The model in {target} is damaged. Check the disk.")
    return bundle


def downloaded_whisper(checkpoint: Checkpoint, report: Report) -> Path:
    folder = download_folder(checkpoint)
    fetch(checkpoint.files, folder, "the hearing model", report)
    return folder


def provide_hearing(settings: Settings, report: Report) -> Bundle[HearingManifest]:
    """Make it anew if it is missing or damaged."""
    checkpoint = WHISPERS[settings.hearing.whisper]
    with exclusive(target := hearing_folder(settings), report):
        if not current_hearing(target):
            whisper = downloaded_whisper(checkpoint, report)
            export_hearing(checkpoint, whisper, downloaded_text_model(GATE, report), target)
        if not (bundle := current_hearing(target)):
            raise ModelError(f"The model in {target} is damaged. Check the disk.")
    return bundle
