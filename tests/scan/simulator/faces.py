"""A card's face is drawn at ten pixels to the millimetre."""

import math

from PIL import Image, ImageDraw, ImageFilter

from tests.scan.simulator.layouts import font

SIZE = WIDTH, HEIGHT = 630, 880
_KINDS = {"pl": ("Poddany", "Zaklęcie"), "en": ("Minion", "Spell")}


def _at(*hundredths):
    return [value * SIZE[index % 2] / 100 for index, value in enumerate(hundredths)]


def _art(random, size):
    def colour():
        return tuple(random.randint(20, 230) for _ in range(3))

    image = Image.new("RGB", size, colour())
    pen = ImageDraw.Draw(image)
    for _ in range(30):
        x, y, reach = random.randrange(size[0]), random.randrange(size[1]), random.randint(15, 130)
        if random.random() < 0.5:
            pen.ellipse((x - reach, y - reach * 0.7, x + reach, y + reach * 0.7), colour())
        else:
            pen.polygon(
                [(x + random.uniform(-reach, reach), y + random.uniform(-reach, reach)) for _ in range(3)], colour()
            )
    return image.filter(ImageFilter.GaussianBlur(random.choice((0, 1, 4))))


def _crystal(pen, x, y, radius, layout):
    corners = [(x + radius * math.sin(n * math.pi / 3), y + radius * math.cos(n * math.pi / 3)) for n in range(6)]
    pen.polygon(corners, layout.crystal, "#123", 3)


def _claws(pen, x, y, radius, layout):
    if layout.claw_disc:
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), layout.claw_disc, "#321", 3)
    for offset in (-0.45, 0, 0.45):
        points = ((0.35, -0.85), (0.14, 0.05), (-0.35, 0.85), (-0.14, -0.05))
        colour = "#aaa" if layout.digits == "black" else "#8a3a12"
        pen.polygon([(x + (across + offset) * radius, y + down * radius) for across, down in points], colour)


def _heart(pen, x, y, radius, layout):
    turns = [step * math.pi / 30 for step in range(60)]
    outline = [
        (16 * math.sin(t) ** 3, -13 * math.cos(t) + 5 * math.cos(2 * t) + 2 * math.cos(3 * t) + math.cos(4 * t))
        for t in turns
    ]
    pen.polygon(
        [(x + across * radius / 15, y + down * radius / 15) for across, down in outline], layout.heart, "#311", 3
    )


def _wrapped(text, face, width):
    lines = []
    for word in text.split():
        if lines and face.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def draw(card, layout, family, random):
    image = Image.new("RGB", SIZE, layout.paper)
    pen = ImageDraw.Draw(image)

    def put(place, text, face, anchor="mm", colour=layout.ink, stroke=0):
        pen.text(place, text, colour, face, anchor, stroke_width=stroke, stroke_fill="black")

    if layout.art:
        left, top, right, bottom = map(round, _at(*layout.art))
        image.paste(_art(random, (right - left, bottom - top)), (left, top))
    if layout.border:
        pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), None, layout.frame, round(layout.border * WIDTH / 100))
    x, y, room = _at(*layout.name)
    left, top, right, bottom = _at(*layout.text)
    if layout.panel:
        pen.rounded_rectangle((left, top, right, bottom), 12, layout.panel, layout.frame, 2)
        pen.rounded_rectangle((x - room / 2, y - 36, x + room / 2, y + 36), 12, layout.panel, layout.frame, 2)
    name = card.name.upper() if layout.capitals else card.name
    size = next(size for size in range(layout.name_size, 9, -1) if font(family, size, True).getlength(name) < room - 16)
    put((x, y), name, font(family, size, True))
    if layout.kind_line:
        put(_at(50, layout.kind_line), _KINDS[card.language][card.attack is None], font(family, 24))
    if layout.footer:
        put(_at(50, 94), f"{random.randint(1, 120):03}/120 © Herdstone", font(family, 16))

    face, leading = font(family, layout.text_size), layout.text_size * 1.22
    lines = _wrapped(card.text, face, right - left - 24)
    for number, line in enumerate(lines):
        if layout.left:
            put((left + 12, top + (number + 0.7) * leading), line, face, "lm")
        else:
            put(((left + right) / 2, (top + bottom) / 2 + (number - (len(lines) - 1) / 2) * leading), line, face)

    radius = layout.badge * WIDTH / 100
    for field, badge in (("cost", _crystal), ("attack", _claws), ("health", _heart)):
        if (value := getattr(card, field)) is not None:
            place = _at(*getattr(layout, field))
            badge(pen, *place, radius, layout)
            digits = font(family, round(radius * (1.1 if value < 10 else 0.95)), True)
            put(place, str(value), digits, colour=layout.digits, stroke=3 * layout.outlined)

    shape = Image.new("L", SIZE)
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 30 * layout.rounded, 255)
    image.putalpha(shape)
    return image
