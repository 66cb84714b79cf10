"""What the conversation says about itself."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from babel.dates import format_timedelta

from assistant.config import Mode
from assistant.language.english.grammar import LOCALE

BACK = {"camera": "The camera is back.", "server": "The server is back.", "sound": "Sound is on."}
NO_PICTURE_YET = "The camera has given no picture yet."
WAITING_FOR_SOUND = "I will keep trying."
MODEL_SLOW = "The model has stopped answering. Waiting for it."
MODEL_HUNG = "The model is still not answering. Start assistant again."
FRAME_FAILED = "I could not work on that picture."
MODE_NOT_SAVED = "The mode could not be saved for next time."
NOTHING_SAID = "Nothing has been said yet."
AT_THE_END = "That was the end."
NO_EARLIER = "There is no earlier result."
NO_LATER = "There is no later result."
NOT_YET_WHOLE = "That has not all been read yet. Wait, or resume it, then try again."
RESUMED = "Resumed."
LOOKING = "Looking."
STILL_LOOKING = "Still looking."
IN_THE_PHOTO = "In the chosen photo:"
FROM_THE_CAMERA = "From the camera, now:"
BACK_TO_THE_CAMERA = "Back to the camera."
BACK_TO_PHOTOS = "Each button takes a photo again."
NEEDS_A_PHOTO = "I have no picture for that. Describe a photo first."
PICTURE_GONE = "I no longer have that picture. Take or choose it again."
MODES: dict[Mode, str] = {
    "continuous": "Continuous mode.",
    "text": "Text only mode.",
    "on-demand": "On demand mode.",
}


def greeting(mode: Mode, without_camera: str) -> list[str]:
    if without_camera:
        return ["Ready.", without_camera]
    return ["Ready.", *[MODES[mode]] * (mode != "continuous")]


def pace(words_per_minute: int) -> str:
    return f"{words_per_minute} words a minute."


def view(*, has_camera: bool, has_photo: bool) -> str:
    if has_photo:
        return "Using the chosen photo."
    return "The camera works." if has_camera else "There is no live camera."


def status(mode: Mode, about_view: Sequence[str], words_per_minute: int, *, is_hushed: bool) -> str:
    quiet = ["Stopped until you resume."] * is_hushed
    return " ".join([MODES[mode], *quiet, *about_view, pace(words_per_minute)])


def kept(file_name: str) -> str:
    return f"Saved as {file_name}." if file_name else "Copied."


def in_folder(file_name: str, folder_name: str) -> str:
    return f"{file_name}, in {folder_name}"


def moving_by(unit: str) -> str:
    return f"By {unit}."


def going_on(task: str, age_s: float) -> str:
    return f"Going on with {task.capitalize()}, from {_age(age_s)} ago:"


def dated(task: str, age_s: float) -> str:
    """An old description must not pass for the present view."""
    return f"{task.capitalize()}, {_age(age_s)} ago:"


def controls_help(names: Mapping[str, list[str]]) -> list[str]:
    return [f"{label}: {', or '.join(keys)}." for label, keys in names.items() if keys]


def _age(age_s: float) -> str:
    return format_timedelta(timedelta(seconds=max(1, age_s)), threshold=1, locale=LOCALE)
