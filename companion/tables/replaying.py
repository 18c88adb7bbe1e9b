"""Playing a game's later moves again through the rules, after an earlier one has changed. Nothing is stored here."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from companion.engine import game, moves
from companion.engine.facts import Fact, Kind, Outcome, rolled
from companion.engine.legality import NO_DECK
from companion.engine.refusals import Reason, Refusal
from companion.engine.rules import Rule
from companion.engine.state import Options, Seat, State
from companion.problems import Malformed, Stale
from companion.storage import games
from companion.storage.database import Database
from companion.storage.records import Amend, Entry
from companion.tables import history, rewinding, seats
from companion.tables.continuity import Minions, RollLost, Rolls
from companion.tables.live import Table
from companion.tables.revival import Graveyard

_decode_move = msgspec.json.Decoder(moves.Move).decode


@dataclass
class Unworkable(Exception):
    """The amended move, or a later one, can't be made in the mended game."""

    entry: Entry
    later: bool
    cause: Refusal | RollLost

    @property
    def rule(self) -> Rule:
        if not isinstance(self.cause, Refusal):
            return Rule.CHANCE
        return Rule.CORRECTIONS if self.cause.stale else self.cause.rule


@dataclass
class Replay:
    last: Entry  # the log's last entry when the replay began
    head: int
    state: State
    cut: int  # how many moves `rewind_to` drops
    versions: list[games.Version] = field(default_factory=list)
    told: tuple[Fact, ...] = ()  # by the amended move
    rolls_anew: bool = False
    overriding: list[Entry] = field(default_factory=list)  # later corrections that set again what was amended


def move_of(entry: Entry) -> moves.Move | None:
    """What the rules were asked to do. None for an agreed draw, which is not theirs."""
    if _is_toss(entry):
        return moves.Configure(first=entry.state.first)
    return None if any(fact.kind == Kind.DRAW_AGREED for fact in entry.facts[:1]) else _decode_move(entry.move)


def _is_toss(entry: Entry) -> bool:
    return any(fact.kind == Kind.STARTER_TOSSED for fact in entry.facts[:1])


def agreed_draw(state: State, seat: Seat) -> Outcome:
    if state.phase != "playing":
        over = state.phase == "over"
        raise Refusal(Reason.GAME_OVER, Rule.GAME_END) if over else Refusal(Reason.NOT_STARTED, Rule.SETUP)
    outcome = Outcome(replace(state, phase="over", winner="draw", prompt=None, queue=()))
    outcome.facts.append(Fact(Kind.DRAW_AGREED, Rule.GAME_END, seat))
    return outcome


def standing_from(db: Database, table: Table, seq: int) -> list[int]:
    """The move before this one, this one, and all since."""
    rewinding.require_open(table.record)
    history.entry(db, table, seq)
    chain = history.standing(db, table)
    if seq not in chain[1:]:
        raise Stale("That entry is not a move that still stands.")
    return chain[chain.index(seq) - 1 :]


def replay(db: Database, table: Table, terms: Amend) -> Replay:
    """Yields to the loop. Raises `Unworkable`."""
    last, seqs = table.last, standing_from(db, table, terms.entry)
    if not {*terms.drop, terms.rewind_to} <= {*seqs[2:], None}:
        raise Malformed("Only later moves that still stand can be dropped.")
    kept = seqs[: seqs.index(terms.rewind_to)] if terms.rewind_to else seqs
    entries = history.entries(db, table, kept)
    was = next(entries)
    replayer, result = _Replayer(db, table, terms, was.state), Replay(last, was.seq, was.state, len(seqs) - len(kept))
    for entry in entries:
        amended = entry.seq == terms.entry
        before = result.state = _with_agreed_options(result.state, was.state.options, entry)
        told: tuple[Fact, ...] = ()
        if terms.move if amended else entry.seq not in terms.drop:
            move, outcome = replayer.make(entry, was.state, before)
            told, state = tuple(outcome.facts), outcome.state
            result.versions.append(games.Version(entry.seq, result.head, move, *map(games.as_json, (told, state))))
            result.head, result.state = entry.seq, state
            replayer.graves.read(told, state)
            if not amended and _corrected(entry.facts, was.state) != _corrected(told, before):
                result.overriding.append(entry)
        if amended:
            result.told = told
        replayer.minions.pair(entry.facts, was.state.arrivals, told, before.arrivals)
        was = entry
    result.state = replace(result.state, options=_carried(result.state.options, was.state.options, last.state.options))
    result.rolls_anew = replayer.rolled_anew
    return result


