"""What a server and its clients say of each other."""

from collections.abc import Iterable

# A client
UNREACHABLE = "The server cannot be reached. Check that it is on, and on this network."
ANOTHER_SERVER = "This is not the server that I was paired with, so nothing was sent. Pair again."
OLDER_SERVER = "The server runs an older release. Upgrade assistant there."
BAD_ADDRESS = "Give the server's address as it says it, starting with https."
PAIR_FIRST = (
    "This device is not paired. Run assistant pair on the server, "
    "then here: assistant pair --server URL --code DIGITS"
)

# The server
UNKNOWN_HOST = "This server does not go by that name. Use its numeric address."
OTHER_SITE = "Other sites may not use this server."
NOT_PAIRED = "This device is not paired. For a code, run assistant pair."
WRONG_CODE = "That code is wrong or too old. For a new one, run assistant pair."
TOO_MANY_CODES = "Too many wrong codes. Wait a minute, then try again."
USE_HTTPS = "This server needs an address that starts with https."
BUSY = "The server is busy. Try again in a moment."
STUCK = "The model has stopped answering. Restart the server."
GAVE_WAY = "This was cancelled, since someone asked for something. Send it again."
CUT_OFF = "The upload was cut off, or too slow. Send it again."
FOREIGN_STATE = "That state is not one of mine. Start again without it."


def no_file(field: str) -> str:
    thing = "picture" if field == "image" else "sound"
    return f"Send the {thing} as a file, in the form field called {field}."


def too_large(limit_bytes: int) -> str:
    size = f"{limit_bytes // 2**20} megabytes" if limit_bytes > 2**20 else f"{limit_bytes} bytes"
    return f"This is over {size}. Send something smaller."


def too_long_to_speak(limit: int) -> str:
    return f"That is over {limit} characters. Send it in parts."


def not_a_switch(keyword: str) -> str:
    return f"The option {keyword} must be true or false."


def malformed(fault: str) -> str:
    return f"That request is not as /v1/openapi.json has it: {fault}."


def watch_fields(watches: Iterable[str]) -> str:
    return f"Send now_s, a number, and watch, one of: {', '.join(watches)}."


def no_such_route(status_name: str) -> str:
    return f"{status_name.capitalize()}. See /v1/openapi.json."


def unexpected(error: Exception) -> str:
    """The kind alone: the message could hold text from the picture."""
    return f"Something went wrong in the server: {type(error).__name__}. Try again."
