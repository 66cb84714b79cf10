"""Which command each wording is taken for. No sound is needed.

Usage: python benchmarks/sayings.py FILE

Each line of FILE is an action's name, a tab and a wording. The name "none" marks other talk.
"""

import argparse
from collections import Counter
from pathlib import Path

from assistant import Ears, Settings
from assistant.conversation.actions import action_name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    (_, phrasebook), counts = Ears(Settings())._models, Counter[str]()
    for line in parser.parse_args().file.read_text("utf-8").splitlines():
        wanted, wording = line.split("\t")
        meant = phrasebook.meant(wording)
        taken = "ask" if not meant else action_name(meant.command) if meant.command else "unsure"
        group = wanted if wanted in ("ask", "none") else "command"
        is_right = taken == wanted or (group == "none" and taken in ("ask", "unsure"))
        verdict = "right" if is_right else taken if taken in ("ask", "unsure") else "wrong"
        counts[f"{group}: {verdict}"] += 1
        if not is_right:
            print(f"{wanted}, taken for {taken}: {wording}")
    print(dict(sorted(counts.items())))


if __name__ == "__main__":
    main()
