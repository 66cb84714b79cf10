"""The standard caption scores, by pycocoevalcap, each from 0 to 100 (CIDEr can pass 100)."""

import re
import shutil
from collections.abc import Sequence

import numpy as np
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.meteor.meteor import Meteor
from pycocoevalcap.rouge.rouge import Rouge

References = Sequence[Sequence[str]]
Texts = dict[int, list[str]]


def cider_each(references: References, captions: Sequence[str | None]) -> np.ndarray:
    """A caption that was withheld scores as an empty one."""
    return 100 * Cider().compute_score(*_tokenized(references, captions))[1]


def scores(references: References, captions: Sequence[str | None]) -> dict[str, float | None]:
    """METEOR is a Java program, and is None where there is no Java."""
    texts = _tokenized(references, captions)
    bleu = Bleu(4).compute_score(*texts, verbose=0)[0]
    found = {f"bleu{n}": score for n, score in enumerate(bleu, 1)}
    found["meteor"] = _meteor(*texts) if shutil.which("java") else None
    found["rouge_l"] = Rouge().compute_score(*texts)[0]
    found["cider"] = Cider().compute_score(*texts)[0]
    return {name: None if s is None else round(100 * float(s), 1) for name, s in found.items()}


def margin_95(values: np.ndarray) -> float:
    """Half the width of the 95% interval of their mean."""
    return round(1.96 * float(np.std(values)) / max(1, len(values) - 1) ** 0.5, 1)


def _meteor(references: Texts, captions: Texts) -> float | None:
    meteor = Meteor()
    try:
        return meteor.compute_score(references, captions)[0]
    except OSError, ValueError:  # macOS has a `java` that only says to install one
        meteor.lock.release()
        return None
    finally:
        meteor.meteor_p.kill()
        meteor.meteor_p.communicate()


def _tokenized(references: References, captions: Sequence[str | None]) -> tuple[Texts, Texts]:
    def words(text: str | None) -> str:
        return " ".join(re.findall(r"[^\W_]+", (text or "").lower()))

    return (
        {index: [words(text) for text in texts] for index, texts in enumerate(references)},
        {index: [words(text)] for index, text in enumerate(captions)},
    )
