"""Any Pillow picture as 8-bit sRGB, the way a viewer would show it."""

import io
from contextlib import suppress

import numpy as np
from PIL import Image, ImageCms

_SRGB = ImageCms.createProfile("sRGB")


def to_rgb(image: Image.Image) -> np.ndarray:
    if image.mode.startswith(("I", "F")):
        image = _to_eight_bits(image)
    profile, alpha = image.info.get("icc_profile"), None
    if image.has_transparency_data:
        image = image.convert("RGBA")
        alpha = image.getchannel("A")
    if image.mode not in ("RGB", "CMYK", "L"):
        image = image.convert("RGB")
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):  # viewers ignore a broken profile too
            image = _through_profile(image, ImageCms.ImageCmsProfile(io.BytesIO(profile)))
    if image.mode != "RGB":
        image = image.convert("RGB")
    return np.asarray(_flattened(image, alpha) if alpha else image)


def _to_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255, which turns a 16-bit picture white."""
    values = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
    peak = float(values.max())
    ranges = (255, 4095, 65535) if image.mode != "F" else (1, 255, 4095, 65535)
    white = next((top for top in ranges if peak <= top), peak)
    return Image.fromarray(np.rint(values * (255 / white)).astype(np.uint8))


def _through_profile(image: Image.Image, profile: ImageCms.ImageCmsProfile) -> Image.Image:
    if (profile.profile.profile_description or "").startswith("sRGB"):
        return image
    return ImageCms.profileToProfile(image, profile, _SRGB, outputMode="RGB") or image


def _flattened(image: Image.Image, alpha: Image.Image) -> Image.Image:
    """On white, unless what is drawn is itself light, as white lettering is."""
    counts = image.convert("L").histogram(alpha.point(lambda opacity: 255 * (opacity > 127)))
    is_light = sum(counts[200:]) > 0.6 * sum(counts) and sum(counts[:80]) < 0.01 * sum(counts)
    background = Image.new("RGB", image.size, "black" if is_light else "white")
    return Image.composite(image, background, alpha)
