"""Caption a data set the way a user would get it, and score the result."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from assistant.engine.assistant import Assistant
from assistant.engine.result import Result
from assistant.errors import PictureError
from assistant.progress import Progress, Report
from assistant_training.datasets import DataError, Example
from assistant_training.metrics import cider_each, margin_95, scores
from assistant_training.report import write_report

_NAMES = {f"bleu{n}": f"BLEU-{n}" for n in range(1, 5)}
_NAMES |= {"meteor": "METEOR", "rouge_l": "ROUGE-L"}


@dataclass(frozen=True)
class Evaluation:
    figures: dict[str, Any]
    failures: dict[Path, str]

    def summary(self) -> list[str]:
        figures = self.figures
        lines = [
            f"Pictures scored: {figures['pictures']}. Could not be opened: {figures['failed']}."
        ]
        for key, name in _NAMES.items():
            lines.append(f"{name}: {'needs Java' if figures[key] is None else figures[key]}.")
        lines.append(f"CIDEr: {figures['cider']}, give or take {figures['cider_margin']}.")
        lines.append(f"CIDEr with the pictures shuffled: {figures['shuffled']['cider']}.")
        for kind in ("plain", "hedged"):
            cider = f", with CIDEr {figures[f'{kind}_cider']}" if figures[kind] else ""
            lines.append(f"{kind.capitalize()} captions: {figures[kind]}{cider}.")
        return [*lines, f"Withheld: {figures['withheld']}."]


def evaluate(
    assistant: Assistant, examples: list[Example], report_file: Path, report: Report
) -> Evaluation:
    if report_file.suffix.lower() not in (".html", ".htm") or not report_file.parent.is_dir():
        raise DataError("The report's name must end in .html, and its folder must exist.")
    report(Progress(f"Captioning {len(examples)} pictures."))
    scored: list[Example] = []
    results: list[Result] = []
    failures = {}
    for done, example in enumerate(examples, 1):
        try:
            results.append(assistant.describe(example.picture, text=False))
            scored.append(example)
        except PictureError as error:
            failures[example.picture] = str(error)
        report(Progress("Captioning", done / len(examples)))
    if not scored:
        cause = next((f"{path}: {error}" for path, error in failures.items()), "Lower --skip.")
        raise DataError(f"There are no pictures to score. {cause}")
    texts = [example.captions for example in scored], [result.caption for result in results]
    ciders = cider_each(*texts)
    figures: dict[str, Any] = {"pictures": len(scored), "failed": len(failures)} | scores(*texts)
    figures["cider_margin"] = margin_95(ciders)
    for kind, certainty in (("plain", "sure"), ("hedged", "unsure")):
        group = ciders[[result.certainty == certainty for result in results]]
        figures[kind] = len(group)
        figures[f"{kind}_cider"] = round(float(np.mean(group)), 1) if len(group) else None
    figures["withheld"] = sum(result.caption is None for result in results)
    figures["median_ms"] = float(np.median([result.timings_ms["total"] for result in results]))
    order = np.random.default_rng(0).permutation(len(scored))
    figures["shuffled"] = scores(texts[0], [texts[1][index] for index in order])
    evaluation = Evaluation(figures, failures)
    rows = list(zip(ciders.tolist(), scored, results, strict=True))
    write_report(report_file, evaluation.summary(), rows, failures)
    return evaluation
