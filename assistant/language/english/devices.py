"""What is said about keys and buttons."""

TYPING_CANCELLED = "Cancelled."
REMOTE_ABSENT = "The remote's keys are not connected."
NEEDS_GPIOZERO = "The buttons need a package. Run: pip install gpiozero"
NEEDS_EVDEV = "Headset keys need a package. Run: pip install evdev"
_KEY_NAMES = {
    " ": "space", "+": "plus", "=": "equals", "-": "minus", "?": "question mark", ",": "comma",
    ".": "full stop", "[": "left bracket", "]": "right bracket",
}  # fmt: skip


def typing_prompt(keyword: str) -> str:
    return f"Type the {keyword}, then press Enter. Escape cancels."


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key, f"letter {key.upper()}" if key.isalpha() else key)


def pin_name(pin: str) -> str:
    return f"the button on pin {pin}"


def remote_key_name(key: str) -> str:
    return f"the remote's {key.upper().removeprefix('KEY_').lower()} key"


def bad_pin(pin: str) -> str:
    return (
        f"The button on pin {pin} cannot be used. Check the pin's number, that lgpio is "
        "installed, and that this user is in the gpio group."
    )


def no_such_key(key: str, advice: str) -> str:
    return f"There is no key called {key}. {advice}"[:200]
