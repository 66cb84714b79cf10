"""`assistant doctor`: try each part for real, and say how to mend it. It downloads nothing."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from assistant.cli.console import CLOUD_NOTICE, Console
from assistant.config import VOICES, Settings, settings_file
from assistant.engine.assistant import Assistant
from assistant.errors import AssistantError, CameraError, ModelError, SoundError, SpeechError
from assistant.language.english.grammar import counted
from assistant.language.english.listening import MUTED
from assistant.language.english.questions import understood
from assistant.models.adapted import GATE, POINTER, Adapted, AdaptedManifest, current
from assistant.models.bundle import Bundle, open_bundle
from assistant.models.folders import bundle_folder, hearing_folder, is_outdated
from assistant.models.gate import Gate
from assistant.models.hearing import current_hearing
from assistant.models.pointer import Pointer
from assistant.sources.camera import Camera
from assistant.sources.sound import RATE_HZ
from assistant.speech.hearing.activity import Activity
from assistant.speech.hearing.microphone import recording
from assistant.speech.hearing.whisper import Whisper
from assistant.speech.outputs import SoundDevice
from assistant.speech.voices import audible, open_voice
from assistant.speech.voices.piper import default_voice_is_whole
from assistant.vision.captioners import open_captioner


def examine(settings: Settings, config: Path | None, console: Console) -> int:
    file = config or settings_file()
    console.say(
        f"Settings: read from {file}."
        if file.exists()
        else f"Settings: the defaults. To change them, create {file}."
    )
    chosen = settings.speech.voice
    checks: dict[str, Callable[[Settings], str]] = {
        "Caption model": _caption_model,
        "Question model": _question_model,
        "Answer model": _answer_model,
        "Text reader": _text_reader,
        "Hearing model": _hearing_model,
        "Camera": _camera,
        "Microphone": _microphone,
        "Sound": _sound,
        f"Voice {chosen}": partial(_voice, chosen),
    }
    problems = 0
    for part, check in checks.items():
        try:
            console.say(f"{part}: OK. {check(settings)}".strip())
        except AssistantError as error:
            problems += 1
            console.say(f"{part}: problem. {error}")
    for name in VOICES:
        if name != chosen:
            try:
                console.say(f"Other voice {name}: available. {_voice(name, settings)}".strip())
            except AssistantError as error:
                console.say(f"Other voice {name}: not available. {error}")
    console.say(f"{counted(problems, 'problem', 'problems') if problems else 'No problems'} found.")
    return int(problems > 0)


def _caption_model(settings: Settings) -> str:
    folder = bundle_folder(settings.model)
    if not folder.exists():
        raise ModelError(f"It is not here yet. Run: assistant export --model {settings.model.name}")
    bundle = open_bundle(folder)
    open_captioner(bundle, settings.model).caption(_test_card(), lambda: None)
    outdated = " Run assistant export for a newer one." * is_outdated(bundle)
    return f"{bundle.manifest.source}, in {folder}.{outdated}"


def _question_model(settings: Settings) -> str:
    bundle = _current(GATE, settings)
    judge = Gate(bundle).chances
    kinds = [understood(q, judge).kind for q in ("Is it safe to cross?", "Where is the cup?")]
    if kinds != ["refuse", "look"]:
        raise ModelError("It misjudged a test question. Install assistant again.")
    return f"{bundle.manifest.source}, in {bundle.folder}."


def _answer_model(settings: Settings) -> str:
    bundle = _current(POINTER, settings)
    page = [("Bill date: 2 May", False), ("Amount due: £12.50", False)]
    choices = Pointer(bundle).point("How much do I owe?", page, lambda: None).choices
    if [each.run for each in choices[:1]] != [range(1, 2)]:
        raise ModelError("It missed a test answer. Install assistant again.")
    return f"{bundle.manifest.source}, in {bundle.folder}."


def _current(model: Adapted, settings: Settings) -> Bundle[AdaptedManifest]:
    if not (bundle := current(model, model.folder(settings.model.home))):
        raise ModelError("It is missing, damaged or out of date. Run: assistant export")
    return bundle


def _text_reader(settings: Settings) -> str:
    if "testing" not in Assistant(settings).read(_test_card()).text.lower():
        raise ModelError("It could not read a test card. Install assistant again.")
    return f"{settings.text.engine} read a test card."


def _camera(settings: Settings) -> str:
    with closing(Camera(settings.camera).start()) as camera:
        while not (frame := camera.newest):
            if camera.failure() or camera.has_ended:
                raise CameraError(camera.failure() or "The video has no frames.")
            time.sleep(0.05)
    return f"It gives {frame.pixels.shape[1]} by {frame.pixels.shape[0]} pixels."


def _hearing_model(settings: Settings) -> str:
    if not (bundle := current_hearing(hearing_folder(settings))):
        raise ModelError("It is missing or damaged. Run: assistant export")
    Whisper(bundle).encoded(np.zeros(RATE_HZ, np.float32), 1)
    return f"{bundle.manifest.source}, in {bundle.folder}."


def _microphone(settings: Settings) -> str:
    activity = Activity()
    with recording(settings.hearing.microphone) as chunks:
        while activity.length_s < 1:
            activity.add(next(chunks))
    if activity.is_muted:
        raise SoundError(MUTED)
    return "It was listened to for a second, and nothing was kept."


def _sound(settings: Settings) -> str:
    SoundDevice(settings.speech.device).close()
    return "The device is null, so nothing is heard." if settings.speech.device == "null" else ""


def _voice(name: str, settings: Settings) -> str:
    if name == "piper" and not (settings.speech.piper_model or default_voice_is_whole(settings)):
        raise SpeechError("It is missing or damaged. Run: assistant export")
    voice = open_voice(name, settings, lambda progress: None)
    if name == "gtts":
        return f"Not tried. {CLOUD_NOTICE}"
    list(audible(voice.stream("Testing.", settings.speech.words_per_minute)))
    return ""


def _test_card() -> np.ndarray:
    card = Image.new("RGB", (640, 240), "white")
    ImageDraw.Draw(card).text((60, 90), "Testing the reader", fill="black", font_size=56)
    return np.asarray(card)
