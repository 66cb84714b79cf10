"""GPIO buttons and a headset's keys."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import Any

from assistant.config import ControlSettings, suggestion
from assistant.conversation.actions import ACTIONS
from assistant.conversation.events import Event, Pressed, Warned
from assistant.errors import AssistantError
from assistant.language.english import devices
from assistant.tasks.task import Command

Post = Callable[[Event], None]
BOUNCE_S = 0.03
RECONNECT_EVERY_S = 1.0


def control_names(settings: ControlSettings) -> dict[str, list[str]]:
    """Under each action's label, all that sets it off."""
    names: dict[str, list[str]] = {}
    for name, action in ACTIONS.items():
        found = names[action.label] = []
        if name in settings.buttons:
            found.append(devices.pin_name(settings.buttons[name]))
        if settings.key_device and name in settings.keys:
            found.append(devices.remote_key_name(settings.keys[name]))
        found += map(devices.key_name, action.keys)
    return names


@contextmanager
def listening(settings: ControlSettings, post: Post) -> Iterator[None]:
    """One that cannot be set up is announced, and the others still work."""
    with ExitStack() as stack:
        controls = [
            _button(pin, partial(post, _press(name, settings.buttons)))
            for name, pin in settings.buttons.items()
        ]
        if settings.key_device:
            controls.append(_remote(settings, post))
        for control in controls:
            try:
                stack.enter_context(control)
            except AssistantError as error:
                post(Warned(str(error)))
        yield


def _press(name: str, device: Mapping[str, str]) -> Pressed:
    """On a device with no Resume, Stop would otherwise be for good."""
    if name == "stop" and "resume" not in device:
        return Pressed(Command(name, {"or_resume": True}))
    return Pressed(ACTIONS[name].command)


@contextmanager
def _button(pin: str, press: Callable[[], None]) -> Iterator[None]:
    try:
        import gpiozero

        button = gpiozero.Button(pin, bounce_time=BOUNCE_S)
    except ModuleNotFoundError as error:
        raise AssistantError(devices.NEEDS_GPIOZERO) from error
    except Exception as error:  # each pin library has errors of its own
        raise AssistantError(devices.bad_pin(pin)) from error
    with button:
        button.when_pressed = lambda: press()  # gpiozero cannot take a partial
        yield


@contextmanager
def _remote(settings: ControlSettings, post: Post) -> Iterator[None]:
    try:
        import evdev
    except ImportError as error:
        raise AssistantError(devices.NEEDS_EVDEV) from error
    codes, presses = evdev.ecodes.ecodes, {}
    for action, key in settings.keys.items():
        name = key.upper() if key.upper() in codes else f"KEY_{key.upper()}"
        if name not in codes:
            known = (each.lower() for each in codes if each.startswith("KEY_"))
            raise AssistantError(devices.no_such_key(key, suggestion(name, known)))
        presses[codes[name]] = _press(action, settings.keys)
    closed = threading.Event()

    def listen() -> None:
        """A Bluetooth headset comes and goes, under a new path each time."""
        was_announced = False
        while not closed.is_set():
            with suppress(OSError), _input_device(evdev, settings.key_device) as device:
                was_announced = False
                for event in device.read_loop():
                    is_press = event.type == evdev.ecodes.EV_KEY and event.value == 1
                    if is_press and event.code in presses:
                        post(presses[event.code])
            if not was_announced:
                post(Warned(devices.REMOTE_ABSENT))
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
