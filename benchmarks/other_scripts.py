"""Signs in other scripts, and mirrored ones, in fonts that were not trained on where there are any.

Usage: python benchmarks/other_scripts.py [--pictures N] [--seed N]
"""

import argparse
from collections import Counter
from random import Random

import numpy as np

from assistant import Assistant, Settings
from assistant_training.drawn.fonts import any_font
from assistant_training.drawn.typeset import Run
from printed_numbers import photo_of

SIGNS = {
    "Cyrillic": (
        "Не курить|Выход на улицу|Аптека открыта|Осторожно, ступенька|Хлеб и молоко|Вхід заборонено"  # noqa: RUF001
        "|Касса закрыта|Перерыв на обед|Остановка автобуса|Нет сдачи|Срок годности|Добро пожаловать"  # noqa: RUF001
    ),
    "Greek": "Φαρμακείο|Απαγορεύεται το κάπνισμα|Κλειστό σήμερα|Είσοδος|Στάση λεωφορείου|Ταμείο",
    "other": (
        "אין כניסה|יציאת חירום|ممنوع الدخول|صيدلية|प्रवेश निषेध|ห้ามเข้า|출입 금지|禁止吸烟|おてあらい"
    ),
    "mirrored": "Push to open|Room 52|Closed on Monday|Exit|Platform 8|Size 12|Mind the step",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    assistant, rng, counts = Assistant(Settings()), Random(options.seed), Counter[tuple[str, str]]()
    for kind in list(SIGNS) * (options.pictures // len(SIGNS)):
        text = rng.choice(SIGNS[kind].split("|"))
        text = rng.choice([text, text.upper()])
        font = any_font(rng, text, held_out=kind != "other")
        picture = photo_of([[Run(text)]], font, rng.randint(28, 70), rng)
        result = assistant.read(np.fliplr(picture) if kind == "mirrored" else picture)
        is_right = (
            result.text.lower() == text.lower()
            if kind == "mirrored"
            else not result.text and "script" in result.spoken
        )
        outcome = "right" if is_right else "misread" if result.text else "not read"
        counts[kind, outcome] += 1
        if not is_right:
            print(f"{outcome}, {font.file.stem}: {text} {result.text!r}")
    for (kind, outcome), count in sorted(counts.items()):
        print(f"{kind}: {count} {outcome}")


if __name__ == "__main__":
    main()
