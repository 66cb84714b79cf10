"""Forms, tables and crossed-out print, in many layouts, each with what it truly holds."""

from collections.abc import Callable
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

Fonts = Callable[[int], ImageFont.FreeTypeFont | ImageFont.ImageFont]
OPTIONS = (
    *("Email", "Large print", "I have asthma", "Owner", "Vegetarian", "Monthly", "By post"),
    *("Other", "Do not share my details", "Door delivery", "Weekends only", "Single", "Retired"),
    *("Over sixty", "Paper copy", "I take blood thinners", "Gift wrap", "Dairy free", "Online"),
)
ITEMS = (
    *("Rent", "Water bill", "Refund", "Salary", "Oak Road", "Market Square", "Lentil soup"),
    *("Library", "Cash machine", "Old Harbour", "Insurance", "Fruit salad", "Pension", "Dentist"),
)
NAMES = {
    "money": ("Paid in", "Paid out", "Balance", "Price", "Tax", "Credit", "Debit"),
    "time": ("Monday", "Friday", "Bus 1", "Bus 2", "Early", "Late", "Sunday"),
    "count": ("Adults", "Stock", "Morning", "Noon", "Night", "Sold", "Left"),
    "sign": ("Nuts", "Milk", "Gluten", "Egg", "Soya", "Fish", "Celery"),
}
PENS = ("black", "#123a9a", "#444", "#a02020")


