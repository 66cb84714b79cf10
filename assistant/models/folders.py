"""Where a model's name leads on disk."""

from pathlib import Path

from assistant.config import USER_FOLDERS, ModelSettings, Settings, suggestion
from assistant.errors import ModelError
from assistant.models.bundle import MANIFEST, VISION, Bundle, SmolManifest
from assistant.models.catalogue import CHECKPOINTS, PIPER_VOICE, RECIPE, Checkpoint, find_checkpoint


def bundle_folder(settings: ModelSettings) -> Path:
    """A known model's folder, which may not exist yet, or a bundle that the user named."""
    if checkpoint := find_checkpoint(settings.name):
        return settings.home / checkpoint.name
    named = Path(settings.name).expanduser()
    for folder in (named, settings.home / named):
        if (folder / MANIFEST).exists() or (folder / VISION).exists():
            return folder
    if named.is_dir():
        raise ModelError(
            f"The folder {named} holds no exported model. If it is a checkpoint, first run: "
            f"assistant export --model {named}"
        )
    advice = suggestion(settings.name, (checkpoint.name for checkpoint in CHECKPOINTS))
    raise ModelError(f"There is no model or folder called {settings.name}. {advice}")


def is_outdated(bundle: Bundle) -> bool:
    return isinstance(bundle.manifest, SmolManifest) and bundle.manifest.recipe < RECIPE


def download_folder(checkpoint: Checkpoint) -> Path:
    """Kept after the export, so that a later release can rebuild the bundle offline."""
    return USER_FOLDERS.user_cache_path / checkpoint.name


def hearing_folder(settings: Settings) -> Path:
    return settings.model.home / f"hearing-{settings.hearing.whisper}"


def voice_file(settings: ModelSettings) -> Path:
    return settings.home / "piper-voice" / PIPER_VOICE[0].name
