"""Failures that a user can mend. Each message names the cause and the remedy, fit to be spoken."""


class AssistantError(Exception):
    """The base of every failure that the product expects."""


class PictureError(AssistantError):
    """One picture cannot be opened. Others may still be fine."""


class PictureTooLarge(PictureError):
    """It is past a stated limit."""


class NotAPicture(PictureError):
    """It is in no format that we open."""


class SoundError(AssistantError):
    """One sound cannot be opened, or the microphone cannot."""


class SoundTooLong(SoundError):
    """It is past a stated limit."""


class NotASound(SoundError):
    """It is in no format that we open."""


class RequestError(AssistantError):
    """A task's name or argument is wrong, as when a question is empty or too long."""


class SettingsError(AssistantError):
    """The settings file, or an option, is wrong."""


class ModelError(AssistantError):
    """A model is missing, damaged, or cannot be made or run."""


class StoreError(AssistantError):
    """A file that we keep for the user cannot be read or saved."""


class ServerError(AssistantError):
    """The server is out of reach or busy, and may well answer another time."""


class CameraError(AssistantError):
    """The camera gives no frames."""


class SpeechError(AssistantError):
    """A voice or the sound device failed."""


class Cancelled(Exception):  # not an AssistantError: the user asked for it, so nothing is announced
    """The task's cancel token was set."""


def reason(error: OSError) -> str:
    """The system's own words for a failure, without its number and path."""
    return (error.strerror or str(error)).rstrip(".").lower()
