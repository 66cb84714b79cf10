"""A request that is turned down, with its status and a sentence fit to be spoken."""

from flask import Response, jsonify
from werkzeug.exceptions import HTTPException

from assistant.engine.wire import GAVE_WAY
from assistant.errors import (
    AssistantError,
    Cancelled,
    NotAPicture,
    NotASound,
    PictureError,
    PictureTooLarge,
    RequestError,
    SoundError,
    SoundTooLong,
)
from assistant.language.english import server as words

_STATUSES: dict[type, int] = {
    PictureTooLarge: 413,
    NotAPicture: 415,
    PictureError: 400,
    RequestError: 400,
    SoundTooLong: 413,
    NotASound: 415,
    SoundError: 400,
}


class Refusal(AssistantError):
    def __init__(self, status: int, sentence: str, retry_after_s: int | None = None) -> None:
        super().__init__(sentence)
        self.status, self.retry_after_s = status, retry_after_s


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, HTTPException):
        return Refusal(error.code or 400, words.no_such_route(error.name))
    if isinstance(error, AssistantError):
        return Refusal(_STATUSES.get(type(error), 503), str(error))
    if isinstance(error, Cancelled):  # or else its client has gone, and hears nothing
        return Refusal(GAVE_WAY, words.GAVE_WAY)
    return Refusal(500, words.unexpected(error))


def refused(error: Exception) -> Response:
    refusal = as_refusal(error)
    response = jsonify(error=str(refusal))
    response.status_code = refusal.status
    if refusal.retry_after_s:
        response.headers["Retry-After"] = str(refusal.retry_after_s)
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if methods := getattr(error, "valid_methods", None):
        response.headers["Allow"] = ", ".join(methods)
    # Or the cycle through its traceback would keep the upload in memory.
    error.__traceback__ = error.__cause__ = error.__context__ = None
    return response
