"""Make flat scans look hand-held: perspective, a tilt, slight curl, a shadow and sensor noise.

Usage: python benchmarks/handheld.py SCANS_FOLDER OUT_FOLDER
"""

import sys
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from assistant.sources.pictures import Document
from assistant.vision.resize import scaled


def handheld(page: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    margin = max(page.shape) // 7
    desk = (92, 70, 52)
    page = cv2.copyMakeBorder(page, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=desk)
    height, width = page.shape[:2]
    xs, ys = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    curl = rng.uniform(0.008, 0.016) * width * np.sin(np.pi * xs / width) * (2 * ys / height - 1)
    page = cv2.remap(page, xs, (ys + curl).astype(np.float32), cv2.INTER_LINEAR, borderValue=desk)
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    moved = corners + rng.uniform(-0.05, 0.05, (4, 2)) * (width, height)
    tilt = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-7, 7), 1)
    view = np.vstack([tilt, [0, 0, 1]]) @ cv2.getPerspectiveTransform(corners, moved.astype("f"))
    page = cv2.warpPerspective(page, view, (width, height), borderValue=desk)
    edge = xs / width + 0.5 * ys / height - rng.uniform(0.5, 1)
    light = 0.68 + 0.22 * np.tanh(25 * edge)
    photo = cv2.GaussianBlur(page, (0, 0), 0.8) * light[..., None] + rng.normal(15, 4, page.shape)
    return photo.clip(0, 255).astype(np.uint8)


def main(scans: str, out: str) -> None:
    rng = np.random.default_rng(0)
    Path(out).mkdir(parents=True, exist_ok=True)
    for file in sorted(Path(scans).iterdir()):
        page = Document(file).page()
        photo = handheld(scaled(page, min(1, 2400 / max(page.shape))), rng)
        # Under the scan's own name, so that its labels still fit.
        Image.fromarray(photo).save(Path(out, file.name), "JPEG", quality=88)


if __name__ == "__main__":
    main(*sys.argv[1:])