def _corrected(told: Sequence[Fact], before: State) -> list[object]:
    """What a correction found, before it set its own numbers."""
    return [
        fact.before if fact.kind == Kind.CORRECTED else (minion := before.minion(fact.piece.id)) and minion.card
        for fact in told
        if fact.piece and fact.kind in (Kind.CORRECTED, Kind.REPAIRED)
    ]


class _Replayer:
    def __init__(self, db: Database, table: Table, terms: Amend, start: State) -> None:
        self._db, self._table, self._terms = db, table, terms
        self.minions = Minions()
        self.graves = Graveyard(db, table, terms.entry, start)
        self.rolled_anew = False
        # The same dice for the check and for the deed, however often it is proposed. No phone sees a holder.
        self._seed = f"{table.id} {sorted(player.holder or '' for player in table.record.players.values())}"

    def make(self, entry: Entry, old_state: State, state: State) -> tuple[str, Outcome]:
        """The move as it is now stored, and what it does. The states are those before it, in each game."""
        instead = self._terms.move if entry.seq == self._terms.entry else None
        logged, stored = instead or move_of(entry), bytes(entry.move).decode()
        try:
            if logged is None:
                return stored, agreed_draw(state, entry.seat)
            rolls = self._rolls(entry, old_state, state, amended=bool(instead))
            move = logged if instead else self.minions.renumbered(logged)
            if isinstance(move, moves.BringBack):
                was, row = self.graves.as_it_was(move.target)
                # One that was logged with no row went to the right end, and later moves count on that.
                move = replace(move, was=was, row=row if move.row or instead else ())
            elif isinstance(move, moves.Resolve) and not instead:
                move = rolls.answer(move, state)
            # A later move was held to its deck when it was made, and the deck may have been edited since.
            deck = seats.named_cards(self._db, self._table.record, entry.seat) if instead else NO_DECK
            outcome = game.apply(state, entry.seat, move, deck, rolls)
        except (Refusal, RollLost) as cause:
            if logged and isinstance(cause, Refusal) and cause.reason == Reason.MINION_GONE:
                cause.piece = self.minions.missing(logged, old_state, state)
            raise Unworkable(entry, not instead, cause) from None
        self.rolled_anew |= bool(rolls.anew)
        if _is_toss(entry) and not instead:
            outcome.facts[:] = entry.facts
        return stored if move is logged and not instead else games.as_json(move), outcome

    def _rolls(self, entry: Entry, old_state: State, state: State, *, amended: bool) -> Rolls:
        facts = entry.facts
        if amended and not rolled(facts):  # amending a roll away and back again is no way round it
            facts = games.facts(self._db, self._table.id, (entry.seq,))[0]
        now = self.minions.during(old_state.arrivals, state.arrivals)
        return Rolls(facts, now, f"{self._seed} {entry.seq}", strict=not amended)


def _carried(options: Options, before: Options, after: Options, but: Sequence[str] = ()) -> Options:
    changed = [name for name in Options.__struct_fields__ if getattr(before, name) != getattr(after, name)]
    return replace(options, **{name: getattr(after, name) for name in changed if name not in but})


def _with_agreed_options(state: State, before: Options, entry: Entry) -> State:
    """An option agreed between two moves holds from the same point in the mended game."""
    if before == entry.state.options:
        return state
    by_the_move = [fact.text for fact in entry.facts if fact.kind == Kind.OPTION_SET]
    return replace(state, options=_carried(state.options, before, entry.state.options, by_the_move))
