"""A chore is something that a player must do with the paper cards after a move, such as drawing or discarding.

When two chores disagree about one card, the later one wins.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from companion.engine.cards import Card
from companion.engine.facts import POSITION_REPLACING_KINDS, Fact, Kind
from companion.engine.state import HEROES, OTHER, Piece, Seat, State
from companion.storage.database import Database
from companion.storage.records import Entry
from companion.tables.history import game_log
from companion.tables.live_table import Table
from companion.web.words.chore_words import Task

_MOVES_REMEMBERED = 30
_UNDOS_REMEMBERED = 8

# Each kind of fact has the task that it asks for, and the task that undoing it asks for.
_TASKS: dict[Kind, tuple[Task | None, Task | None]] = {
    Kind.TURN_BEGAN: ("stand_all", None),
    Kind.DREW: ("draw", "undraw"),
    Kind.DRAW_SKIPPED: ("skip_draw", None),
    Kind.DRAW_BURNED: ("burn", "undraw"),
    Kind.DECK_EMPTY: ("no_deck", None),
    Kind.DISCARDED_FROM_HAND: ("discard_from_hand", "undiscard"),
    Kind.DISCARDED_AT_RANDOM: ("discard_at_random", "undiscard"),
    Kind.PLAYED: ("sideways", "to_hand"),
    Kind.ATTACKED: ("sideways", "stand"),
    Kind.SPELL_DISCARDED: ("discard_played", None),
    Kind.PAID_FOR_CARD: ("discard_played", "take_back"),
    Kind.SUMMONED: ("summon", "set_aside"),
    Kind.COPIED: ("copy", "take_off"),
    Kind.BROUGHT_BACK: ("put_back", "take_off"),
    Kind.REBORN: ("keep", None),
    Kind.SWITCHED_SIDES: ("switch", "switch"),
    Kind.TRANSFORMED: ("transform", "untransform"),
    Kind.DISCARDED: ("discard", "put_back"),
    Kind.SET_ASIDE: ("set_aside", "put_back"),
    Kind.RETURNED: ("to_hand", "put_back"),
    Kind.INFLUENCE_LAID: ("lay_influence", "lift_influence"),
    Kind.INFLUENCE_DISCARDED: ("discard_influence", "restore_influence"),
    Kind.INFLUENCE_RESTORED: ("restore_influence", "discard_influence"),
    Kind.INFLUENCE_MOVED: ("move_influence", "move_influence"),
    Kind.LAID_BESIDE: ("lay_beside", "take_back"),
    Kind.LAID_RETURNED: ("laid_to_hand", "restore_laid"),
    Kind.LAID_TAKEN: ("laid_away", "restore_laid"),
}
_ARRIVALS = frozenset[Task]({"summon", "copy", "put_back", "keep"})
_DEPARTURES = frozenset[Task]({"discard", "set_aside", "to_hand", "take_off"})
_ON_A_MINION = frozenset[Task]({"lay_influence", "move_influence", "restore_influence"})
_NEED_THEIR_MINION = _ARRIVALS | _ON_A_MINION | {"switch", "transform", "untransform", "sideways", "stand"}
_OF_INFLUENCE = _ON_A_MINION | {"discard_influence", "lift_influence"}
_BESIDE_THE_HERO = frozenset[Task]({"lay_beside", "lift_beside", "laid_to_hand", "laid_away", "restore_laid"})
_OF_THE_CARD_IN_HAND = frozenset[Task]({"to_hand", "lay_influence"})
_DRAWS = frozenset[Task]({"draw", "skip_draw", "burn", "no_deck"})
# Each key is a later task that cancels the undo's task in its value. Drawing again cancels putting a card back.
_REVERSES: dict[Task, Task] = {"draw": "undraw", "discard_from_hand": "undiscard", "discard_at_random": "undiscard"}
# Players do these routine chores as they make the move, so they are never carried over to the next move.
ROUTINE_TASKS = frozenset[Task]({"stand_all", "sideways", "stand", "discard_played", "lay_beside", "laid_away"})


class Chore(NamedTuple):
    task: Task
    seat: Seat
    seq: int  # This is the log entry that caused the chore.
    piece: Piece | None = None  # The chore moves this minion, or a card that lies on it.
    cards: int = 1
    card: Card | None = None  # This is an influence card, or the card that a minion has become.
    title: str = ""  # The title tells apart several cards on one minion or beside one hero.
    origin: Piece | None = None  # A moved influence card comes from this minion.
    undoes: int = 0  # This is the seq of the move that the chore takes back.


class _Move(NamedTuple):
    seq: int
    turn: int
    seat: Seat
    chores: tuple[Chore, ...]
    began_a_turn: bool
    paused: tuple[Fact, ...]  # These are the move's facts if it stopped at a prompt, and are empty otherwise.
    follows_a_rewind: bool  # The move came straight after a rewind or an amendment.


def _chore(fact: Fact, task: Task, seq: int, *, undone: bool) -> Chore:
    seat, piece, origin = fact.seat, fact.piece, fact.source if task == "move_influence" else None
    if fact.kind is Kind.ATTACKED:
        piece = fact.source
    elif undone and task == "switch":
        seat = OTHER[seat]
    elif undone and origin:
        piece, origin = origin, piece
    named = fact.card or fact.source if task in _OF_INFLUENCE else None
    title = (named.name or "") if named else fact.text if task in _BESIDE_THE_HERO else ""
    return Chore(task, seat, seq, piece, fact.amount, fact.card, title, origin)


def _subjects(chore: Chore) -> tuple[tuple[str, ...], ...]:
    """Return what the chore decides about the paper. Of two chores that share a subject, only one is needed."""
    task, piece = chore.task, chore.piece
    if task in _BESIDE_THE_HERO:
        return ((chore.seat, "beside", chore.title),)
    if piece is None or piece.id == "spell" or piece.id in HEROES:
        return ()
    if task in _OF_INFLUENCE:
        return tuple((bearer.id, "influence", chore.title) for bearer in (piece, chore.origin) if bearer)
    return ((piece.id, "place" if task in _ARRIVALS or task in _DEPARTURES else task.removeprefix("un")),)


def _summoned_and_removed(facts: Sequence[Fact]) -> set[str]:
    """Return the minions that one move both summons and removes. Nobody has to touch their cards."""
    made = {fact.piece.id for fact in facts if fact.piece and fact.kind in (Kind.SUMMONED, Kind.COPIED)}
    return made and made & {fact.piece.id for fact in facts if fact.piece and fact.kind is Kind.SET_ASIDE}


def _chores_from(facts: Sequence[Fact], seq: int, *, undone: bool) -> Iterator[Chore]:
    passing = _summoned_and_removed(facts)
    for fact in facts:
        if fact.kind in _TASKS and (task := _TASKS[fact.kind][undone]):
            if undone and fact.kind is Kind.LAID_BESIDE and not any(one.kind is Kind.PAID for one in facts):
                task = "lift_beside"  # This move didn't take the card from the hand.
            chore = _chore(fact, task, seq, undone=undone)
            if task in _OF_INFLUENCE or not (chore.piece and chore.piece.id in passing):
                yield chore


def _is_needless(chore: Chore, state: State) -> bool:
    if chore.task == "stand_all":
        return not state.sides[chore.seat].minions
    if chore.task != "sideways":
        return False
    minion = state.minion(chore.piece.id) if chore.piece else None
    return minion is None or minion.attacks_left > 0 or not (minion.just_arrived or minion.attacks_made)


def after_move(facts: Sequence[Fact], state: State, seq: int) -> list[Chore]:
    """Return the chores of one move. `state` is the position after it."""
    return [chore for chore in _chores_from(facts, seq, undone=False) if not _is_needless(chore, state)]


def after_undo(facts: Sequence[Fact], seq: int) -> list[Chore]:
    """Return the chores that put the paper back as it was before one move."""
    return list(_chores_from(facts[::-1], seq, undone=True))


def _not_repeated(chores: Sequence[Chore]) -> Iterator[Chore]:
    """Yield the chores newest first.

    An undo's request to put cards back is dropped once the same draw or discard has been made again.
    """
    made: list[tuple[tuple[Task, Seat, int], int]] = []
    for chore in reversed(chores):
        what = (_REVERSES.get(chore.task, chore.task), chore.seat, chore.cards)
        again = None
        if chore.task in _REVERSES:
            made.append((what, chore.seq))
        elif chore.task in _REVERSES.values():
            if again := next((one for one in made if one[0] == what and one[1] > chore.seq), None):
                made.remove(again)
            made.append((what, chore.undoes))
        if not again:
            yield chore


def still_needed(chores: Sequence[Chore], state: State) -> list[Chore]:
    """Return the chores that no later chore has reversed or replaced. Both lists are oldest first."""
    present = {minion.id for minion in state.minions()}
    settled: dict[tuple[str, ...], Chore] = {}
    kept: list[Chore] = []
    for chore in _not_repeated(chores):
        subjects = _subjects(chore)
        later = [settled[subject] for subject in subjects if subject in settled]
        settled |= {subject: chore for subject in subjects if subject not in settled}
        # Two identical cards may lie on one minion or beside one hero, and then each has its own chore.
        if any(one.task != chore.task or chore.task not in _OF_INFLUENCE | _BESIDE_THE_HERO for one in later):
            continue
        if chore.piece and chore.task in _NEED_THEIR_MINION and chore.piece.id not in present:
            continue
        if chore.task == "lift_influence" and any(one.seq == chore.seq and one.task == "to_hand" for one in kept):
            continue  # The chore that takes the spell into the hand already covers lifting it.
        kept.append(chore)
    return kept[::-1]


_recent: WeakKeyDictionary[Table, tuple[tuple[int, ...], list[_Move]]] = WeakKeyDictionary()


def is_rewind_or_amendment(entry: Entry) -> bool:
    """The chores of a rewind or an amendment come from comparing two positions, not from its facts."""
    return bool(entry.facts) and entry.facts[0].kind in POSITION_REPLACING_KINDS - {Kind.UNDONE}


def undone_move(db: Database, table: Table, entry: Entry) -> Entry | None:
    is_an_undo = entry.facts and entry.facts[0].kind is Kind.UNDONE
    return game_log.entry(db, table, entry.facts[0].amount) if is_an_undo else None


def _chores_of_undos(db: Database, table: Table, entry: Entry) -> list[Chore]:
    """Return the chores of all the undos that end with this entry.

    Players often tap Undo twice before anybody touches the paper.
    """
    chores: list[Chore] = []
    undone: set[int] = set()
    moved_since: set[Seat] = set()
    for _ in range(_UNDOS_REMEMBERED):
        if move := undone_move(db, table, entry):
            undone.add(move.seq)
            asked = after_undo(move.facts, entry.seq)
            chores[:0] = [one._replace(undoes=move.seq) for one in asked if one.seat not in moved_since]
        elif entry.seq in undone:
            moved_since.add(entry.seat)
        else:
            break
        entry = game_log.entry(db, table, entry.seq - 1)
    return chores


def _with_distinct_id(chore: Chore, undo: Entry, now: Sequence[Chore]) -> Chore:
    """An undo frees a minion's id for the next arrival, which may be another card, so the old one is renamed."""
    piece = chore.piece
    if not piece or not piece.id.startswith("m") or int(piece.id[1:]) <= undo.state.arrivals:
        return chore
    return chore if any(one.piece == piece for one in now) else chore._replace(piece=replace(piece, id=f"{piece.id}'"))


