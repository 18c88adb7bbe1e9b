"""Whom an effect reaches, and whom it may be aimed at."""

from companion.engine.cards import AIMS, HEROES_ONLY, MINIONS_ONLY, Directed, Effects, To, aimed
from companion.engine.state import HEROES, Job, Piece, Seat, State

_OWN_SIDE = frozenset({"own_minion", "own_hero", "own_minions", "other_own_minions", "allies", "other_allies"})
_ENEMY_SIDE = frozenset({"enemy_minion", "enemy_hero", "enemy_minions", "enemies"})
_NOT_THE_SOURCE = frozenset({"other_own_minions", "other_minions", "other_allies", "everyone_else"})


def covers(to: To, piece: Piece, seat: Seat, source: str | None) -> bool:
    """Whether `to`, as read by `seat` on the card `source`, describes the piece."""
    if to in (MINIONS_ONLY if piece.id in HEROES else HEROES_ONLY):
        return False
    if to in (_ENEMY_SIDE if piece.side == seat else _OWN_SIDE):
        return False
    if to == "self":
        return piece.id == source
    return to not in _NOT_THE_SOURCE or piece.id != source


def _works_on(effect: Directed, piece: Piece) -> bool:
    return effect.on_heroes if piece.id in HEROES else effect.on_minions


def may_aim(effects: Effects, piece: Piece, seat: Seat) -> bool:
    """All the aimed effects share one target, so it must suit each of them."""
    return all(_works_on(effect, piece) and covers(effect.to, piece, seat, None) for effect in aimed(effects))


def is_own_entry(job: Job, target: str) -> bool:
    return job.moment == "entry" and job.source is not None and job.source.id == target


def has_legal_target(state: State, job: Job) -> bool:
    return any(may_aim(job.effects, piece, job.seat) and not is_own_entry(job, piece.id) for piece in state.pieces())


def reached(state: State, job: Job, effect: Directed) -> list[Piece]:
    if effect.to in AIMS:
        target = state.piece(job.target) if job.target else None
        pieces = [target] if target else []
    else:
        source = job.source.id if job.source else None
        pieces = [piece for piece in state.pieces() if covers(effect.to, piece, job.seat, source)]
    return [piece for piece in pieces if _works_on(effect, piece)]
