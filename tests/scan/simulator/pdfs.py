"""These PDFs hold only pictures of gapless sheets of nine cards, as a scanner or a drawing program makes them."""

import io
from itertools import product

import pypdfium2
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


def cut_out(data):
    """Cut the cards out of a PDF that the app printed. Each sheet has nine, centred under a margin of 10 mm."""
    cards = []
    for page in pypdfium2.PdfDocument(data):
        drawn = page.render(scale=254 / 72).to_pil().convert("RGBA")
        for row, column in product(range(3), repeat=2):
            left, top = drawn.width // 2 - 945 + 630 * column, 100 + 880 * row
            cards.append(drawn.crop((left, top, left + 630, top + 880)))
    return cards