def _read_move(db: Database, table: Table, entry: Entry) -> _Move:
    chores, follows_a_rewind = after_move(entry.facts, entry.state, entry.seq), False
    if entry.parent is not None and entry.parent != entry.seq - 1:
        # The other player may not yet have put back what an undo just before this move asked for.
        undo = game_log.entry(db, table, entry.seq - 1)
        follows_a_rewind = is_rewind_or_amendment(undo)
        theirs = [chore for chore in _chores_of_undos(db, table, undo) if chore.seat != entry.seat]
        chores[:0] = [_with_distinct_id(chore, undo, chores) for chore in theirs]
    began = any(fact.kind is Kind.TURN_BEGAN for fact in entry.facts)
    paused = entry.facts if entry.state.prompt else ()
    return _Move(entry.seq, entry.state.turn, entry.seat, tuple(chores), began, paused, follows_a_rewind)


def _recent_moves(db: Database, table: Table) -> list[_Move]:
    """Return the moves in force from this turn and the last, newest first. Only uncached ones are read."""
    revisions, seen = _recent.get(table, ((), []))
    if revisions != table.last.revisions:  # An amendment has changed what the cached moves did.
        seen = []
    if seen and seen[0].seq == table.head.seq:
        return seen
    moves, since = [_read_move(db, table, table.head)], table.state.turn - 1
    parent = table.head.parent
    while parent is not None and moves[-1].turn >= since and len(moves) < _MOVES_REMEMBERED:
        older = [move for move in seen if move.seq <= parent]
        if older and older[0].seq == parent:
            moves += older
            break
        entry = game_log.entry(db, table, parent)
        moves.append(_read_move(db, table, entry))
        parent = entry.parent
    moves = [move for move in moves[:_MOVES_REMEMBERED] if move.turn >= since]
    _recent[table] = table.last.revisions, moves
    return moves


