"""These checks tell whether a photo shows the card that was played, or may show a different one."""

from typing import Literal

from msgspec.structs import replace

from companion.case_folding import fold
from companion.engine.cards import Card
from companion.scan.reader_messages import NUMBERS, Reading
from companion.storage.records import KnownCard

Mismatch = Literal["kind", "details"]


def filled_in(reading: Reading, played: Card) -> Reading:
    """Replace the reading's unsure numbers with the played card's.

    If the played card is a spell, any attack and health that were read are kept, so that a minion can't pass for it.
    """
    missed = {name: getattr(played, name) for name in NUMBERS if name in reading.unsure}
    if played.kind == "spell":
        missed = {name: value for name, value in missed.items() if name == "cost" or getattr(reading, name) is None}
    unsure = tuple(name for name in reading.unsure if name not in missed)
    return replace(reading, **missed, name=reading.name or played.name or "", unsure=unsure)


def _abilities(card: Card) -> str:
    return replace(card, name=None, tribes=(), picture="", figure="").key


def _hides_a_difference(reading: Reading, played: Card) -> bool:
    """Tell whether an unsure number suggests another card. `filled_in` would hide that by replacing the number."""
    unsure = {name: getattr(reading, name) for name in NUMBERS if name in reading.unsure}
    may_be_a_spell = bool(reading.name or reading.text) and reading.attack is None and reading.health is None
    contradicts = any(value not in (None, getattr(played, name)) for name, value in unsure.items())
    return contradicts or (may_be_a_spell and played.kind == "minion")


def mismatch(played: KnownCard, reading: Reading, card: Card, text: str) -> Mismatch | None:
    """Say how `card` and `text` contradict the played card that they would replace. Adding to it is no mismatch."""
    was = played.card
    if card.kind != was.kind:
        return "kind"
    plain = Card(kind=was.kind, cost=was.cost, attack=was.attack, health=was.health)
    differences = (
        any(getattr(card, name) != getattr(was, name) for name in NUMBERS),
        _abilities(was) not in (_abilities(plain), _abilities(card)),
        not set(was.tribes) <= set(card.tribes),
        fold(was.name or "") not in fold(card.name or ""),
        fold(played.text) not in fold(text),
        _hides_a_difference(reading, was),
    )
    return "details" if any(differences) else None
