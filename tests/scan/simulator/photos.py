"""Cards are laid on a table and photographed as if by hand: tilted, unevenly lit, blurred, noisy and compressed."""

import io
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageFilter

from tests.scan.simulator import faces
from tests.scan.simulator.cards import invent
from tests.scan.simulator.faces import HEIGHT, WIDTH

ARRANGEMENTS = ("spaced", "touching", "sheet", "turned", "few", "one")
AWKWARD = ("overlapping", "faint")  # These are like "few", but the second card covers the first or is washed out.
_TABLES = ((150, 105, 62), (70, 45, 30), (35, 85, 55), (225, 222, 215), (120, 120, 125), (30, 30, 34), (205, 175, 130))


def _places(arrangement, random):
    """Return each card's centre and rotation, relative to the middle of the table."""
    rows, columns = {"one": (1, 1), "few": random.choice(((1, 2), (2, 2), (2, 3)))}.get(arrangement, (3, 3))
    gap, slant = {"touching": (4, 0.4), "sheet": (0, 0), "spaced": (70, 3)}.get(arrangement, (190, 10))
    across = (HEIGHT if arrangement == "turned" else WIDTH) + gap
    for row in range(rows):
        for column in range(columns):
            turns = {"turned": (0, 90, 180, 270), "touching": (0, 0, 0, 180)}.get(arrangement, (0,))
            yield (
                (column - (columns - 1) / 2) * across + random.uniform(-gap, gap) / 7,
                (row - (rows - 1) / 2) * (HEIGHT + gap) + random.uniform(-gap, gap) / 7,
                random.choice(turns) + random.uniform(-slant, slant),
            )


def _table(size, random, noise):
    grain = noise.normal(0, random.choice((2, 6, 12)), (size[1] // 7, 5)).astype(np.float32)
    grain = cv2.resize(grain, size, interpolation=cv2.INTER_CUBIC)
    if random.random() < 0.4:  # Some tables are made of planks.
        grain[np.arange(size[1]) % random.randint(500, 1100) < 6] -= 45
    return Image.fromarray(np.clip(np.float32(random.choice(_TABLES)) + grain[..., None], 0, 255).astype(np.uint8))


def _laid_out(drawn, places, sheet, random, noise):
    reach = [max(abs(place[axis]) for place in places) + HEIGHT / 2 for axis in (0, 1)]
    size = tuple(round(2 * half * random.uniform(1.12, 1.3)) for half in reach)
    table = _table(size, random, noise)
    if sheet:
        table.paste("#f6f6f2", (size[0] // 2 - 1050, size[1] // 2 - 1485, size[0] // 2 + 1050, size[1] // 2 + 1485))
    for face, (x, y, turn) in zip(drawn, places, strict=True):
        face = face.rotate(turn, Image.Resampling.BILINEAR, expand=True)
        left, top = round((size[0] - face.width) / 2 + x), round((size[1] - face.height) / 2 + y)
        if not sheet:
            table.paste("black", (left + 4, top + 5), face.getchannel("A").point(lambda alpha: alpha // 4))
        table.paste(face, (left, top), face)
    return table


def _shot(table, random, noise):
    scale = random.choice((1600, 2000, 2400)) / max(table.size)
    table = table.resize((round(table.width * scale), round(table.height * scale)), Image.Resampling.BILINEAR)
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.float32(table.size)
    askew = corners + np.float32(noise.uniform(-0.04, 0.04, (4, 2)) * table.size)
    view = cv2.getPerspectiveTransform(corners, askew)
    pixels = cv2.warpPerspective(np.asarray(table), view, table.size, borderMode=cv2.BORDER_REPLICATE)
    light = cv2.resize(np.float32(noise.uniform(0.68, 1.08, (3, 3))), table.size, interpolation=cv2.INTER_CUBIC)
    lit = pixels * light[..., None] * np.float32((1, random.uniform(0.93, 1), random.uniform(0.8, 1)))
    lit += noise.standard_normal(light.shape, np.float32)[..., None] * random.uniform(2, 7)
    photo = Image.fromarray(np.clip(lit, 0, 255).astype(np.uint8))
    photo = photo.filter(ImageFilter.GaussianBlur(random.uniform(0.5, 1.2)))
    file = io.BytesIO()
    photo.rotate(random.choice((0, 0, 90, 180, 270)), expand=True).save(file, "JPEG", quality=random.randint(65, 90))
    return file.getvalue()


def photograph(seed, layout, family, arrangement):
    """Return a JPEG and the cards that it shows."""
    random, noise = Random(seed), np.random.default_rng(seed)
    places = list(_places("few" if arrangement in AWKWARD else arrangement, random))
    cards = invent(random, len(places))
    drawn = [faces.draw(card, layout, family, random) for card in cards]
    if arrangement == "overlapping":
        x, y, _ = places[0]
        places[1] = x + random.uniform(250, 520), y + random.uniform(-200, 200), random.uniform(-20, 20)
    elif arrangement == "faint":
        grey = Image.new("RGBA", drawn[1].size, "#dddddd")
        grey.putalpha(drawn[1].getchannel("A"))
        drawn[1] = Image.blend(drawn[1], grey, random.uniform(0.8, 0.93))
    return _shot(_laid_out(drawn, places, arrangement == "sheet", random, noise), random, noise), cards


def photograph_of(drawn, seed, arrangement):
    """Return a JPEG of these faces, of which there must be nine or one."""
    random, noise = Random(seed), np.random.default_rng(seed)
    places = list(_places(arrangement, random))
    return _shot(_laid_out(drawn, places, arrangement == "sheet", random, noise), random, noise)


def series(layouts, families, first_seed=0, arrangements=ARRANGEMENTS):
    """Give the arguments of `photograph` for every layout in every arrangement, taking the fonts in turn."""
    pairs = [(name, arrangement) for name in layouts for arrangement in arrangements]
    for number, (name, arrangement) in enumerate(pairs):
        family = families[(number + number // len(ARRANGEMENTS) * 2) % len(families)]
        yield first_seed + number, layouts[name], family, arrangement
