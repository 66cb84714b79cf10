"""The two small networks for seven-segment displays: what goes in, and what comes out."""

from pathlib import Path

import cv2
import numpy as np

FINDER = Path(__file__).parents[1] / "weights" / "display_finder.onnx"
READER = FINDER.with_name("display_reader.onnx")

# For each cell, the finder gives the chance that a row of digits is centred on it, and the
# logarithm of their height over FINDER_DIGIT_PX.
CELL_PX = 8
FINDER_DIGIT_PX = 20

# For each step along a crop, the reader gives the chances of SYMBOLS, the chances of KINDS, and
# the digits' middle and height as shares of the crop's height.
CROP_HEIGHT_PX = 32
STEP_PX = 4
SYMBOLS = "_0123456789.:-°CFEHLPAUrondt"  # the first is the blank
KINDS = NO_DISPLAY, UPRIGHT, UPSIDE_DOWN = range(3)

_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 16)
_NEIGHBOURHOOD_PX = (15, 11)
_MEAN_OF_COLOURS = np.full((1, 3), 1 / 3, np.float32)


def network_input(picture: np.ndarray) -> np.ndarray:
    """[4, height, width]: each colour against its surroundings, and then brightness likewise.

    The colours are raised to one contrast everywhere, which shows digits in a dark window.
    Brightness has one scale for the whole picture, which tells lit segments from unlit ones.
    """
    light = cv2.LUT(picture, _LOGARITHMS)
    detail = light - cv2.blur(light, _NEIGHBOURHOOD_PX)
    spread = cv2.blur(cv2.transform(np.abs(detail), _MEAN_OF_COLOURS), _NEIGHBOURHOOD_PX)
    grey = cv2.transform(picture.astype(np.float32), _MEAN_OF_COLOURS)
    planes = np.empty((4, *grey.shape), np.float32)
    planes[:3] = detail.transpose(2, 0, 1) / (1.5 * spread + 0.012)
    ink = grey - cv2.blur(grey, _NEIGHBOURHOOD_PX)
    middle = ink[tuple(slice(side // 4, side - side // 4) for side in ink.shape)]
    planes[3] = (ink / (middle.std() + 1)).clip(-5, 5)
    return planes
