"""Icons, type lines and flavour text are not mistaken for a card's rules or numbers."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from companion.scan.reader import lettering, type_and_flavour
from companion.scan.reader.files import read_file
from companion.scan.reader.lines import upright
from companion.scan.reader_messages import Reading
from tests.scan.simulator.layouts import font

UPRIGHT, ITALIC = "liberation", "liberation serif"
ICONS = {
    "dagger": ((16, 0), (23, 10), (23, 30), (32, 30), (32, 37), (20, 37), (20, 50), (12, 50), (12, 37), (0, 37),
               (0, 30), (9, 30), (9, 10)),
    "shield": ((0, 4), (32, 4), (32, 32), (16, 48), (0, 32)),
    "bolt": ((22, 0), (2, 28), (14, 28), (8, 50), (30, 18), (18, 18)),
}  # fmt: skip


def scanned(*lines, cost=3, attack=2, health=4, icon=None, banner=None):
    """Draw a card and read it. Each line gives its distance from the top, its words and its font."""
    card = Image.new("RGB", (630, 880), "#eadfc8")
    pen = ImageDraw.Draw(card)
    pen.rectangle((0, 0, 629, 879), None, "#40284f", 18)
    pen.rectangle((18, 130, 611, 460), "#8fb08c")
    pen.text((350, 70), "Dune Moth", "black", font(UPRIGHT, 46, True), "mm")
    for place, number in (((75, 75), cost), ((75, 815), attack), ((550, 815), health)):
        pen.text(place, str(number), "black", font(UPRIGHT, 66, True), "mm")
    if icon:
        for left in (100, 575):
            pen.polygon([(left + x, 790 + y) for x, y in ICONS[icon[0]]], icon[1])
    if banner:
        pen.rectangle((150, 480, 480, 530), "#40284f")
        pen.text((315, 505), banner, "white", font(UPRIGHT, 32), "mm")
    for down, words, family in lines:
        pen.text((315, down), words, "black", font(family, 32), "mm")
    table, file = Image.new("RGB", (830, 1080), "#c9c9c4"), io.BytesIO()
    table.paste(card, (100, 100))
    table.save(file, "JPEG", quality=85)
    (reading,) = (report for report in read_file(file.getvalue()) if isinstance(report, Reading))
    return reading


@pytest.mark.slow
@pytest.mark.parametrize("icon", [("dagger", "black"), ("dagger", "#a22"), ("shield", "#46c"), ("bolt", "black")])
def test_an_icon_beside_a_digit_is_no_digit(icon):
    card = scanned((600, "Charge.", UPRIGHT), cost=7, attack=1, icon=icon)
    assert (card.cost, card.attack, card.health) == (7, 1, 4)


@pytest.mark.slow
@pytest.mark.parametrize(("cost", "unsure"), [(1, ("health",)), (8, ())])
def test_a_number_far_above_the_cost_is_unsure(cost, unsure):
    card = scanned((600, "Charge.", UPRIGHT), cost=cost, health=12)
    assert (card.health, card.unsure) == (12, unsure)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lines", "banner", "text", "tribe", "unsure"),
    [
        ([(510, "Meadow Creature", UPRIGHT), (590, "Taunt", UPRIGHT)], None, "Taunt", "", ()),
        ([(550, "Creature – Moth", UPRIGHT), (590, "Taunt", UPRIGHT)], None, "Taunt", "Moth", ()),
        ([(590, "Draw a card.", UPRIGHT), (630, "It sleeps beneath warm sand.", ITALIC)], None, "Draw a card.", "", ()),
        ([(590, "Charge.", UPRIGHT), (690, '"Nobody saw it coming."', UPRIGHT)], None, "Charge.", "", ()),
        ([(590, "Charge.", UPRIGHT), (690, "Nobody saw it coming.", UPRIGHT)], None, "Charge.", "", ("text",)),
        ([(590, "Everybody swaps seats now.", UPRIGHT)], None, "Everybody swaps seats now.", "", ("text",)),
        ([(555, "Entry: Draw a card.", UPRIGHT)], "INSECT", "Entry: Draw a card.", "Insect", ()),
        ([(590, "Charge.", UPRIGHT), (630, "Beast", UPRIGHT)], None, "Charge.", "Beast", ()),
        ([(590, "Charge.", UPRIGHT), (815, "Sand Spirit", UPRIGHT)], None, "Charge.", "Sand Spirit", ()),
        ([(590, "Give a minion", UPRIGHT), (630, "+1/+1.", UPRIGHT)], None, "Give a minion +1/+1.", "", ()),
        ([(590, "Destroy an enemy", UPRIGHT), (630, "Beast", UPRIGHT)], None, "Destroy an enemy Beast", "", ()),
    ],
)  # fmt: skip
def test_only_the_rules_are_the_text_and_a_guess_is_marked(lines, banner, text, tribe, unsure):
    card = scanned(*lines, banner=banner)
    assert (card.name, card.text, card.tribe, card.unsure) == ("Dune Moth", text, tribe, unsure)


@pytest.mark.slow
@pytest.mark.parametrize(
    "lines",
    [
        [(590, "Taunt.", UPRIGHT), (630, "Destroy all enemies.", ITALIC)],
        [(590, "Dobierz kartę.", UPRIGHT), (660, "Szarża to jego życie.", ITALIC)],
        [(590, "Draw a card", UPRIGHT), (630, "Destroy all enemies.", ITALIC)],
        [(590, "Destroy all enemies.", ITALIC)],
    ],
)
def test_italics_that_read_like_a_rule_are_unsure(lines):
    assert "text" in scanned(*lines).unsure


@pytest.mark.parametrize(("shear", "italic"), [(0, False), (0.04, False), (0.12, True), (0.25, True)])
def test_a_gentle_slant_is_italic_and_a_slight_skew_is_not(shear, italic):
    words, strip = "Nobody saw it coming", Image.new("RGB", (400, 60), "white")
    ImageDraw.Draw(strip).text((200, 30), words, "black", font(UPRIGHT, 32), "mm")
    strip = strip.transform(strip.size, Image.AFFINE, (1, shear, 0, 0, 1, 0), Image.BICUBIC, fillcolor="white")
    line = replace(upright(20, 10, 380, 50), text=words)
    assert lettering.with_print_style(np.asarray(strip), line).is_italic == italic


@pytest.mark.slow
def test_a_rarity_on_a_banner_is_neither_tribe_nor_text():
    card = scanned((600, "Charge.", UPRIGHT), banner="LEGENDARY")
    assert (card.text, card.tribe, card.unsure) == ("Charge.", "", ())


@pytest.mark.slow
def test_an_unknown_word_alone_is_no_sure_tribe():
    assert "text" in scanned((600, "Trample", UPRIGHT)).unsure


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Legendary Creature — Elf Warrior", ("minion", "Elf Warrior")),
        ("Beast Minion", ("minion", "Beast")),
        ("Poddany · Duch", ("minion", "Duch")),
        ("Stronnik — Rzadki", ("minion", "")),
        ("Minion • Troll • Common", ("minion", "Troll")),
        ("Stwór – Epicka Bestia", ("minion", "Bestia")),
        ("ZAKLĘCIE", ("spell", "")),
        ("Destroy a minion", None),
        ("Silence Minion", None),
        ("Spell Power", None),
        ("Moc czaru", None),
        ("Spell: draw a card", None),
        ("friendly minion", None),
    ],
)
def test_a_type_line_names_a_kind_and_gives_no_instruction(line, said):
    assert type_and_flavour.type_line(line) == said
