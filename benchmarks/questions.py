"""Questions about things that are and are not there, and about receipts, beside the raw model.

Usage: python benchmarks/questions.py {things,receipts,speed} DATA [--skip N] [--limit N]

things: DATA has captions. A thing is there if three captions name it, and absent if none names
it or anything of its group. receipts: DATA/labels.jsonl has "fields" with "total" and "date".
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import median

from assistant import Assistant, Result, Settings
from assistant.sources.pictures import Document
from assistant.tasks.workbench import Workbench
from assistant.vision.resize import resized
from assistant_training.datasets import load_examples

GROUPS = [
    group.split()
    for group in (
        "dog cat horse cow sheep elephant giraffe zebra bear bird",
        "bus train truck car motorcycle boat airplane bicycle",
        "pizza cake sandwich banana broccoli donut",
        "laptop keyboard television phone",
        "bed couch bench toilet sink refrigerator",
        "kite frisbee surfboard skateboard umbrella clock vase suitcase",
        "man woman boy girl",
    )
]
FORMS = (
    "What colour is the {}?",
    "Where is the {}?",
    "What is next to the {}?",
    "How many {}s are there?",
)


def raw_answer(assistant: Assistant, picture: Path, question: str) -> str:
    bench = Workbench(picture, assistant._models, 0, lambda: None)
    dialogue = bench.dialogue(bench.document.page())
    return dialogue.answer(question)[0] if dialogue else ""


def things(assistant: Assistant, data: Path, part: slice) -> None:
    rng, counts = random.Random(0), Counter[str]()
    for example in load_examples(data)[part]:
        named = Counter(w for c in example.captions for w in set(re.findall(r"\w+", c.lower())))
        present = [thing for group in GROUPS for thing in group if named[thing] >= 3]
        unnamed = [g for g in GROUPS[:-1] if not any(named[t] + named[f"{t}s"] for t in g)]
        cases = [("present", thing) for thing in present[:2]]
        cases += [("absent", rng.choice(group)) for group in rng.sample(unnamed, 2)]
        for kind, thing in cases:
            question = (
                rng.choice(FORMS).format(thing).replace("mans", "men").replace("buss", "buses")
            )
            result = assistant.ask(example.picture, question)
            raw = raw_answer(assistant, example.picture, question)
            print(f"{example.picture.name}, {kind}: {question} {result.spoken} Raw: {raw}")
            counts[kind] += 1
            counts[f"{kind} answered"] += result.answer is not None
            counts[f"{kind} answered raw"] += not re.search(r"(?i)\b(no|not|none|0|zero)\b", raw)
    for kind in ("present", "absent"):
        ours, theirs = (counts[f"{kind} answered{by}"] / counts[kind] for by in ("", " raw"))
        print(f"{counts[kind]} {kind}: answered {ours:.0%}; by the raw model, {theirs:.0%}")


def receipts(assistant: Assistant, data: Path, part: slice) -> None:
    def verdict(answer: str | None, truth: str) -> str:
        wanted = re.sub(r"^\D+|\s", "", truth).lower()
        return (
            "declined"
            if not answer
            else "right"
            if wanted in re.sub(r"\s", "", answer).lower()
            else "wrong"
        )

    ours, raw = Counter[str](), Counter[str]()
    for label in list(map(json.loads, (data / "labels.jsonl").read_text().splitlines()))[part]:
        for field in ("total", "date"):
            picture, question = data / label["file"], f"What is the {field}?"
            answer, truth = assistant.ask(picture, question).answer, label["fields"][field]
            ours[verdict(answer, truth)] += 1
            raw[verdict(raw_answer(assistant, picture, question), truth)] += 1
            if verdict(answer, truth) != "right":
                print(f"{picture.name}: {truth}, but said {answer}")
    print(f"ours: {dict(ours)}; the raw model: {dict(raw)}")


def speed(assistant: Assistant, data: Path, part: slice) -> None:
    assistant.load()
    frames = [resized(Document(e.picture).page(), 1152, 864) for e in load_examples(data)[part]]
    steps: dict[str, Callable[..., Result]] = {
        "describe": assistant.describe,
        "follow-up": lambda frame: assistant.ask(frame, "What colour is the floor?"),
        "follow-up on presence": lambda frame: assistant.ask(frame, "Is there a chair?"),
        "colour": assistant.colour,
        "light": assistant.light,
    }
    rows = [[step(frame).timings_ms["total"] for step in steps.values()] for frame in frames]
    for name, times_ms in zip(steps, zip(*rows, strict=True), strict=True):
        print(f"{name}: median {median(times_ms):.0f} ms, slowest {max(times_ms)} ms")


def main() -> None:
    trials = {trial.__name__: trial for trial in (things, receipts, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("data", type=Path)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--limit", type=int, default=60)
    options = parser.parse_args()
    part = slice(options.skip, options.skip + options.limit)
    trials[options.trial](Assistant(Settings()), options.data, part)


if __name__ == "__main__":
    main()
