"""The words for colours and light."""

from collections.abc import Sequence

from assistant.results import Light

NO_COLOUR = "The light is too poor to tell the colour."
_LEVELS = (
    (12, "Dark"),
    (55, "Dim"),
    (150, "Moderate light"),
    (215, "Bright"),
    (256, "Very bright"),
)
_SIDES = {"left": "on the left", "right": "on the right", "top": "above", "bottom": "below"}


def colour_sentence(names: Sequence[str]) -> str:
    return f"{' and '.join(names).capitalize()}."


def light_sentence(light: Light) -> str:
    level = next(name for below, name in _LEVELS if light.level < below)
    return f"{level}, brightest {_SIDES[light.side]}." if light.side else f"{level}."
