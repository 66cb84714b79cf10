"""How long a first question and a follow-up take, beside one reading of the page.

Usage: python benchmarks/answers.py DOCUMENTS [--url URL]

DOCUMENTS/labels.jsonl gives each "file" and "question". With --url, a running server is asked.
"""

import argparse
import json
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import requests

from assistant import Assistant, Settings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--url")
    options = parser.parse_args()
    assistant, asked = Assistant(Settings()), defaultdict(list)
    for row in map(json.loads, (options.data / "labels.jsonl").read_text("utf-8").splitlines()):
        asked[row["file"]].append(row["question"])

    def timed_ms(task: str, picture: bytes, **fields: str) -> float:
        start_s = time.perf_counter()
        if options.url:
            requests.post(f"{options.url}/v1/{task}", fields, files={"image": picture}, timeout=600)
        else:
            getattr(assistant, task)(picture, **fields)
        return 1000 * (time.perf_counter() - start_s)

    rows = []
    for name, questions in asked.items():
        picture = (options.data / name).read_bytes()
        # The question comes first, or it would use the reading.
        asks_ms = [timed_ms("ask", picture, question=each) for each in questions[:2]]
        rows.append((timed_ms("read", picture), *asks_ms))
    read_ms, first_ms, next_ms = map(median, zip(*rows[1:], strict=True))
    print(f"median ms: read {read_ms:.0f}, first question {first_ms:.0f}, follow-up {next_ms:.0f}")


if __name__ == "__main__":
    main()