def _is_done(chore: Chore, move: _Move, moved_in: dict[Seat, int]) -> bool:
    """Players don't tick chores off, so one counts as done once its player ends that turn or moves in a later one."""
    if chore.task in ROUTINE_TASKS:
        return True
    if chore.seat not in moved_in:
        return False
    comes_first = chore.task in _OF_THE_CARD_IN_HAND or (move.began_a_turn and chore.task in _DRAWS)
    return comes_first or moved_in[chore.seat] > move.turn


def _chores_of_moves(db: Database, table: Table) -> Iterator[Chore]:
    """Yield the chores of recent moves that aren't done yet, newest first."""
    last = table.last
    moved_in = {last.seat: last.state.turn} if last.seq != table.head.seq else {}
    for move in _recent_moves(db, table):
        yield from (one for one in reversed(move.chores) if one.seq == last.seq or not _is_done(one, move, moved_in))
        moved_in.setdefault(move.seat, move.turn)


def facts_before_the_prompt(db: Database, table: Table) -> list[Fact]:
    """Return what a card did before its prompt. Players answer too quickly to have read that, so it is repeated."""
    earlier = _recent_moves(db, table)[1:] if table.last.is_move else []
    return [fact for move in takewhile(lambda move: move.paused, earlier) for fact in move.paused]


def unseen_rewind_or_amendment(db: Database, table: Table) -> tuple[Entry, Seat] | None:
    """Return a recent rewind or amendment, with the player who has not moved since and may have missed it."""
    moved: set[Seat] = set()
    for move in _recent_moves(db, table):
        moved.add(move.seat)
        if move.follows_a_rewind and len(moved) == 1:
            return game_log.entry(db, table, move.seq - 1), OTHER[move.seat]
    return None


def outstanding(db: Database, table: Table) -> list[Chore]:
    """Return both players' chores, oldest first.

    A rewind or an amendment has none, because its chores come from comparing positions.
    """
    if is_rewind_or_amendment(table.last):
        return []
    return still_needed([*_chores_of_moves(db, table)][::-1] + _chores_of_undos(db, table, table.last), table.state)
