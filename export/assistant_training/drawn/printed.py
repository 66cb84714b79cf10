"""Flat pictures of pages, labels, signs, screens and digital displays."""

import colorsys
import textwrap
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw

from assistant_training.drawn import wording
from assistant_training.drawn.fonts import any_font

Colour = tuple[int, ...]
Area = tuple[float, float, float, float]  # left, top, right, bottom
WHITE, BLACK = (255, 255, 255), (15, 15, 15)
_SEGMENTS = "012456 25 02346 02356 1235 01356 013456 025 0123456 012356"  # of each digit
_SEGMENT_ENDS = ("0010", "0001", "1011", "0111", "0102", "1112", "0212")  # x, y, x, y


class Sheet:
    """Its sentences are about people and things, since that is what misleads a captioner."""

    def __init__(self, rng: Random, sentences: list[str], size: tuple[int, int], paper: Colour):
        self.rng, self._sentences, self.font = rng, sentences, any_font(rng)
        self.image = Image.new("RGB", size, paper)
        self.draw, self.ink = ImageDraw.Draw(self.image), ink_for(paper)
        self.width, self.height = size

    def phrase(self, most_words: int) -> str:
        words = self.rng.choice(self._sentences).split()[self.rng.randint(0, 1) :]
        text = " ".join(words[: self.rng.randint(1, most_words)])
        return self.rng.choice([str.upper, str.title, str.capitalize, str.capitalize])(text)

    def write(
        self, x: float, y: float, text: str, size: float, ink: Colour = (), anchor: str = "la"
    ) -> None:
        self.draw.text((x, y), text, ink or self.ink, self.font.sized(size), anchor)

    def prose(self, area: Area, size: float, ink: Colour = ()) -> None:
        text = ". ".join(
            s.strip(". ").capitalize() for s in self.rng.choices(self._sentences, k=40)
        )
        lines = textwrap.wrap(text, max(6, int((area[2] - area[0]) / size * 1.9)))
        for y, line in zip(np.arange(area[1], area[3] - size, 1.35 * size), lines, strict=False):
            self.write(area[0], y, line, size, ink)

    def table(self, area: Area, size: float, columns: int) -> None:
        is_ruled, pitch = self.rng.random() < 0.5, size * self.rng.uniform(1.3, 2.2)
        for y in np.arange(area[1], area[3] - size, pitch):
            self.write(area[0], y, self.phrase(3), size)
            for x in np.linspace(area[2], (area[0] + area[2]) / 2, columns):
                self.write(x, y, wording.amount(self.rng), size, anchor="ra")
            if is_ruled:
                self.draw.line((area[0], y - 2, area[2], y - 2), self.ink)

    def bars(self, area: Area) -> None:
        for x in np.arange(area[0], area[2], 6):
            self.draw.rectangle((x, area[1], x + self.rng.choice([0, 1, 3, 4]), area[3]), self.ink)

    def fill(self, area: Area, size: float, photo: np.ndarray) -> None:
        """With a random run of headings, bands, paragraphs, tables and the odd picture."""
        rng, (left, y, right, bottom) = self.rng, area
        while y < bottom - size:
            end = min(bottom, y + size * rng.uniform(3, 12))
            match rng.choices(range(6), [2, 1, 4, 2, 0.3, 1])[0]:
                case 0:
                    self.write(left, y, self.phrase(4), size * 1.6, rng.choice([(), vivid(rng)]))
                    end = y + 2 * size
                case 1:
                    self.draw.rectangle((left, y, right, end := y + 2 * size), band := vivid(rng))
                    self.write(left + size, y + 0.4 * size, self.phrase(5), size, ink_for(band))
                case 2:
                    self.prose((left, y, right, end), size)
                case 3:
                    self.table((left, y, right, end), size, rng.randint(1, 4))
                case 4:
                    box = int((right - left) / 3) + 1, int(end - y) + 1
                    self.image.paste(Image.fromarray(photo).resize(box), (int(left), int(y)))
                case _:
                    self.write(left, y, f"{self.phrase(3)}: {wording.amount(rng)}", size)
                    end = y + size
            y = end + size * rng.uniform(0.3, 1.5)


def vivid(rng: Random) -> Colour:
    rgb = colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.4, 1), rng.uniform(0.25, 1))
    return tuple(int(255 * each) for each in rgb)


def pale(rng: Random) -> Colour:
    return rng.choice([WHITE, tuple(rng.randint(225, 255) for _ in "rgb")])


def ink_for(paper: Colour) -> Colour:
    return BLACK if np.dot(paper, (0.3, 0.6, 0.1)) > 130 else WHITE


