"""`assistant export`."""

from argparse import Namespace
from pathlib import Path

from assistant.cli.console import Console
from assistant.config import Settings
from assistant.errors import ModelError
from assistant.models.adapted import GATE, POINTER
from assistant.models.bundle import MANIFEST
from assistant.models.catalogue import find_checkpoint
from assistant.models.files import exclusive
from assistant.models.folders import bundle_folder
from assistant.speech.voices import open_voice
from assistant_export.exporter import export
from assistant_export.provision import downloaded, provide_adapted, provide_hearing


def export_model(options: Namespace, settings: Settings, console: Console) -> None:
    model = settings.model
    checkpoint, source = find_checkpoint(model.name), Path(model.name).expanduser()
    if not checkpoint and (not source.is_dir() or (source / MANIFEST).exists()):
        raise ModelError(
            f"{bundle_folder(model)} is a bundle already. To make it again, run assistant export "
            "with --model and its checkpoint, and --out and this folder."
        )
    # An experiment gets a name of its own, and never replaces the everyday bundle.
    name = checkpoint.name if checkpoint else source.resolve().name
    name += "-float32" * options.float32 + "-plain" * options.plain_prompt
    target = (options.out or model.home / name).expanduser().resolve()
    if checkpoint:
        source = downloaded(checkpoint, console.progress)
    with exclusive(target, console.progress):
        export(
            source,
            target,
            console.progress,
            int8=not options.float32,
            tuned=not options.plain_prompt,
        )
    needs_piper = settings.speech.voice in ("piper", "gtts") and not settings.speech.piper_model
    if checkpoint:  # so that the machine can go offline now
        for adapted in (GATE, POINTER):
            provide_adapted(adapted, model.home, console.progress)
        provide_hearing(settings, console.progress)
        if needs_piper:
            open_voice("piper", settings, console.progress)
    console.say(f"The model is ready, in {target}.")
