"""Pictures with reference captions, from the files that public data sets come in."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import AssistantError, reason

LABEL_FILES = ("labels.jsonl", "Flickr8k.token.txt", "captions.txt", "*.csv", "captions*.json")
PICTURE_COLUMNS = ("image", "file", "filename", "file_name", "image_name", "picture", "photo")
CAPTION_COLUMNS = ("caption", "comment", "description", "text")

Row = tuple[str, str, str | None]  # picture's name, caption, split


class DataError(AssistantError):
    """A data set cannot be read."""


@dataclass(frozen=True)
class Example:
    picture: Path
    captions: tuple[str, ...]


def load_examples(data: Path, split: str | None = None) -> list[Example]:
    """`data` is a labels file or its folder. Where splits are marked, the default is "test"."""
    marked = _marked_examples(data)
    splits = {mark for mark, _ in marked if mark}
    wanted = split.lower() if split else "test" if splits else "all"
    if wanted not in (*splits, "all"):
        choices = ", ".join(sorted({*splits, "all"}))
        raise DataError(f"{data} has no split called {wanted}. With --split, choose: {choices}.")
    return [example for mark, example in marked if wanted in ("all", mark)]


def load_splits(data: Path) -> dict[str, list[Example]]:
    """Pictures that are marked with no split are under the empty name."""
    splits = defaultdict(list)
    for mark, example in _marked_examples(data):
        splits[mark].append(example)
    return dict(splits)


def _marked_examples(data: Path) -> list[tuple[str, Example]]:
    file = _labels_file(data)
    try:
        rows = list(_rows(file))
    except OSError as error:
        raise DataError(f"Cannot open {file}: {reason(error)}.") from error
    except UnicodeDecodeError as error:
        raise DataError(f"{file} is not UTF-8 text. Save it again as UTF-8.") from error
    except (ValueError, LookupError, TypeError, AttributeError, csv.Error) as error:
        raise DataError(
            f"{file} is not COCO caption JSON, a Flickr8k token file, a CSV file with the "
            "columns image and caption, or JSON lines with the fields file and captions."
        ) from error
    captions: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name, caption, split in rows:
        if caption.strip():
            mark = str(split or "").strip().lower()
            captions[name.strip().replace("\\", "/")][mark].append(" ".join(caption.split()))
    if not captions:
        raise DataError(f"{file} holds no captions.")
    folders = _picture_folders(file)
    return [
        (mark, Example(_find(name, folders), tuple(texts)))
        for name, by_mark in captions.items()
        for mark, texts in by_mark.items()
    ]


def _labels_file(data: Path) -> Path:
    if not data.is_dir():
        return data
    for pattern in LABEL_FILES:
        found = sorted([*data.glob(pattern), *data.glob(f"*/{pattern}")])
        if len(found) > 1:
            raise DataError(f"{data} holds both {found[0].name} and {found[1].name}. Name one.")
        if found:
            return found[0]
    raise DataError(f"{data} holds no captions file that I know. Name the file itself.")


def _rows(file: Path) -> Iterator[Row]:
    text = file.read_text(encoding="utf-8-sig")
    lines = [line for line in text.split("\n") if line.strip()]
    if file.suffix.lower() == ".jsonl":
        for label in map(json.loads, lines):
            captions = label["captions"]
            for caption in [captions] if isinstance(captions, str) else captions:
                yield label["file"], caption.strip(), label.get("split")
    elif file.suffix.lower() == ".json":
        coco = json.loads(text)
        names = {image["id"]: image["file_name"] for image in coco["images"]}
        for note in coco["annotations"]:
            yield names[note["image_id"]], note["caption"].strip(), None
    else:
        is_token_file = re.match(r"\S+#\d+\s", lines[0].strip())
        rows = _token_rows(lines) if is_token_file else _table_rows(text)
        splits = {
            name: split
            for split in ("train", "dev", "test")
            for listing in file.parent.glob(f"Flickr_8k.{split}Images.txt")
            for name in listing.read_text(encoding="utf-8-sig").split()
        }
        yield from ((name, caption, mark or splits.get(name)) for name, caption, mark in rows)


def _token_rows(lines: list[str]) -> Iterator[Row]:
    for line in lines:
        name, caption = re.split(r"#\d+(?:\s|$)", line, maxsplit=1)
        yield name, caption, None


def _table_rows(text: str) -> Iterator[Row]:
    """Rows below the header, which also shows the delimiter. A title may stand above it."""
    for delimiter in ",;\t|":
        table = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        for cells in table:
            header = [cell.strip().lower() for cell in cells]
            pictures = [i for i, name in enumerate(header) if name in PICTURE_COLUMNS]
            captions = [i for i, name in enumerate(header) if name in CAPTION_COLUMNS]
            if pictures and captions:
                # Flickr8k's captions come last, and often hold commas without quotes.
                end = None if captions[0] == len(header) - 1 else captions[0] + 1
                for row in table:
                    if len(row) > pictures[0] and row[pictures[0]].strip():
                        caption = f"{delimiter} ".join(row[captions[0] : end])
                        mark = dict(zip(header, row, strict=False)).get("split")
                        yield row[pictures[0]], caption, mark
                return
    raise ValueError("no header")


def _picture_folders(file: Path) -> list[Path]:
    """Beside the file, one folder down, or, as COCO and Flickr8k unpack, in a sibling folder."""
    here = file.resolve().parent
    year = file.stem.removeprefix("captions_")
    siblings = (year, "images", "Images", "Flicker8k_Dataset", "Flickr8k_Dataset")
    below = sorted(path for path in here.iterdir() if path.is_dir())
    return [here, *below, *(here.parent / name for name in siblings)]


def _find(name: str, folders: list[Path]) -> Path:
    return next((f / name for f in folders if (f / name).is_file()), folders[0] / name)