def page(rng: Random, sentences: list[str], photo: np.ndarray) -> Image.Image:
    size = rng.choice([(720, 1000)] * 3 + [(1000, 700), (420, 1000)])
    sheet, size_px = Sheet(rng, sentences, size, pale(rng)), rng.uniform(11, 24)
    margin, bottom = rng.uniform(25, 80), sheet.height * rng.choice([0.93, rng.uniform(0.4, 0.9)])
    area = margin, margin, sheet.width - margin, bottom
    if sheet.width < 500:  # a receipt
        for y in range(30, 200, 34):
            sheet.write(210, y, sheet.phrase(3), 22, anchor="ma")
        sheet.table((25, 230, 395, bottom), rng.uniform(15, 21), 1)
    elif rng.random() < 0.25:
        sheet.prose(area, size_px)
    elif rng.random() < 0.2:
        sheet.fill((margin, margin, sheet.width / 2 - 15, bottom), 12, photo)
        sheet.fill((sheet.width / 2 + 15, margin, area[2], bottom), 12, photo)
    else:
        sheet.fill(area, size_px, photo)
    return sheet.image


def label(rng: Random, sentences: list[str], photo: np.ndarray) -> Image.Image:
    size = rng.choice([(800, 500), (800, 420), (480, 760)])
    sheet = Sheet(rng, sentences, size, rng.choice([pale(rng), pale(rng), vivid(rng)]))
    if rng.random() < 0.6:
        sheet.draw.rounded_rectangle((10, 10, size[0] - 10, size[1] - 10), 20, None, sheet.ink, 3)
    titles = ["Nutrition Facts", "Ingredients", "Pharmacy", "Directions", "Care", sheet.phrase(3)]
    sheet.write(30, 25, rng.choice(titles), 50)
    notes = ["{} mg tablets", "Take {} daily", "Net wt {} g", "Use by {}", "Fat {} g", "Lot {}"]
    notes += ["{}% cotton", "Wash at {}", "Qty {}", "Serving size {} ml", "Model no. {}"]
    size_px = rng.uniform(24, 38)
    for y in np.arange(100, size[1] - 110, 1.4 * size_px):
        note = rng.choice(notes).format(wording.whole(rng))
        sheet.write(30, y, rng.choice([note, note.upper(), sheet.phrase(6)]), size_px)
    if rng.random() < 0.6:
        sheet.bars((size[0] - 260, size[1] - 100, size[0] - 40, size[1] - 25))
    return sheet.image


def sign(rng: Random, sentences: list[str], photo: np.ndarray) -> Image.Image:
    paper = rng.choice([pale(rng), vivid(rng), vivid(rng), BLACK])
    sheet = Sheet(rng, sentences, (800, rng.randint(280, 640)), paper)
    if rng.random() < 0.35:
        sheet.draw.rounded_rectangle((14, 14, 786, sheet.height - 14), 24, None, sheet.ink, 8)
    if rng.random() < 0.25:
        x, y = rng.uniform(0, 650), rng.uniform(0, sheet.height - 120)
        sheet.draw.regular_polygon((x, y, rng.uniform(40, 150)), rng.randint(3, 30), 0, vivid(rng))
    count, is_centred, largest = rng.randint(1, 4), rng.random() < 0.6, rng.uniform(40, 220)
    for row in range(count):
        text = rng.choice([sheet.phrase(4)] * 4 + [f"{sheet.phrase(2)} {wording.amount(rng)}"])
        size = min(largest, 0.7 * sheet.height / count, 1250 / max(1, len(text)))
        y = (
            sheet.height * (row + 1) / (count + 1)
            if is_centred
            else 80 + 1.4 * row * min(largest, 70)
        )
        ink = rng.choice([(), (), vivid(rng)]) if min(paper) > 200 else ()
        sheet.write(400 if is_centred else 50, y, text, size, ink, "mm" if is_centred else "lm")
    return sheet.image


