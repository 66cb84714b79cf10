"""What is wrong with a picture, and what to do about it."""

from collections.abc import Set

from assistant.findings import Edge, Problem

ADVICE: dict[Problem, str] = {
    "dark": "Too dark. Turn on a light, or uncover the lens.",
    "bright": "Too bright. Tilt away from the glare, and move back.",
    "blurry": "Blurry. Move back a little, and hold still.",
    "covered": "A finger, or something else, may be covering the lens. Clear it, or move back.",
    "blank": "I see only a blank surface. Move back, or point elsewhere.",
    "noisy": "I see only speckles. Move back, or check the camera.",
    "tiny": "This picture is too small. Use a larger one.",
    "unclear": "I can't make this out. Try another angle.",
}
_TOWARDS: dict[Edge, str] = {"top": "up", "bottom": "down", "left": "left", "right": "right"}


def cut_off_warning(edges: Set[Edge]) -> str:
    """Directions are the camera's own, whichever way up the print is."""
    if edges >= {"left", "right"} or edges >= {"top", "bottom"}:
        move = "back"
    else:
        move = " and ".join(word for edge, word in _TOWARDS.items() if edge in edges)
    return f"Text may be cut off. Move the camera {move}."
