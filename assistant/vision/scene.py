"""Has the view changed? Cheap enough for every frame, and blind to sensor noise and shake."""

from dataclasses import dataclass

import cv2
import numpy as np

from assistant.findings import Change
from assistant.vision.resize import resized

FINE_SIDE_PX = 480
COARSE_SIDE_PX = 120
MAX_SHAKE_SHARE = 0.06
MOVING_SHARE = 0.015  # of the picture's width, between one frame and the next
COARSE_LEVELS = 12  # differences below these, in grey levels, are noise
FINE_LEVELS = 32
SCENE_SHARE = 0.12
DETAIL_PIXELS = 6


@dataclass(frozen=True)
class Glimpse:
    """A frame, small and grey."""

    fine: np.ndarray
    coarse: np.ndarray

    @classmethod
    def of(cls, picture: np.ndarray) -> Glimpse:
        grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
        height, width = (max(8, round(s * COARSE_SIDE_PX / max(grey.shape))) for s in grey.shape)
        ratio = FINE_SIDE_PX // COARSE_SIDE_PX
        fine = resized(grey, ratio * width, ratio * height)
        return cls(fine, resized(fine, width, height).astype(np.float32))

    def sharpness(self) -> float:
        return cv2.norm(cv2.Laplacian(self.fine, cv2.CV_16S))


def is_moving(before: Glimpse, after: Glimpse) -> bool:
    """Between two frames that follow each other."""
    if before.coarse.shape != after.coarse.shape:
        return True
    shift = _shift(before.coarse, after.coarse)
    is_panning = np.hypot(*shift[:, 2]) > MOVING_SHARE * COARSE_SIDE_PX
    return is_panning or _coarse_share(before, after, shift) > SCENE_SHARE / 3


def change(before: Glimpse, after: Glimpse, *, look_closely: bool) -> Change:
    """Without `look_closely`, the answer is never "detail"."""
    if before.coarse.shape != after.coarse.shape:
        return "scene"
    shift = _shift(before.coarse, after.coarse)
    if _coarse_share(before, after, shift) > SCENE_SHARE:
        return "scene"
    if not look_closely:
        return "none"
    shift[:, 2] *= FINE_SIDE_PX / COARSE_SIDE_PX / 2
    warp = _with_turn(cv2.pyrDown(before.fine), cv2.pyrDown(after.fine), shift)
    warp[:, 2] *= 2
    smooth = [cv2.GaussianBlur(glimpse.fine, (3, 3), 0) for glimpse in (before, after)]
    differing = _differing(smooth[0], smooth[1], warp, FINE_LEVELS)
    in_a_patch = cv2.boxFilter(differing, -1, (9, 9), normalize=False)
    return "detail" if in_a_patch.max() >= DETAIL_PIXELS else "none"


def _shift(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """The affine map that undoes a shake. None at all where no match is found."""
    reach = round(MAX_SHAKE_SHARE * min(before.shape)) + 1
    if min(before.std(), after.std()) < 2:
        return np.eye(2, 3, dtype=np.float32)
    match = cv2.matchTemplate(after, before[reach:-reach, reach:-reach], cv2.TM_CCOEFF_NORMED)
    # A plain wall, or a row of print, matches itself nearly as well at every offset.
    x, y = cv2.minMaxLoc(match)[3] if match.max() > match[reach, reach] + 0.005 else (reach, reach)
    return np.array([[1, 0, x - reach], [0, 1, y - reach]], np.float32)


def _with_turn(before: np.ndarray, after: np.ndarray, shift: np.ndarray) -> np.ndarray:
    steps = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 6, 1e-4
    try:
        return cv2.findTransformECC(before, after, shift.copy(), cv2.MOTION_EUCLIDEAN, steps)[1]
    except cv2.error:  # nothing to hold on to
        return shift.copy()


def _coarse_share(before: Glimpse, after: Glimpse, shift: np.ndarray) -> float:
    return float(_differing(before.coarse, after.coarse, shift, COARSE_LEVELS).mean())


def _differing(before: np.ndarray, after: np.ndarray, warp: np.ndarray, levels: int) -> np.ndarray:
    """1 where either picture has a shade that the other lacks within a pixel of that place."""
    size, flags = before.shape[::-1], cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    gain = np.clip((cv2.mean(before)[0] + 1) / (cv2.mean(after)[0] + 1), 0.8, 1.25)  # exposure
    after = cv2.addWeighted(after, gain, after, 0, 0)
    aligned = cv2.warpAffine(after, warp, size, before.copy(), flags, cv2.BORDER_TRANSPARENT)
    near = np.ones((3, 3), np.uint8)
    differing = np.zeros(before.shape, bool)
    for one, other in ((before, aligned), (aligned, before)):
        differing |= cv2.subtract(one, cv2.dilate(other, near)) > levels
        differing |= cv2.subtract(cv2.erode(other, near), one) > levels
    return differing.view(np.uint8)
