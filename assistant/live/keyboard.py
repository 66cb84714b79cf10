"""Single keys for actions, and a line of typing for those that take words."""

import codecs
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from assistant.conversation.actions import ACTIONS, KEYBOARD, Action
from assistant.conversation.events import Event, Pressed, Typing
from assistant.language.english import devices
from assistant.tasks.task import Command

ESCAPE = "\x1b"
REMIND_AFTER_S = 30.0  # of a line left open, in which every key would seem dead
# An arrow or function key arrives as an escape sequence, whose letters are no commands.
_KEY = re.compile(r"\x1b(?:\[[0-9;]*[^0-9;]|O.|[^\x1b])?|.", re.DOTALL)
_SEQUENCES = {
    "": "stop", "[C": "next", "[D": "previous", "[A": "faster", "[B": "slower", "[5~": "earlier",
    "[6~": "later",
}  # fmt: skip
_WINDOWS_SEQUENCES = {"M": "C", "K": "D", "H": "A", "P": "B", "I": "5~", "Q": "6~"}


class Keys:
    def __init__(self, echo: Callable[[str], None]) -> None:
        self._echo = echo
        self._typing_for: Action | None = None
        self._line, self._typed_s = "", 0.0

    def events(self, typed: str, now_s: float) -> Iterator[Event]:
        for key in _KEY.findall(typed):
            if self._typing_for:
                yield self._edit(self._typing_for, key, now_s - self._typed_s > REMIND_AFTER_S)
            elif (action := _action(key)) and action.words:
                self._typing_for, self._line = action, ""
                yield Typing(devices.typing_prompt(action.words.keyword))
            elif action:
                yield Pressed(action.command)
            self._typed_s = now_s

    def _edit(self, action: Action, key: str, is_late: bool) -> Event:
        assert action.words
        if key in ("\r", "\n", ESCAPE):
            self._typing_for = None
            self._echo("\n")
            if key == ESCAPE:
                return Typing(devices.TYPING_CANCELLED, has_ended=True)
            arguments = action.command.arguments | {action.words.keyword: self._line}
            return Pressed(Command(action.command.name, arguments))
        if key in ("\b", "\x7f"):
            self._echo("\b \b" * bool(self._line))
            self._line = self._line[:-1]
        elif key.isprintable():
            self._echo(key)
            self._line += key
        return Typing(devices.typing_prompt(action.words.keyword) * is_late)


def _action(key: str) -> Action | None:
    if key.startswith(ESCAPE):
        return ACTIONS.get(_SEQUENCES.get(key[1:], ""))
    return KEYBOARD.get(key.lower())


@contextmanager
def listening(post: Callable[[Event], None]) -> Iterator[None]:
    is_terminal = os.isatty(0)
    read = partial(os.read, 0, 1024)
    with ExitStack() as stack:
        if is_terminal and sys.platform == "win32":
            import msvcrt

            read = partial(_windows_key, msvcrt.getwch)
        elif is_terminal and sys.platform != "win32":
            import termios
            import tty

            stack.callback(termios.tcsetattr, 0, termios.TCSANOW, termios.tcgetattr(0))
            tty.setcbreak(0)
        keys = Keys(lambda text: print(text * is_terminal, end="", file=sys.stderr, flush=True))

        def listen() -> None:
            with suppress(OSError):  # there may be no standard input at all
                for typed in codecs.iterdecode(iter(read, b""), "utf-8", "ignore"):
                    for event in keys.events(typed, time.monotonic()):
                        post(event)

        threading.Thread(target=listen, name="keyboard", daemon=True).start()
        yield


def _windows_key(getwch: Callable[[], str]) -> bytes:
    key = getwch()
    if key == "\x03":  # the console hands Control C to whoever is reading
        signal.raise_signal(signal.SIGINT)
    if key in "\x00\xe0":
        key = f"{ESCAPE}[{_WINDOWS_SEQUENCES.get(getwch(), '~')}"
    return key.encode(errors="replace")
