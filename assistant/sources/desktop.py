"""The screen and the clipboard, in place of a picture."""

from pathlib import Path

from PIL import Image, ImageGrab

from assistant.errors import PictureError
from assistant.sources.pictures import Screenshot, Source


def screen() -> Screenshot:
    try:
        return Screenshot(ImageGrab.grab(all_screens=True))
    except (OSError, ValueError) as error:
        raise PictureError(
            "The screen cannot be captured. Run this on the desktop, with leave to record the "
            "screen. On Wayland, install gnome-screenshot, grim or spectacle."
        ) from error


def clipboard() -> Source:
    """A picture, or the first of the files that were copied."""
    try:
        held = ImageGrab.grabclipboard()
    except (OSError, NotImplementedError) as error:
        raise PictureError(
            "The clipboard cannot be read. Run this on the desktop. "
            "On Linux, install xclip or wl-clipboard."
        ) from error
    if not held:
        raise PictureError("There is no picture on the clipboard. Copy one, then try again.")
    return Screenshot(held) if isinstance(held, Image.Image) else Path(held[0])
