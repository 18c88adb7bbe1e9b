"""A minion's tile. Most are the same from one move to the next, so their HTML is kept."""

import textwrap
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from companion.engine.cards import Card
from companion.engine.state import Minion, Seat, State
from companion.web.plumbing import kept

# Letters to a line, and the lines that a tile has room for at that size. Each has a `letters-N` style.
_NAME_SIZES = ((8, 2), (10, 2), (12, 2), (14, 2), (16, 3), (20, 3))
_SMALLEST_NAME_SIZE = 28


class Tile(NamedTuple):
    id: str
    card: Card
    letters: int
    attack: int
    health: int
    damage: int
    badges: tuple[str, ...]
    spell_power: int
    influence: tuple[Seat, ...]
    exhausted: bool
    ready: bool
    attacks_left: int
    tappable: bool


@lru_cache(maxsize=8192)
def letters_a_line(name: str | None) -> int:
    """The largest type in which the whole name fits a tile."""
    for letters, room in _NAME_SIZES:
        lines = textwrap.wrap(name or "", letters, break_long_words=False)
        if len(lines) <= room and all(len(line) <= letters for line in lines):
            return letters
    return _SMALLEST_NAME_SIZE


def badges(minion: Minion) -> tuple[str, ...]:
    if minion.silenced:
        return (*minion.keywords, "silenced")
    printed = (name for name in minion.card.abilities() if name not in minion.card.keywords)
    return (*minion.keywords, *printed, *(("note",) if minion.card.note else ()))


def tile(minion: Minion, state: State, *, tappable: bool) -> Markup:
    attacked_or_new = bool(minion.attacks_made or (minion.just_arrived and "charge" not in minion.keywords))
    on_turn = minion.side == state.active
    face = Tile(
        minion.id,
        minion.card,
        letters_a_line(minion.card.name),
        minion.attack,
        minion.health,
        minion.damage,
        badges(minion),
        minion.spell_power,
        tuple(influence.owner for influence in minion.influence),
        exhausted=not minion.attacks_left and (on_turn or attacked_or_new),
        ready=bool(on_turn and minion.attacks_left and state.phase == "playing"),
        attacks_left=minion.attacks_left,
        tappable=tappable,
    )
    return kept.macro("board/minion.html", "tile", face)
