"""A minion's tile. Most are the same from one move to the next, so their HTML is kept."""

from functools import lru_cache
from typing import NamedTuple

from flask import current_app
from markupsafe import Markup

from companion.engine.state import Minion, Seat, State
from companion.web.plumbing import language


class Tile(NamedTuple):
    id: str
    name: str | None
    attack: int
    attack_shift: int  # 1 above the printed Attack, -1 below it
    health: int
    damage: int
    badges: tuple[str, ...]
    spell_power: int
    influence: tuple[Seat, ...]
    exhausted: bool
    ready: bool
    attacks_left: int
    tappable: bool


def badges(minion: Minion) -> tuple[str, ...]:
    if minion.silenced:
        return (*minion.keywords, "silenced")
    printed = (name for name in minion.card.abilities() if name not in minion.keywords)
    return (*minion.keywords, *printed, *(("note",) if minion.card.note else ()))


def tile(minion: Minion, state: State, *, tappable: bool) -> Markup:
    printed = minion.card.attack or 0
    attacked_or_new = bool(minion.attacks_made or (minion.just_arrived and "charge" not in minion.keywords))
    on_turn = minion.side == state.active
    face = Tile(
        minion.id,
        minion.card.name,
        minion.attack,
        (minion.attack > printed) - (minion.attack < printed),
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
    return _render(face, language.current())


@lru_cache(maxsize=8192)
def _render(face: Tile, _language: str) -> Markup:
    return Markup(" ".join(current_app.jinja_env.get_template("board/minion.html").render(m=face).split()))
