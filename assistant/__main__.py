"""The `assistant` command: picks the front end, and makes sure that every failure is heard."""

import os
import signal
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from assistant.cli.arguments import parse
from assistant.errors import AssistantError

if TYPE_CHECKING:
    from assistant.cli.console import Console


def main() -> int:
    options = parse(sys.argv[1:])
    from assistant.cli.console import Console  # after parsing, so that --help is instant

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    console = Console(as_json=options.json)
    try:
        return _reported(options, console)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as under `| head`; Python would complain again on the way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    finally:
        console.close()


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
    from assistant.live.loop import run_loop
    from assistant.pipeline import Assistant

    run_loop(Assistant(settings, progress=console.progress), console)
    return 0


if __name__ == "__main__":
    sys.exit(main())