def form(rng: Random, fonts: Fonts) -> tuple[np.ndarray, dict[str, bool]]:
    """With whether each option is ticked."""
    size = rng.randint(24, 40)
    font, side = fonts(size), round(size * rng.uniform(0.75, 1.25))
    pitch, columns = round(max(size, side) * rng.uniform(1.45, 2.2)), rng.choice((1, 1, 2))
    labels = rng.sample(OPTIONS, columns * rng.randint(2, 5))
    page = Image.new(
        "RGB", (size * (4 + 17 * columns), pitch * (4 + len(labels) // columns)), "white"
    )
    draw, is_round, place = ImageDraw.Draw(page), rng.random() < 0.25, rng.choice("llllrf")
    gap, stroke = size * rng.uniform(0.4, 1.1), max(1, round(size * rng.uniform(0.04, 0.09)))
    outline, pen, style = (
        rng.choice(("black", "#333", "#666")),
        rng.choice(PENS),
        rng.choice("vvxXf"),
    )
    draw.text((2 * size, pitch), "Choose all that apply", "black", font, "lm")
    states = {label: rng.random() < 0.4 for label in labels}
    for index, label in enumerate(labels):
        x, y = size * (2.0 + 17 * (index % columns)), pitch * (2.4 + index // columns)
        draw.text((x + (side + gap) * (place == "l"), y), label, "black", font, "lm")
        longest = max(font.getlength(each) for each in labels)
        x += {"l": 0, "r": font.getlength(label) + gap, "f": longest + gap}[place]
        corners = x, y - side / 2, x + side, y + side / 2
        (draw.ellipse if is_round else draw.rectangle)(corners, None, outline, stroke)
        if states[label]:
            _mark(draw, rng, (x, y - side / 2, side), "o" if is_round else style, pen)
    return np.asarray(page), states


def _mark(
    draw: ImageDraw.ImageDraw, rng: Random, box: tuple[float, float, int], style: str, pen: str
) -> None:
    x, y, side = box

    def points(*shares: tuple[float, float]) -> list[tuple[float, float]]:
        return [(x + side * rng.gauss(a, 0.04), y + side * rng.gauss(b, 0.04)) for a, b in shares]

    width, spill = max(2, round(side * rng.uniform(0.07, 0.14))), rng.uniform(0, 0.4)
    if style == "o":
        draw.ellipse((x + 0.25 * side, y + 0.25 * side, x + 0.75 * side, y + 0.75 * side), pen)
    elif style == "v":
        draw.line(points((0.15, 0.5), (0.4, 0.8), (0.85 + spill, 0.15 - spill)), pen, width)
    elif style == "f":
        draw.rectangle((x, y, x + side, y + side), "#1668d0")
        draw.line(points((0.22, 0.5), (0.42, 0.72), (0.78, 0.28)), "white", width)
    else:
        near = 0.18 if style == "x" else -0.1
        draw.line(points((near, near), (1 - near, 1 - near)), pen, width)
        draw.line(points((near, 1 - near), (1 - near, near)), pen, width)


def table(rng: Random, fonts: Fonts) -> tuple[np.ndarray, list[list[str]]]:
    """With its rows, of which the first names the columns."""
    size, kind = rng.randint(22, 36), rng.choice(list(NAMES))
    font, names = fonts(size), rng.sample(NAMES[kind], rng.randint(2, 5))
    signs = rng.choice(("X", "+-"))

    def value() -> str:
        return {
            "money": f"{rng.uniform(1, 10 ** rng.randint(1, 4)):,.2f}",
            "time": f"{rng.randint(5, 23):02}:{rng.randint(0, 59):02}",
            "count": str(rng.randint(1, 10 ** rng.randint(1, 2))),
            "sign": rng.choice(signs),
        }[kind]

    rows = [["Item", *names]]
    for item in rng.sample(ITEMS, rng.randint(3, 9)):
        kept = rng.randrange(len(names))
        rows.append(
            [item, *(value() * (i == kept or rng.random() < 0.6) for i in range(len(names)))]
        )
    gap, pitch = size * rng.uniform(1.2, 3), round(size * rng.uniform(1.45, 2.3))
    widths = [max(map(font.getlength, column)) + gap for column in zip(*rows, strict=True)]
    edges, top = 2 * size + np.cumsum([0, *widths]), 3 * pitch
    page = Image.new("RGB", (round(edges[-1]) + 2 * size, pitch * (len(rows) + 6)), "white")
    draw, style, align = (
        ImageDraw.Draw(page),
        rng.choice(("grid", "rules", "zebra", "bare")),
        rng.choice("lmr"),
    )
    draw.text((2 * size, 1.5 * pitch), "Summary for this month", "black", font, "lm")
    draw.text((2 * size, top + (len(rows) + 1.4) * pitch), "Keep this page", "black", font, "lm")
    for index, row in enumerate(rows):
        y, is_banner = top + index * pitch, style == "zebra" and not index
        if style == "zebra" and index % 2 == 0:
            draw.rectangle((edges[0], y, edges[-1], y + pitch), "#245" if is_banner else "#e6e9ee")
        elif style == "rules":
            draw.line((edges[0], y + pitch, edges[-1], y + pitch), "#777", 1 + (not index))
        for column, text in enumerate(row):
            left, right = edges[column], edges[column + 1]
            if style == "grid":
                draw.rectangle((left, y, right, y + pitch), None, "black")
            side = align if column else "l"
            x = {"l": left + gap / 2, "m": (left + right) / 2, "r": right - gap / 2}[side]
            draw.text((x, y + pitch / 2), text, "white" if is_banner else "black", font, f"{side}m")
    return np.asarray(page), rows


def crossed_out(rng: Random, fonts: Fonts) -> tuple[np.ndarray, str, str]:
    """With what is struck out, and what replaces it."""
    size = rng.randint(24, 60)
    old, new = rng.choice(
        [
            [f"${rng.uniform(5, 300):.2f}" for _ in range(2)],
            rng.sample(("Monday", "Friday", "Sunday", "Tuesday"), 2),
            [f"{hour}:{rng.randint(10, 59)}" for hour in rng.sample(range(8, 20), 2)],
        ]
    )
    font, lead = fonts(size), rng.choice(("", "Changed to ", "Now "))
    page = Image.new("RGB", (16 * size, 7 * size), "white")
    draw = ImageDraw.Draw(page)
    draw.text((size, 1.5 * size), "Please take note", "black", font, "lm")
    draw.text((size, 3.5 * size), f"{lead}{old}  {new}", "black", font, "lm")
    draw.text((size, 5.5 * size), "Thank you all", "black", font, "lm")
    left, y = size + font.getlength(lead), size * rng.uniform(3.5, 3.6)
    rise = size * rng.choice((0, 0, rng.uniform(0, 0.12)))
    ends = left - 2, y + rise, left + font.getlength(old) + 2, y - rise
    draw.line(ends, rng.choice(PENS), max(2, round(size * rng.uniform(0.05, 0.08))))
    return np.asarray(page), old, new
