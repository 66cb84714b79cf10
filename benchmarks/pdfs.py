"""Read a typeset PDF of many pages, and count the words that differ from what was set.

Usage: python benchmarks/pdfs.py [--pages N] [--seed N]
"""

import argparse
import io
import textwrap
import time
from random import Random

import jiwer
from reportlab.pdfgen.canvas import Canvas

from assistant import Assistant, Settings
from assistant.lexicon import listed


def typeset(pages: int, rng: Random) -> tuple[bytes, str]:
    """A heading and about 450 words a page, with an amount in every sentence."""
    file, lines, vocabulary = io.BytesIO(), [], sorted(w for w in listed("common") if len(w) < 9)
    canvas = Canvas(file)
    for page in range(pages):
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawString(60, 790, heading := f"Section {page + 1} of the report")
        canvas.setFont("Times-Roman", 11)
        lines.append(heading)
        y = 760
        for _ in range(6):
            sentences = (
                f"The {' '.join(rng.choices(vocabulary, k=11))} cost ${rng.uniform(1, 9999):,.2f}."
                for _ in range(5)
            )
            for line in textwrap.wrap(" ".join(sentences), 95):
                canvas.drawString(60, y := y - 14, line)
                lines.append(line)
            y -= 14
        canvas.showPage()
    canvas.save()
    return file.getvalue(), " ".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    file, truth = typeset(options.pages, Random(options.seed))
    assistant = Assistant(Settings())
    assistant.load(caption=False)
    start_s = time.perf_counter()
    text = " ".join(assistant.read(file).text.split())
    print(f"{time.perf_counter() - start_s:.1f} s, word error {jiwer.wer(truth, text):.2%}")


if __name__ == "__main__":
    main()