def screen(rng: Random, sentences: list[str], photo: np.ndarray) -> Image.Image:
    is_phone, paper = rng.random() < 0.4, rng.choice([pale(rng), pale(rng), (28, 28, 32)])
    sheet = Sheet(rng, sentences, (520, 1000) if is_phone else (1100, 660), paper)
    width, height, draw, accent = sheet.width, sheet.height, sheet.draw, vivid(rng)
    if is_phone:
        draw.rectangle((0, 0, width, 110), bar := rng.choice([accent, paper]))
        sheet.write(20, 8, f"{rng.randint(1, 12)}:{rng.randint(10, 59)}", 18, ink_for(bar))
        draw.rounded_rectangle((465, 12, 500, 28), 4, ink_for(bar))
        sheet.write(60, 55, sheet.phrase(2), 30, ink_for(bar))
        is_chat = rng.random() < 0.5
        for y in range(130, rng.randint(500, 920), 95):
            if is_chat:
                x, bubble = rng.choice([(15, (228, 228, 232)), (165, accent)])
                draw.rounded_rectangle((x, y, x + 340, y + 75), 20, bubble)
                sheet.prose((x + 15, y + 10, x + 325, y + 72), 21, ink_for(bubble))
            else:
                draw.rounded_rectangle((20, y, 75, y + 55), rng.choice([12, 28]), vivid(rng))
                sheet.write(95, y + 12, sheet.phrase(4), 24)
                draw.rounded_rectangle((440, y + 12, 500, y + 44), 16, accent)
                draw.line((95, y + 78, width, y + 78), (190, 190, 190))
        return sheet.image
    area: Area = (0, 0, width, height)
    if is_dialog := rng.random() < 0.5:
        draw.rectangle(area, vivid(rng))
        if rng.random() < 0.4:
            sheet.image.paste(Image.fromarray(photo).resize((width, height)))
        draw.rectangle((0, height - 32, width, height), BLACK)
        x, y = rng.randint(80, 380), rng.randint(60, 230)
        draw.rectangle(area := (x, y, width - x, height - y), paper, (120, 120, 120))
    left, top, right, bottom = area
    draw.rectangle((left, top, right, top + 32), bar := rng.choice([accent, (225, 225, 228)]))
    sheet.write(left + 10, top + 7, sheet.phrase(4), 15, ink_for(bar))
    sheet.write(right - 10, top + 5, "_   o   x", 17, ink_for(bar), "ra")
    if is_dialog:
        sheet.prose((left + 30, top + 55, right - 30, bottom - 70), rng.uniform(16, 28))
        for button_x, name in ((right - 230, "OK"), (right - 120, "Cancel")):
            draw.rounded_rectangle((button_x, bottom - 50, button_x + 100, bottom - 18), 4, accent)
            sheet.write(button_x + 50, bottom - 34, name, 16, ink_for(accent), "mm")
        return sheet.image
    draw.rectangle((0, 33, width, 85), (238, 238, 238))
    draw.rectangle((0, 86, side := rng.choice([0, 180, 260]), height), (220, 222, 226))
    if rng.random() < 0.8:
        sheet.write(10, 48, "File    Edit    View    Insert    Tools    Help", 16, BLACK)
        for y in range(100, 500 if side else 0, 36):
            sheet.write(14, y, sheet.phrase(2), 15, BLACK)
        sheet.fill((side + 30, 105, width - 40, rng.uniform(300, height)), 16, photo)
    else:  # a new document
        draw.rectangle((width - side, 86, width, height), (220, 222, 226))
    return sheet.image


def display(rng: Random, sentences: list[str], photo: np.ndarray) -> Image.Image:
    sheet = Sheet(rng, sentences, (800, 520), rng.choice([pale(rng), (190, 190, 185), BLACK]))
    lit = rng.choice([(255, 40, 30), (60, 255, 90), (120, 200, 255), (255, 190, 40)])
    glass, ink = rng.choice([(BLACK, lit), ((165, 185, 160), BLACK), ((205, 210, 205), BLACK)])
    count, unit = rng.randint(2, 5), rng.uniform(45, 85)
    left = 400 - 0.8 * unit * count
    sheet.draw.rectangle((left - 40, 90, 840 - left, 170 + 2 * unit), glass, (90, 90, 90), 4)
    for place in range(count):
        for segment in rng.choice(_SEGMENTS.split()):
            ends = np.array(list(_SEGMENT_ENDS[int(segment)]), float).reshape(2, 2)
            ends += 0.08 * (ends[::-1] - ends)
            points = ends * unit + (left + (1.6 * place + 0.3) * unit, 130)
            sheet.draw.line(points.ravel().tolist(), ink, round(unit / 5))
    for x in range(160, 160 * rng.randint(1, 5), 160):
        sheet.write(x, 430, sheet.phrase(1), 28, anchor="mm")
    return sheet.image


def photographed(flat: np.ndarray, around: np.ndarray, rng: Random, bezel_px: int) -> np.ndarray:
    """On a surface or before a scene, at a slant and under uneven light."""
    flat = np.pad(flat, [(bezel_px,) * 2] * 2 + [(0, 0)], constant_values=BLACK[0])
    width, height = (
        (640, 480) if flat.shape[1] > flat.shape[0] * rng.uniform(0.7, 1.3) else (480, 640)
    )
    flat = cv2.GaussianBlur(flat, (0, 0), 0.7)
    size = np.array(flat.shape[1::-1])
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size
    scale = min(width / size[0], height / size[1]) * rng.uniform(0.7, 1.35)
    slant = np.array([[rng.gauss(0, 24), rng.gauss(0, 24)] for _ in corners])
    moved = (corners - size / 2) * scale + (width / 2, height / 2) + slant
    view = cv2.getPerspectiveTransform(corners.astype("f"), moved.astype("f"))
    photo = cv2.resize(around, (width, height))
    cv2.warpPerspective(flat, view, (width, height), photo, borderMode=cv2.BORDER_TRANSPARENT)
    light = np.array([[rng.uniform(0.6, 1.05) for _ in range(3)] for _ in range(3)])
    shade = cv2.resize(light, (width, height), interpolation=cv2.INTER_CUBIC)[..., None]
    return (photo * shade * [rng.uniform(0.9, 1) for _ in "rgb"]).clip(0, 255).astype(np.uint8)
