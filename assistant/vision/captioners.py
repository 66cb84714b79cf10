"""Open whichever kind of captioner a bundle holds."""

from assistant.config import ModelSettings
from assistant.models.bundle import Bundle, TrainedManifest
from assistant.models.sessions import Hardware
from assistant.vision.caption import Captioner
from assistant.vision.trained import TrainedCaptioner


def open_captioner(bundle: Bundle, settings: ModelSettings) -> Captioner | TrainedCaptioner:
    kind = TrainedCaptioner if isinstance(bundle.manifest, TrainedManifest) else Captioner
    return kind(bundle, Hardware.of(settings), settings.beams)
