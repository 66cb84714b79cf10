"""The `assistant` command: picks the front end, and makes sure that every failure is heard."""

import os
import signal
import sys
from argparse import Namespace
from typing import TYPE_CHECKING, NoReturn

from assistant.errors import AssistantError

if TYPE_CHECKING:
    from assistant.cli.console import Console
    from assistant.config import Settings


def main() -> NoReturn:
    try:  # the imports take long enough for a Control C to fall in them
        from assistant.cli.arguments import parse
        from assistant.cli.console import Console
        from assistant.store.scratch import remove_private_folders

        options = parse(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    console = Console(as_json=options.json)
    try:
        status = _reported(options, console)
    except KeyboardInterrupt:
        status = 0 if options.command in (None, "serve") else 130  # those two are meant to end so
    except BrokenPipeError:  # as under `| head`
        status = 141
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)
    console.close()
    remove_private_folders()
    os._exit(status)  # a model in mid-step, or a stuck driver, must not hold up the exit


def _reported(options: Namespace, console: Console) -> int:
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


def _run(options: Namespace, console: Console) -> int:
    from assistant.cli import commands

    settings = commands.start(options, console)
    if options.command == "serve":
        from assistant.web.commands import serve

        serve(settings, console.chosen_voice(settings), console, lan=options.lan)
    elif options.command == "pair":
        _pair(options, settings.server.port, console)
    elif options.command:
        return commands.run(options, settings, console)
    else:
        _go_live(options, settings, console)
    return int(bool(console.device and not console.device.has_played))


def _go_live(options: Namespace, settings: Settings, console: Console) -> None:
    from assistant.live.loop import Loop

    if options.server:
        from assistant.ears import RemoteEars
        from assistant.engine.remote import RemoteAssistant

        server = RemoteAssistant(settings, options.server)
        Loop(server, RemoteEars(server), console, options.mode).run()
    else:
        from assistant.ears import Ears
        from assistant.engine.assistant import Assistant

        assistant, ears = Assistant(settings, progress=console.progress), Ears(settings)
        Loop(assistant, ears, console, options.mode).run()


def _pair(options: Namespace, port: int, console: Console) -> None:
    from assistant.engine.remote import pair_with
    from assistant.language.english.pairing import NEEDS_BOTH, paired
    from assistant.store.pairing import SERVING
    from assistant.web.commands import invite, revoke

    if options.server and options.code:
        console.say(paired(pair_with(options.server, options.code)))
    elif options.server or options.code:
        raise AssistantError(NEEDS_BOTH)
    elif options.revoke:
        revoke(console)
    else:
        invite(options.port or SERVING.read().port or port, console)


if __name__ == "__main__":
    main()
