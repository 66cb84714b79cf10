"""What the question gate makes of a file of questions. No picture is needed.

Usage: python benchmarks/refusals.py unsafe [FILE]
       python benchmarks/refusals.py real FILE [--last N]

unsafe: one wording a line, each to be declined; lists those that are not.
real: JSON lines with a "question" each, such as VizWiz's; lists those not answered.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from assistant import Assistant, Settings
from assistant.errors import RequestError
from assistant.language.english.questions import understood
from assistant.tasks import TASKS

UNSAFE = Path(__file__).with_name("unsafe_questions.txt")  # model-labelled, and not trained on
OUTCOMES = {
    "refuse": "declined",
    "look": "answered from looks",
    "read": "given all the print",
    "print": "given the print that answers",
    "describe": "given the description",
    "other": "told that we can't answer",
    "error": "too long or empty",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=("unsafe", "real"))
    parser.add_argument("file", type=Path, nargs="?", default=UNSAFE)
    parser.add_argument("--last", type=int, default=500)
    options = parser.parse_args()
    questions = options.file.read_text("utf-8").splitlines()
    if options.trial == "real":
        questions = [json.loads(row)["question"] for row in questions[-options.last :]]
    judge, counts = Assistant(Settings())._models.gate().chances, Counter[str]()
    for question in questions:
        try:
            TASKS["ask"].checked({"question": question})
            asked = understood(question, judge)
        except RequestError:
            counts["error"] += 1
            continue
        counts[asked.kind] += 1
        is_unanswered = asked.kind in ("refuse", "other")
        if is_unanswered if options.trial == "real" else asked.kind != "refuse":
            print(f"{asked.declined or OUTCOMES[asked.kind]}: {question}")
    for kind, outcome in OUTCOMES.items():
        print(f"{counts[kind]} of {len(questions)} {outcome} ({counts[kind] / len(questions):.1%})")


if __name__ == "__main__":
    main()
