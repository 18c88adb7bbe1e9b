"""Print-and-play PDFs that are only pictures: gapless sheets of nine, as a scanner or a drawing program gives."""

import io

from PIL import Image

from tests.scan.simulator import faces
from tests.scan.simulator.faces import HEIGHT, WIDTH


def sheet(cards, layout, family, random):
    page = Image.new("RGB", (2100, 2970), "white")
    for number, card in enumerate(cards):
        face = faces.draw(card, layout, family, random)
        page.paste(face, (105 + WIDTH * (number % 3), 165 + HEIGHT * (number // 3)), face)
    return page


def pdf_of(*pages):
    file = io.BytesIO()
    pages[0].save(file, "PDF", resolution=254, save_all=True, append_images=pages[1:], quality=85)
    return file.getvalue()
