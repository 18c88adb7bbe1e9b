"""A tile shows one minion. Most tiles don't change from one move to the next, so their HTML is cached."""

import textwrap
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from companion.engine.cards import Card
from companion.engine.state import OTHER, Counter, Minion, Seat, State
from companion.web.common import render_cache

# A tile has two lines for the name. Each of these line lengths has a `letters-N` style.
_NAME_SIZES = (7, 8, 9, 10, 12)
_SMALLEST_NAME_SIZE = 14
_GRANTED = ("spell_power", "deathrattle", "triggers")
_QUICK = frozenset({"charge", "rush"})
_HELD_BACK = frozenset({"frozen", "cannot_attack"})  # These statuses stop an attack, but the card stays upright.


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
    counters: tuple[Counter, ...]
    exhausted: bool
    ready: bool
    attacks_left: int
    tappable: bool


@lru_cache(maxsize=8192)
def letters_per_line(name: str | None) -> int:
    """Return the shortest line length, and so the largest type, at which the whole name fits a tile."""
    for letters in _NAME_SIZES:
        lines = textwrap.wrap(name or "", letters, break_long_words=False)
        if len(lines) <= 2 and all(len(line) <= letters for line in lines):
            return letters
    return _SMALLEST_NAME_SIZE


def badges(minion: Minion) -> tuple[str, ...]:
    card, found = minion.card, list[str](minion.keywords)
    if minion.silenced:
        found.append("silenced")
    else:
        found += [name for name in card.abilities() if name not in card.keywords] + ["note"] * bool(card.note)
    if minion.bonuses or minion.passive:
        given = minion.bonuses + minion.passive
        found += [name for name in _GRANTED if name not in found and any(getattr(bonus, name) for bonus in given)]
    return tuple(found)


def is_ready(minion: Minion, state: State) -> bool:
    """A minion that may attack only minions isn't ready while the opponent has none."""
    if not (minion.attacks_left and minion.side == state.active and state.phase == "playing"):
        return False
    return bool(state.sides[OTHER[minion.side]].minions) or not (minion.rushing or "spares_heroes" in minion.keywords)


def tile(minion: Minion, state: State, *, tappable: bool) -> Markup:
    attacked_or_new = bool(minion.attacks_made or (minion.just_arrived and _QUICK.isdisjoint(minion.keywords)))
    spent = minion.side == state.active and _HELD_BACK.isdisjoint(minion.keywords)
    face = Tile(
        minion.id,
        minion.card,
        letters_per_line(minion.card.name),
        minion.attack,
        minion.health,
        minion.damage,
        badges(minion),
        minion.spell_power,
        tuple(influence.owner for influence in minion.influence),
        minion.counters,
        exhausted=not minion.attacks_left and (spent or attacked_or_new),
        ready=is_ready(minion, state),
        attacks_left=minion.attacks_left,
        tappable=tappable,
    )
    return render_cache.macro("board/minion.html", "tile", face)
