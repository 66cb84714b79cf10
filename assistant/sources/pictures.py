"""Open a picture or a document of several pages, from a path, bytes, Pillow or an array."""

import codecs
import io
import math
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from assistant.errors import NotAPicture, PictureError, PictureTooLarge, reason
from assistant.sources.profiles import to_rgb

if TYPE_CHECKING:
    from assistant.sources.pdf import Pdf


@dataclass(frozen=True)
class Screenshot:
    """No camera took it, so none can take it better."""

    image: Image.Image


Source = str | os.PathLike[str] | bytes | Image.Image | np.ndarray | Screenshot

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_MEGAPIXELS = 120
MAX_PAGES = 500
# Only these: Pillow hands some other formats to outside programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "GIF", "BMP")
# It bounds memory, and the warnings filter is not safe across threads.
_ONE_AT_A_TIME = threading.Lock()

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class Document:
    """One page or several. Limits are checked before any pixels are decoded."""

    def __init__(self, source: Source) -> None:
        self.page_count = 1
        self.pdf: Pdf | None = None
        self._is_screenshot = isinstance(source, Screenshot)
        source = source.image if isinstance(source, Screenshot) else source
        self.is_reduced = False  # whether the last page was given smaller than it could be
        self._is_drafted, self._data = False, b""
        self._owns_image = not isinstance(source, Image.Image)
        self._content: Image.Image | np.ndarray
        if isinstance(source, np.ndarray):
            self._content = _checked_array(source)
        elif isinstance(source, Image.Image):
            self._content = source
        else:
            self._open(_file_bytes(source))
        if self.page_count > MAX_PAGES:
            raise PictureTooLarge(f"This file has over {MAX_PAGES} pages. Split it into parts.")

    @property
    def is_photo(self) -> bool:
        return not (self.pdf or self._is_screenshot) and self.page_count == 1

    @property
    def content(self) -> bytes | np.ndarray:
        """What tells it from any other."""
        if self._data:
            return self._data
        return self._content if isinstance(self._content, np.ndarray) else self.page()

    def page(self, index: int = 0, needed_side_px: int = 4000) -> np.ndarray:
        """Upright RGB. One with far more pixels than a 4 by 3 of that side comes smaller."""
        if self._is_drafted:
            self._open(self._data)
        with _decoding():
            if self.pdf:
                self.is_reduced = True
                return self.pdf.picture(index, needed_side_px)
            image = self._content
            if isinstance(image, np.ndarray):
                return image
            if self.page_count > 1:
                image.seek(index)
            _check_size(*image.size)
            # By area, or a long receipt would lose the width that its print needs.
            spare = math.sqrt(image.width * image.height / 0.75) / needed_side_px
            full_size = image.size
            if self._owns_image:  # a JPEG can skip most of its decoding
                image.draft(None, (math.ceil(image.width / spare), math.ceil(image.height / spare)))
            self._is_drafted = self.is_reduced = image.size != full_size
            if not self._owns_image:
                image = ImageOps.exif_transpose(image)
            else:
                ImageOps.exif_transpose(image, in_place=True)
            is_plain = image.mode == "RGB" and not image.has_transparency_data
            if (
                spare >= 2 and is_plain and not self._is_drafted
            ):  # a colour profile is slow to apply
                image, self.is_reduced = image.reduce(int(spare)), True
            return to_rgb(image)

    def _open(self, data: bytes) -> None:
        self._data = data
        if data.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"%PDF-"):
            from assistant.sources.pdf import Pdf  # slow to import, and seldom needed

            self.pdf = Pdf(data)
            self.page_count = self.pdf.page_count
            return
        with _decoding():
            try:
                self._content = image = Image.open(io.BytesIO(data), formats=_FORMATS)
            except UnidentifiedImageError as error:
                raise NotAPicture(
                    "This file is not a picture that I can open, or it is damaged. "
                    "Use JPEG, PNG, HEIC, AVIF, WebP, TIFF, GIF, BMP or PDF."
                ) from error
            if image.format == "TIFF":  # other formats' frames are animation or depth, not pages
                self.page_count = getattr(image, "n_frames", 1)


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        # The warnings are about odd metadata, or Pillow's own limit.
        with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
            yield
    except PictureError:
        raise
    except (Image.DecompressionBombError, MemoryError) as error:
        raise _too_many_pixels() from error
    except Exception as error:  # each decoder fails in its own way
        raise PictureError("This picture is damaged or cut off. Take or copy it again.") from error


def _file_bytes(source: str | os.PathLike[str] | bytes) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    else:
        path = Path(source).expanduser()
        if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises on a name that is too long)
            raise PictureError("This is a folder. Name a picture inside it.")
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except (FileNotFoundError, ValueError) as error:
            raise PictureError("There is no such file. Check its name and folder.") from error
        except OSError as error:
            raise PictureError(f"This file cannot be opened: {reason(error)}.") from error
    if not data:
        raise PictureError("This file is empty. Take or copy the picture again.")
    if len(data) > MAX_BYTES:
        raise PictureTooLarge(f"This file is over {MAX_MEGABYTES} megabytes. Save a smaller copy.")
    return data


def _checked_array(array: np.ndarray) -> np.ndarray:
    if array.dtype != np.uint8 or array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)):
        raise PictureError("An array must be uint8, with the shape height, width, 3, in RGB order.")
    _check_size(*array.shape[:2])
    return (
        np.ascontiguousarray(array) if array.shape[2:] == (3,) else to_rgb(Image.fromarray(array))
    )


def _check_size(width_px: int, height_px: int) -> None:
    if not width_px * height_px:
        raise PictureError("This picture has no pixels. Take it again.")
    if width_px * height_px > MAX_MEGAPIXELS * 1e6:
        raise _too_many_pixels()


def _too_many_pixels() -> PictureError:
    return PictureTooLarge(
        f"This picture is over {MAX_MEGAPIXELS} megapixels. Save a smaller copy."
    )
