"""Barcodes and QR codes, through zxing-cpp."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np
import zxingcpp

from assistant.findings import Code
from assistant.vision.crew import Crew
from assistant.vision.resize import rotated, scaled

GLANCE_SIDE_PX = 1280
SEARCH_SIDE_PX = 1000


def glance_for_codes(picture: np.ndarray) -> tuple[Code, ...]:
    """One cheap pass, for a picture that probably has none."""
    return _decode(_grey(picture, GLANCE_SIDE_PX))


def search_for_codes(
    picture: np.ndarray, threads: int, check_cancel: Callable[[], None]
) -> tuple[Code, ...]:
    """Further tries for blur and tilt. So many tries could misread, so two of them must agree."""
    if codes := _decode(_grey(picture, max(picture.shape))):
        return codes
    seen: set[Code] = set()
    attempts = _retouched(_grey(picture, SEARCH_SIDE_PX))
    for codes in Crew(threads, jobs_ahead_each=1).map(_decode, attempts, check_cancel):
        if agreed := tuple(code for code in codes if code in seen or _corrects_errors(code)):
            return agreed
        seen.update(codes)
    return ()


def _grey(picture: np.ndarray, side_px: int) -> np.ndarray:
    return scaled(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), min(1, side_px / max(picture.shape)))


def _decode(grey: np.ndarray) -> tuple[Code, ...]:
    found = zxingcpp.read_barcodes(grey, text_mode=zxingcpp.TextMode.Plain)
    return tuple(dict.fromkeys(map(_code, found)))


def _code(found: zxingcpp.Barcode) -> Code:
    kind, value = str(found.format), found.text
    printed = found.extra.get("UPCE") if isinstance(found.extra, dict) else None
    # A UPC-A has the bars of an EAN-13 that starts with 0, and is printed without that 0.
    if kind in ("EAN-13", "UPC-A") and len(value) == 13 and value.startswith("0"):
        printed = value[1:]
    return Code(kind, value, printed, is_gs1=found.content_type == zxingcpp.ContentType.GS1)


def _corrects_errors(code: Code) -> bool:
    return any(name in code.format for name in ("QR", "Matrix", "Aztec", "PDF417"))


def _retouched(grey: np.ndarray) -> Iterator[np.ndarray]:
    large = scaled(grey, min(2, 1.4 * SEARCH_SIDE_PX / max(grey.shape)))
    yield large
    yield scaled(grey, 0.5)
    for sigma_px, amount in ((2, 2), (3, 3), (5, 2), (4, 5), (8, 3)):
        yield _sharpened(large, sigma_px, amount)
    yield cv2.createCLAHE(3.0, (4, 4)).apply(cv2.GaussianBlur(large, (0, 0), 1.5))
    for degrees in (45, 22, 68, 11, 79, 34, 56):  # zxing scans only rows and columns
        tilted = rotated(large, degrees)
        yield tilted
        yield _sharpened(tilted, 3, 2)


def _sharpened(grey: np.ndarray, sigma_px: float, amount: float) -> np.ndarray:
    return cv2.addWeighted(grey, 1 + amount, cv2.GaussianBlur(grey, (0, 0), sigma_px), -amount, 0)
