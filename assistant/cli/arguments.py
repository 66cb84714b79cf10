"""The commands and their options."""

import argparse
from pathlib import Path
from typing import Any

from assistant.config import MODES
from assistant.tasks import TASKS

_SHARED: dict[str, dict[str, Any]] = {
    "--speak": {"action": "store_true", "help": "speak aloud"},
    "--audio-out": {"type": Path, "metavar": "FILE.wav", "help": "save the speech to a file"},
    "--json": {"action": "store_true", "help": "print one JSON line for each picture"},
    "--config": {"type": Path, "metavar": "FILE", "help": "read the settings from this file"},
    "--model": {
        "metavar": "NAME_OR_FOLDER",
        "help": "smolvlm-500m (the default), smolvlm-256m, or a folder",
    },
    "--port": {"type": int, "metavar": "N", "help": "the server's port; by default, 8765"},
    "--server": {"metavar": "URL", "help": "a server that runs the models for this device"},
    "--camera": {"metavar": "SOURCE", "help": "a camera's number, a video file or a stream's URL"},
    "--microphone": {"metavar": "SOURCE", "help": "part of a microphone's name, or a sound file"},
}


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="assistant",
        description="Says what is in front of the camera. "
        "With no command, it describes the live view until you press Control C.",
    )
    for flag, details in _SHARED.items():
        parser.add_argument(flag, **details)
    parser.add_argument(
        "--mode",
        choices=MODES,
        help="what to say unasked; remembered for next time",
    )
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, summary: str, *flags: str) -> argparse.ArgumentParser:
        child = commands.add_parser(name, help=summary, description=f"{summary}.")
        for flag in (*flags, "--config", "--model"):
            # With a default of its own, it would undo the same option given before the command.
            child.add_argument(flag, default=argparse.SUPPRESS, **_SHARED[flag])
        return child

    for task in TASKS.values():
        child = command(task.name, task.help, "--speak", "--audio-out", "--json")
        child.add_argument(
            "pictures",
            nargs="*",
            metavar="PICTURE",
            help="a file, or - for standard input",
        )
        desktop = child.add_mutually_exclusive_group()
        desktop.add_argument("--screen", action="store_true", help="use the screen as the picture")
        desktop.add_argument("--clipboard", action="store_true", help="use the copied picture")
        child.add_argument(
            "--save", type=_document, metavar="FILE", help="save it all as .txt or .html"
        )
        child.add_argument("--copy", action="store_true", help="copy it all, as text")
        if task.words:
            child.add_argument(
                "words", nargs="*", metavar=task.words.keyword.upper(), help="in English"
            )
        for switch in task.switches:
            action = "store_false" if switch.default else "store_true"
            child.add_argument(switch.flag, dest=switch.keyword, action=action, help=switch.help)

    child = command("hear", "give the words in a sound, and their command", "--speak", "--json")
    child.add_argument("sounds", nargs="+", metavar="AUDIO", help="a file, or - for standard input")

    child = command("export", "download a caption model and make its bundle", "--speak")
    child.add_argument("--out", type=Path, metavar="FOLDER", help="where to put the bundle")
    child.add_argument(
        "--float32", action="store_true", help="do not quantise; four times the size"
    )
    child.add_argument("--plain-prompt", action="store_true", help="leave out the tuned prompt")

    _add_training_options(command("train", "train a small captioner on your pictures", "--speak"))

    child = command("evaluate", "score the captions against a data set's own", "--json")
    child.add_argument("data", type=Path, metavar="DATA", help="a captions file, or its folder")
    child.add_argument("--split", help="which split to score, or all; by default, test")
    child.add_argument("--skip", type=_count, default=0, metavar="N", help="leave out the first N")
    child.add_argument("--limit", type=_count, metavar="N", help="score at most N pictures")
    child.add_argument(
        "--report",
        type=Path,
        default=Path("report.html"),
        metavar="FILE.html",
        help="where to write the report, which holds small copies of the pictures",
    )

    child = command("serve", "run the HTTP API and the phone's page", "--speak", "--port")
    child.add_argument("--lan", action="store_true", help="let paired devices on the network in")

    child = command("pair", "give a pairing code, or use one", "--speak", "--port", "--server")
    child.add_argument("--code", metavar="DIGITS", help="with --server: the code that it gave")
    child.add_argument("--revoke", action="store_true", help="unpair every device")

    command("doctor", "check the models, devices and voices", "--speak", "--camera", "--microphone")

    options, extra = parser.parse_known_args(arguments)
    # argparse cannot take more pictures after an option.
    if options.command in TASKS and not any(each.startswith("--") for each in extra):
        _sort_out(options, [*options.pictures, *getattr(options, "words", ()), *extra], parser)
    elif options.command == "hear" and not any(each.startswith("--") for each in extra):
        options.sounds += extra
    elif extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    return options


def _sort_out(
    options: argparse.Namespace, given: list[str], parser: argparse.ArgumentParser
) -> None:
    """Into pictures and words."""
    is_desktop, words = options.screen or options.clipboard, TASKS[options.command].words
    count = (0 if is_desktop else 1) if words else len(given)
    options.pictures, options.words = given[:count], given[count:]
    if bool(options.pictures) == is_desktop:
        parser.error("give a PICTURE, or else --screen or --clipboard")
    if words and not options.words:
        parser.error(f"give the {words.keyword} too")


def _document(name: str) -> Path:
    if Path(name).suffix.lower() not in (".txt", ".html", ".htm"):
        raise argparse.ArgumentTypeError(f"{name} must end in .txt or .html")
    return Path(name).expanduser()


def _add_training_options(train: argparse.ArgumentParser) -> None:
    add = train.add_argument
    add("system", type=str.lower, choices=("bilstm", "rdoai"), help="which paper's network")
    add("--data", type=Path, required=True, help="a captions file, or its folder")
    add("--out", type=Path, required=True, metavar="BUNDLE", help="the folder to write")
    add("--encoder", metavar="NAME", help="nasnet-mobile or a timm model; by default, the paper's")
    add("--epochs", type=_positive, metavar="N", help="by default 6, or more for a few pictures")
    add("--limit", type=_positive, metavar="N", help="train on at most N pictures")
    add(
        "--split",
        choices=("official", "70/30", "80/20", "90/10"),
        default="official",
        help="the data's own splits, or random shares for training and testing",
    )
    add("--trials", type=_count, default=24, metavar="N", help="for each of rdoai's optimisers")
    add("--seed", type=_count, default=0, metavar="N", help="another seed gives another model")
    add("--cache", type=Path, metavar="FOLDER", help="share the pictures' features between runs")


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number, one or more")
    return int(text)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text} is not a whole number, zero or more")
    return int(text)
