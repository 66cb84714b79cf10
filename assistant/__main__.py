"""The `assistant` command: picks the front end, and makes sure that every failure is heard."""

import os
import signal
import sys
from argparse import Namespace
from typing import TYPE_CHECKING, NoReturn

from assistant.cli.arguments import parse
from assistant.errors import AssistantError

if TYPE_CHECKING:
    from assistant.cli.console import Console


def main() -> NoReturn:
    options = parse(sys.argv[1:])
    from assistant.cli.console import Console  # after parsing, so that --help is instant
    from assistant.scratch import remove_private_folders

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    console = Console(as_json=options.json)
    try:
        status = _reported(options, console)
    except KeyboardInterrupt:
        status = 130 if options.command else 0  # it is how the live loop is meant to end
    except BrokenPipeError:  # as under `| head`
        status = 141
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)
    console.close()
    remove_private_folders()
    os._exit(status)  # a model in mid-step, or a stuck driver, must not hold up the exit


def _reported(options: Namespace, console: "Console") -> int:
    try:
        status = _run(options, console)
        console.wait()
        return status or int(console.has_failed)
    except BrokenPipeError:
        raise
    except AssistantError as error:
        console.fail(str(error))
    except Exception as error:
        if os.environ.get("ASSISTANT_TRACEBACK"):
            raise
        # The kind alone: the message could hold text from the picture.
        console.fail(
            f"Something went wrong inside assistant: {type(error).__name__}. Run assistant doctor."
        )
    console.finish_failing()
    return 1


def _run(options: Namespace, console: "Console") -> int:
    from assistant.cli import commands

    settings = commands.start(options, console)
    if options.command:
        return commands.run(options, settings, console)
    from assistant.live.loop import Loop
    from assistant.pipeline import Assistant

    Loop(Assistant(settings, progress=console.progress), console, options.mode).run()
    return int(bool(console.device and not console.device.has_played))


if __name__ == "__main__":
    main()
