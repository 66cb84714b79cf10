"""One self-contained HTML page of a data set's pictures, the worst caption first."""

import base64
import io
from html import escape
from pathlib import Path

from PIL import Image

from assistant.engine.result import Result
from assistant.errors import reason
from assistant.sources.pictures import Document
from assistant_training.datasets import DataError, Example

THUMBNAIL_PX = 280
MAX_SHOWN = 1000
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Caption report</title>
<style>
:root { color-scheme: light dark; }
body { font: 1.1rem/1.5 system-ui, sans-serif; max-width: 46rem; margin: auto; padding: 1rem; }
h3 { border-top: 1px solid; padding-top: 1rem; overflow-wrap: anywhere; }
img { max-width: 100%; }
</style>
<main>
<h1>Caption report</h1>"""


def write_report(
    file: Path,
    summary: list[str],
    rows: list[tuple[float, Example, Result]],
    failures: dict[Path, str],
) -> None:
    parts = [_HEAD, "<h2>Scores</h2>", _list(summary)]
    if failures:
        parts.append("<h2>Pictures that could not be opened</h2>")
        parts.append(_list([f"{path.name}: {error}" for path, error in failures.items()]))
    shown = sorted(rows, key=lambda row: row[0])[:MAX_SHOWN]
    parts.append(f"<h2>{len(shown)} pictures, worst first</h2>")
    for cider, example, result in shown:
        parts += [
            f"<h3>CIDEr {cider:.0f}: {escape(example.picture.name)}</h3>",
            f'<img src="{_thumbnail(example.picture)}" alt="{escape(example.captions[0])}">',
            f"<p>Said: <strong>{escape(result.spoken)}</strong></p>",
            f"<p>Reference captions:</p>{_list(list(example.captions))}",
        ]
    try:
        file.write_text("\n".join([*parts, "</main></html>"]), encoding="utf-8", errors="replace")
    except OSError as error:
        raise DataError(f"Cannot write the report {file}: {reason(error)}.") from error


def _list(items: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>"


def _thumbnail(picture: Path) -> str:
    image, jpeg = Image.fromarray(Document(picture).page(0, THUMBNAIL_PX)), io.BytesIO()
    image.thumbnail((THUMBNAIL_PX, THUMBNAIL_PX))
    image.save(jpeg, "JPEG")
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"
