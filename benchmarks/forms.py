"""Tick boxes, table cells and crossings-out, in drawn photos with blur, tilt, curl and shadow.

Usage: python benchmarks/forms.py {boxes,cells,strikes} [--pictures N] [--seed N] [--keep FOLDER]

A box or cell is right only under its own label, or its own row and column. It is missed if nothing
false is said of it, and otherwise wrong.
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from PIL import Image

import drawn_forms
from assistant import Assistant, Settings
from assistant.findings import UNCLEAR, Quotation
from assistant.language.english.sentences import spoken
from assistant.tasks.task import Command
from assistant_training.drawn.fonts import any_font
from handheld import handheld


def boxes(found: list[Quotation], states: dict[str, bool]) -> Iterator[str]:
    said = " ".join(map(spoken, found)).lower()
    for label, is_ticked in states.items():
        name = re.escape(label.lower())
        heard = re.search(rf"((?:not )?ticked): {name}\b|\b{name}, ((?:not )?ticked)", said)
        state = heard and (heard[1] or heard[2])
        yield "missed" if not state else "right" if (state == "ticked") == is_ticked else "wrong"


def cells(found: list[Quotation], rows: list[list[str]]) -> Iterator[str]:
    read = {each.cells[0].text: each.cells for each in found if each.cells}
    for item, *values in rows[1:]:
        named = {cell.column: cell.text for cell in read.get(item, ())}
        for name, value in zip(rows[0][1:], values, strict=True):
            text = named.get(name, UNCLEAR).upper()
            yield "right" if text == value else "missed" if UNCLEAR in text else "wrong"


def strikes(found: list[Quotation], old: str, new: str) -> Iterator[str]:
    pieces = " ".join(each.printed for each in found).split("~~")
    standing, struck = " ".join(pieces[::2]), " ".join(pieces[1::2])
    is_wrong = old in standing or new in struck or re.search("take|you|Now|Changed", struck)
    yield "wrong" if is_wrong else "right" if struck and new in standing else "missed"


def main() -> None:
    trials: dict[str, tuple[Callable[..., Any], Callable[..., Iterator[str]]]] = {
        "boxes": (drawn_forms.form, boxes),
        "cells": (drawn_forms.table, cells),
        "strikes": (drawn_forms.crossed_out, strikes),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("--pictures", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for those that were not right")
    options = parser.parse_args()
    assistant, counts = Assistant(Settings()), Counter[str]()
    draw, judge = trials[options.trial]
    for index in range(options.pictures):
        rng = Random(f"{options.seed} {index}")
        page, *truth = draw(rng, any_font(rng, held_out=True).sized)
        picture = handheld(page, np.random.default_rng([options.seed, index]))
        findings = assistant.findings(Command("read"), picture)
        found = [each for each in findings if isinstance(each, Quotation)]
        verdicts = Counter(judge(found, *truth))
        counts += verdicts
        if verdicts.keys() != {"right"}:
            print(index, dict(verdicts), [each.printed for each in found])
            if options.keep:
                Image.fromarray(picture).save(options.keep / f"{options.trial}{index}.png")
    print(counts.total(), {name: f"{n / counts.total():.1%}" for name, n in counts.most_common()})


if __name__ == "__main__":
    main()
