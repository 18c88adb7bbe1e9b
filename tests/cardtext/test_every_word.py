"""Every word of a card's text either affects how the card plays or is shown to the players."""

import random
import re

import msgspec
import pytest

from companion.cardtext.reading import read_card
from tests.cardtext import test_card_text, test_language
from tests.cardtext.test_card_text import MINION, SPELL

TEXTS = {
    language: [case[at] for case in test_card_text.SPELLS + test_language.SPELLS if not re.search(r'[("„]', case[at])]
    for at, language in enumerate(("en", "pl"))
}
OPENINGS = {
    "en": ["Entry: ", "Taunt. Deathrattle: ", "At the end of your turn, ", "At the start of your turn ", "Whenever you cast a spell ", "Fuse: "],
    "pl": ["Wejście: ", "Szarża. Pośmiertnie: ", "Na koniec twojej tury ", "Na koniec tury ", "Gdy inny Poddany zginie, ", "Zapalnik: "],
}  # fmt: skip
STRANGERS = {"en": ["if you sneeze", "with gusto", "in the attic"], "pl": ["jeśli kichniesz", "z werwą", "na strychu"]}
# These phrases add a zone, owner, negation, condition or duration that none of the texts already has.
CHANGES = {
    "en": [
        "from your graveyard", "in your deck", "from your opponent's deck", "from your opponent's hand", "in your hand",
        "for your opponent", "not", "never", "don't", "unless you have a Beast", "if you have a Beast", "next turn",
        "each turn", "for two turns", "during your opponent's turn", "at the end of the turn",
    ],
    "pl": [
        "z cmentarza", "w twojej talii", "z talii przeciwnika", "z ręki przeciwnika", "w twojej ręce", "nie", "nigdy",
        "chyba że masz Bestię", "jeśli masz Bestię", "w następnej turze", "w każdej turze", "przez dwie tury",
        "w turze przeciwnika", "na koniec tury",
    ],
}  # fmt: skip


def _left(value):
    if isinstance(value, dict):
        yield from (value[name] for name in ("text", "note") if name in value)
    if isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _left(inner)


def shown(card):
    return " ".join(_left(msgspec.to_builtins(card)))


def played(card):
    """Return the card without the words that are left to the players."""
    return re.sub(r'"(text|note)":"(\\.|[^"\\])*"', "", msgspec.json.encode(card).decode())


def with_phrase(rng, text, phrase):
    words = text.rstrip(".!").split()
    words.insert(rng.choice((len(words), rng.randint(1, len(words)))), phrase)
    return " ".join(words) + "."


@pytest.mark.parametrize("language", TEXTS)
@pytest.mark.parametrize("seed", range(3))
def test_no_word_of_a_partly_read_text_goes_missing(language, seed):
    rng = random.Random(seed)
    clauses = [text for text in TEXTS[language] if not re.search(r"\. [A-Z]|,|:| (and|i|oraz) ", text)]
    for _ in range(80):
        opening = rng.choice([*OPENINGS[language], ""])
        spoiled = with_phrase(rng, rng.choice(clauses), rng.choice(STRANGERS[language]))
        before, after = (rng.choice(("", rng.choice(clauses).rstrip(".!") + ". ")) for _ in range(2))
        bare, text = MINION if opening else SPELL, f"{opening}{before}{spoiled} {after}"
        card = read_card(bare, text)
        assert spoiled in shown(card), text
        for other, without in ((before, f"{opening}{spoiled} {after}"), (after, f"{opening}{before}{spoiled}")):
            assert other.strip() in shown(card) or played(read_card(bare, without)) != played(card), text


@pytest.mark.parametrize("language", TEXTS)
@pytest.mark.parametrize("seed", range(3))
def test_a_phrase_that_changes_the_meaning_changes_the_reading_or_is_shown(language, seed):
    rng = random.Random(seed)
    for _ in range(150):
        opening, text = rng.choice([*OPENINGS[language], ""]), rng.choice(TEXTS[language])
        bare, phrase = MINION if opening else SPELL, rng.choice(CHANGES[language])
        changed = opening + with_phrase(rng, text, phrase)
        card = read_card(bare, changed)
        if phrase not in text and phrase not in shown(card):
            assert card != read_card(bare, opening + text), changed


@pytest.mark.parametrize(
    "text",
    [
        "Discard 2 cards from your deck.",
        "Przeciwnik odrzuca 2 karty z talii.",
        "Odrzuć kartę z pola bitwy.",
        "Your opponent draws a card from your deck.",
        "Przeciwnik odrzuca twoją rękę.",
        "Draw a card for each card in their hand.",
        "Give a minion +1/+1 permanently this turn.",
        "Summon a 1/1 flying Rat.",
    ],
)
def test_a_zone_an_owner_or_a_duration_that_the_effect_cannot_hold_is_left(text):
    assert shown(read_card(SPELL, text)) == text


@pytest.mark.parametrize(
    "text", ["Na koniec tury gracza dobierz kartę.", "Gdy zaatakuje bohatera z tyłu, dobierz kartę."]
)
def test_an_event_that_is_only_partly_read_is_a_note(text):
    assert read_card(MINION, text).note == text
