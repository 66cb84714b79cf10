"""Keyboard, GPIO buttons and headset keys, each turned into the same actions."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import Any

from assistant.config import ACTIONS, ControlSettings, suggestion
from assistant.errors import AssistantError

Press = Callable[[str], None]

_KEYS = {
    "describe": " d", "read": "r", "scan": "c", "detail": "e", "colour": "o", "light": "b",
    "repeat": "a", "stop": "s", "resume": "g", "next": "n", "previous": "p", "spell": "l",
    "faster": "+=", "slower": "-", "mode": "m", "status": "i", "help": "h?",
}  # fmt: skip
KEYBOARD = {key: action for action, keys in _KEYS.items() for key in keys}
_KEY_NAMES = {" ": "space", "+": "plus", "=": "equals", "-": "minus", "?": "question mark"}
BOUNCE_S = 0.03
RECONNECT_EVERY_S = 1.0


def control_names(settings: ControlSettings) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {action: [] for action in ACTIONS}
    for action, pin in settings.buttons.items():
        names[action].append(f"the button on pin {pin}")
    if settings.key_device:
        for action, key in settings.keys.items():
            names[action].append(f"the remote's {key.upper().removeprefix('KEY_').lower()} key")
    for key, action in KEYBOARD.items():
        names[action].append(_KEY_NAMES.get(key, f"letter {key.upper()}"))
    return names


@contextmanager
def listening(
    settings: ControlSettings, press: Press, fail: Callable[[str], None]
) -> Iterator[None]:
    """A control that cannot be set up is announced, and the others still work."""
    with ExitStack() as stack:
        controls = [_keyboard(press)]
        controls += [_button(pin, partial(press, name)) for name, pin in settings.buttons.items()]
        if settings.key_device:
            controls.append(_remote(settings, press, fail))
        for control in controls:
            try:
                stack.enter_context(control)
            except AssistantError as error:
                fail(str(error))
        yield


def typed_actions(typed: str) -> list[str]:
    """An arrow or function key arrives as an escape sequence, whose letters are no commands."""
    if typed.startswith("\x1b"):
        arrows = {"": "stop", "C": "next", "D": "previous", "A": "faster", "B": "slower"}
        action = arrows.get(typed[2:3] if len(typed) in (1, 3) else "unknown")
        return [action] if action else []
    return [KEYBOARD[key] for key in typed.lower() if key in KEYBOARD]


@contextmanager
def _keyboard(press: Press) -> Iterator[None]:
    is_terminal = os.isatty(0)
    read = partial(os.read, 0, 64)
    with ExitStack() as stack:
        if is_terminal and sys.platform == "win32":
            import msvcrt

            read = partial(_windows_key, msvcrt.getwch)
        elif is_terminal and sys.platform != "win32":
            import termios
            import tty

            stack.callback(termios.tcsetattr, 0, termios.TCSANOW, termios.tcgetattr(0))
            tty.setcbreak(0)

        def listen() -> None:
            with suppress(OSError):  # there may be no standard input at all
                for typed in iter(read, b""):
                    for action in typed_actions(typed.decode(errors="ignore")):
                        press(action)

        threading.Thread(target=listen, name="keyboard", daemon=True).start()
        yield


def _windows_key(getwch: Callable[[], str]) -> bytes:
    key = getwch()
    if key == "\x03":  # the console hands Control C to whoever is reading
        signal.raise_signal(signal.SIGINT)
    if key in "\x00\xe0":
        key = "\x1b[" + {"M": "C", "K": "D", "H": "A", "P": "B"}.get(getwch(), "~")
    return key.encode(errors="replace")


@contextmanager
def _button(pin: str, press: Callable[[], None]) -> Iterator[None]:
    try:
        import gpiozero

        button = gpiozero.Button(pin, bounce_time=BOUNCE_S)
    except ModuleNotFoundError as error:
        raise AssistantError("The buttons need a package. Run: pip install gpiozero") from error
    except Exception as error:  # each pin library has errors of its own
        raise AssistantError(
            f"The button on pin {pin} cannot be used. Check the pin's number, that lgpio is "
            "installed, and that this user is in the gpio group."
        ) from error
    with button:
        button.when_pressed = lambda: press()  # gpiozero cannot take a partial
        yield


@contextmanager
def _remote(settings: ControlSettings, press: Press, fail: Callable[[str], None]) -> Iterator[None]:
    try:
        import evdev
    except ImportError as error:
        raise AssistantError("Headset keys need a package. Run: pip install evdev") from error
    codes, actions = evdev.ecodes.ecodes, {}
    for action, key in settings.keys.items():
        name = key.upper() if key.upper() in codes else f"KEY_{key.upper()}"
        if name not in codes:
            known = (each.lower() for each in codes if each.startswith("KEY_"))
            raise AssistantError(f"There is no key called {key}. {suggestion(name, known)}"[:200])
        actions[codes[name]] = action
    closed = threading.Event()

    def listen() -> None:
        """A Bluetooth headset comes and goes, under a new path each time."""
        was_announced = False
        while not closed.is_set():
            with suppress(OSError), _input_device(evdev, settings.key_device) as device:
                was_announced = False
                for event in device.read_loop():
                    is_press = event.type == evdev.ecodes.EV_KEY and event.value == 1
                    if is_press and event.code in actions:
                        press(actions[event.code])
            if not was_announced:
                fail("The remote's keys are not connected.")
                was_announced = True
            closed.wait(RECONNECT_EVERY_S)

    threading.Thread(target=listen, name="remote", daemon=True).start()
    try:
        yield
    finally:
        closed.set()


@contextmanager
def _input_device(evdev: Any, wanted: str) -> Iterator[Any]:
    for path in [wanted] if wanted.startswith("/") else evdev.list_devices():
        with closing(evdev.InputDevice(path)) as device:
            if path == wanted or wanted.lower() in device.name.lower():
                yield device
                return
    raise FileNotFoundError(wanted)
