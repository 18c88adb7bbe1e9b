"""What players still have to do with their paper. A chore outlives the move that set it, through the next turn."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from companion.engine.facts import Fact, Kind
from companion.engine.state import MAX_MINIONS, SEATS, Seat
from companion.storage.records import Entry
from companion.tables import history
from companion.tables.live import Table
from companion.web.plumbing.site import site
from companion.web.views.viewer import Viewer
from companion.web.words import paper

_MOVES_REMEMBERED = 30
# The strip takes its room from the minions. Older chores that don't fit are one tap away.
_LETTERS_ON_A_FULL_BOARD = 70
_LETTERS_FOR_A_FREE_PLACE = 15
_OF_THE_CARD_IN_HAND = (Kind.SPELL_DISCARDED, Kind.PAID_FOR_CARD, Kind.LAID_BESIDE, Kind.LAID_TAKEN)


class _Move(NamedTuple):
    seq: int
    turn: int
    seat: Seat | None
    chores: tuple[Fact, ...]
    began_a_turn: bool


class Chores(NamedTuple):
    now: str
    earlier: list[tuple[int, str]]  # the entry that set them, and their words; the newest first
    unshown: int  # the newest entry whose chores didn't fit, or 0


_recent: WeakKeyDictionary[Table, tuple[tuple[int, ...], list[_Move]]] = WeakKeyDictionary()


def _noted(entry: Entry) -> _Move:
    chores = tuple(fact for fact in entry.facts if fact.kind in paper.CHORES)
    began = any(fact.kind == Kind.TURN_BEGAN for fact in entry.facts)
    return _Move(entry.seq, entry.state.turn, entry.seat, chores, began)


def _recent_moves(table: Table) -> list[_Move]:
    """The standing moves of this turn and the one before, newest first. Only those not seen yet are read."""
    revisions, seen = _recent.get(table, ((), []))
    if revisions != table.last.revisions:  # an amendment has changed what those moves did
        seen = []
    if seen and seen[0].seq == table.head.seq:
        return seen
    moves, since = [_noted(table.head)], table.state.turn - 1
    parent = table.head.parent
    while parent is not None and moves[-1].turn >= since and len(moves) < _MOVES_REMEMBERED:
        older = [move for move in seen if move.seq <= parent]
        if older and older[0].seq == parent:
            moves += older
            break
        entry = history.entry(site().db, table, parent)
        moves.append(_noted(entry))
        parent = entry.parent
    moves = [move for move in moves[:_MOVES_REMEMBERED] if move.turn >= since]
    _recent[table] = table.last.revisions, moves
    return moves


def _is_routine(fact: Fact, move: _Move) -> bool:
    return fact.kind in _OF_THE_CARD_IN_HAND or (move.began_a_turn and fact.kind in paper.DRAWS)


def earlier(viewer: Viewer) -> list[tuple[int, str]]:
    """A routine chore counts as done once its player has moved again."""
    seats, moved_since, found = viewer.seats or SEATS, set[Seat | None](), []
    for move in _recent_moves(viewer.table):
        if move.chores and move.seq != viewer.table.last.seq:
            left = [fact for fact in move.chores if not (fact.seat in moved_since and _is_routine(fact, move))]
            if left and (words := paper.paper(left, viewer.names, seats)):
                found.append((move.seq, words))
        moved_since.add(move.seat)
    return found


def on_the_strip(viewer: Viewer) -> Chores:
    now = paper.paper(viewer.table.last.facts, viewer.names, viewer.seats or SEATS)
    free_places = 2 * MAX_MINIONS - len(viewer.table.state.minions())
    room = _LETTERS_ON_A_FULL_BOARD + _LETTERS_FOR_A_FREE_PLACE * free_places - len(now)
    shown: list[tuple[int, str]] = []
    for seq, words in earlier(viewer):
        room -= len(words)
        if room < 0:
            return Chores(now, shown, seq)
        shown.append((seq, words))
    return Chores(now, shown, 0)
