"""`assistant hear`: the words in each sound file, and the command that they give."""

import sys
from argparse import Namespace
from pathlib import Path

import msgspec

from assistant.cli.console import Console
from assistant.config import Settings
from assistant.ears import Ears
from assistant.errors import SoundError
from assistant.language.english import listening as words
from assistant.sources.sound import MAX_BYTES


def hear(options: Namespace, settings: Settings, console: Console) -> None:
    ears = Ears(settings, console.progress)
    for source in options.sounds:
        name = "Standard input" if source == "-" else Path(source).name or source
        try:
            hearing = ears.hear(sys.stdin.buffer.read(MAX_BYTES + 1) if source == "-" else source)
        except SoundError as error:
            console.record({"source": source, "error": str(error)})
            console.fail(f"{name}: {error}")
            continue
        console.record({"source": source} | msgspec.to_builtins(hearing))
        heading = f"{name}: " * (len(options.sounds) > 1)
        console.say(heading + words.report(hearing.heard, hearing.command))
