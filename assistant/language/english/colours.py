"""The words for colours and light."""

from assistant.findings import Colours, Light

NO_COLOUR = "Black, or too dark to tell."
_LEVELS = (
    (12, "Dark"),
    (55, "Dim"),
    (150, "Moderate light"),
    (215, "Bright"),
    (256, "Very bright"),
)
_SIDES = {"left": "on the left", "right": "on the right", "top": "above", "bottom": "below"}


def colour_sentence(colours: Colours) -> str:
    said = _colours(colours) if colours.names else NO_COLOUR
    return f"The colour in the middle is {said[0].lower()}{said[1:]}" if colours.is_reply else said


def _colours(colours: Colours) -> str:
    *firsts, last = colours.names
    joiner = ", and " if " or " in "".join(colours.names) else " and "
    names = joiner.join(filter(None, (", ".join(firsts), last)))
    if colours.is_mixed:
        return f"A mix of colours, with some {names}."
    if not colours.is_dim:
        names += f", with some {colours.accent}" if colours.accent else ""
        return f"{names.capitalize()}."
    if set(colours.names) <= {"black", "dark grey"}:
        return NO_COLOUR
    return f"Possibly {names}, but the light is dim."


def light_sentence(light: Light) -> str:
    level = next(name for below, name in _LEVELS if light.level < below)
    return f"{level}, brightest {_SIDES[light.side]}." if light.side else f"{level}."
