"""A replay runs a game's later moves through the rules again after an earlier move has changed. It stores nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from companion.engine import game, moves, taking_a_count
from companion.engine.facts import Fact, Kind, Outcome, roll_results
from companion.engine.legality import NO_DECK
from companion.engine.refusals import Reason, Refusal
from companion.engine.rules import Rule
from companion.engine.state import Options, Seat, State
from companion.problems import Malformed, Stale
from companion.storage import stored_games
from companion.storage.database import Database
from companion.storage.records import Amend, Entry, Rewind, TakeCount
from companion.tables import commands
from companion.tables.history import game_log, rewinding, taking_back
from companion.tables.history.dead_minions import DeadMinions
from companion.tables.history.replay_ids import MinionIds, RollLost, Rolls
from companion.tables.history.taking_back import GameVersion, ReplayPlan
from companion.tables.live_table import Table
from companion.tables.seating import seats

_decode_move = msgspec.json.Decoder(moves.Move).decode
_decode_proposal = msgspec.json.Decoder(commands.Propose).decode


@dataclass
class ReplayFailed(Exception):
    """The amended move, or a later one, can't be made in the amended game."""

    entry: Entry
    later: bool
    cause: Refusal | RollLost
    cut: int = 0  # A `rewind_to` of this entry would drop this many moves.

    @property
    def rule(self) -> Rule:
        if not isinstance(self.cause, Refusal):
            return Rule.CHANCE
        return Rule.CORRECTIONS if self.cause.stale else self.cause.rule


@dataclass
class Replay:
    last: Entry  # This was the log's last entry when the replay began.
    head: int
    state: State
    cut: int  # The terms' `rewind_to` drops this many moves.
    left_out: list[int]  # These moves stand only in the current game.
    restored: list[int]  # These moves stand only in the amended game.
    reread: list[int]  # These moves stand in both games, but in different versions.
    minions: MinionIds  # This maps the ids of the current game to those of the amended one.
    versions: list[stored_games.ReplayedEntry] = field(default_factory=list)
    amended_facts: tuple[Fact, ...] = ()
    rolls_anew: bool = False
    # These later corrections overwrite a value that the amendment changed.
    overriding: list[Entry] = field(default_factory=list)


def move_of(entry: Entry) -> moves.Move | None:
    """Return the engine's move in an entry, or None for an agreed draw or count, which is not an engine move."""
    if _is_toss(entry):
        return moves.Configure(first=entry.state.first)
    return None if rewinding.was_agreed(entry) else _decode_move(entry.move)


def _is_toss(entry: Entry) -> bool:
    return any(fact.kind == Kind.STARTER_TOSSED for fact in entry.facts[:1])


def agreed_draw(state: State, seat: Seat) -> Outcome:
    if state.phase != "playing":
        over = state.phase == "over"
        raise Refusal(Reason.GAME_OVER, Rule.GAME_END) if over else Refusal(Reason.NOT_STARTED, Rule.SETUP)
    outcome = Outcome(replace(state, phase="over", winner="draw", prompt=None, queue=()))
    outcome.facts.append(Fact(Kind.DRAW_AGREED, Rule.GAME_END, seat))
    return outcome


def _agreed_again(entry: Entry, state: State) -> Outcome:
    if entry.facts[0].kind == Kind.DRAW_AGREED:
        return agreed_draw(state, entry.seat)
    count = _decode_proposal(entry.move).terms
    assert isinstance(count, TakeCount)
    return taking_a_count.apply_count(state, entry.seat, count.turn, count.sides)


def standing_from(db: Database, table: Table, seq: int) -> list[int]:
    """List the standing moves from the one before `seq` to the last. Raise `Stale` unless `seq` stands."""
    rewinding.require_open(table.record)
    game_log.entry(db, table, seq)
    chain = game_log.standing(db, table)
    if seq not in chain[1:]:
        raise Stale("That entry is not a move that still stands.")
    return chain[chain.index(seq) - 1 :]


def _plan(db: Database, table: Table, terms: Amend | Rewind) -> ReplayPlan:
    if isinstance(terms, Rewind):
        rewinding.require_open(table.record)
        return taking_back.plan(db, table, terms.before)
    standing_from(db, table, terms.entry)
    chain = game_log.standing(db, table)
    readings = {seq: [0] for seq in chain[1:] if terms.move or seq != terms.entry}
    return ReplayPlan([GameVersion(table.last.revisions, chain)], readings, [terms.entry] if terms.move else [])


class _Reader:
    """A reader steps through one stored version of the game alongside the replay."""

    def __init__(self, db: Database, table: Table, stored: GameVersion, after: int) -> None:
        seqs = stored.chain[stored.chain.index(after) :]
        self.seqs = set(seqs[1:])
        self._entries = game_log.entries_as_of(db, table.id, seqs, stored.revisions)
        self.was = self.entry = next(self._entries)
        self.minions = MinionIds()

    def reach(self, seq: int) -> bool:
        if seq in self.seqs:
            self.was, self.entry = self.entry, next(self._entries)
        return seq in self.seqs

    def pair(self, seq: int, facts: Sequence[Fact], before: State) -> None:
        self.minions.pair(self.entry.facts if seq in self.seqs else (), self.was.state.arrivals, facts, before.arrivals)


def replay(db: Database, table: Table, terms: Amend | Rewind) -> Replay:
    """Replay the game under these terms, or raise `ReplayFailed`.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    last, plan = table.last, _plan(db, table, terms)
    standing, amended = plan.games[0].chain, terms.entry if isinstance(terms, Amend) else 0
    if not {*terms.drop, terms.rewind_to} <= {*(seq for seq in plan.readings if seq > amended), None}:
        raise Malformed("Only later moves that still stand can be dropped.")
    cut = {seq for seq in plan.readings if terms.rewind_to and seq >= terms.rewind_to}
    kept = plan.readings.keys() - cut - set(terms.drop)
    left_out, restored = sorted(set(standing[1:]) - kept), sorted(kept - set(standing))
    reread = sorted(kept.intersection(plan.reread))
    start = min([*left_out, *restored, *reread, last.seq + 1])
    base = stored_games.entry(db, table.id, max(seq for seq in standing if seq < start), last.revisions)
    # Another version may number its minions differently from any move on, so it is read from the start.
    readers = [_Reader(db, table, stored, 0 if plan.games[1:] else base.seq) for stored in plan.games]
    now, replayer, borrowed = readers[0], _Replayer(db, table, start, base.state), dict[str, bool]()
    result = Replay(last, base.seq, base.state, len(cut), left_out, restored, reread, now.minions)
    for seq in sorted(set[int]().union(*(reader.seqs for reader in readers))):
        stands, *_ = [reader.reach(seq) for reader in readers]
        facts, before = (now.entry.facts if stands and seq < start else ()), now.was.state
        if seq >= start and stands:
            result.state = _with_agreed_options(_with_options(result.state, borrowed), now.was.state.options, now.entry)
            borrowed = {}
        if seq >= start and seq in kept:
            # A roll that either game has made is not made again.
            source = max(
                (readers[place] for place in plan.readings[seq]), key=lambda one: len(roll_results(one.entry.facts))
            )
            before = result.state
            if not stands:  # A restored move is played under the options of its own time, which end with that move.
                before = _with_agreed_options(before, source.was.state.options, source.entry)
                borrowed = _changed(before.options, result.state.options) | borrowed
            try:
                move, outcome = replayer.make(
                    source, before, terms.move if isinstance(terms, Amend) and seq == amended else None
                )
            except ReplayFailed as failure:
                failure.cut = sum(later >= seq for later in plan.readings)
                raise
            facts, state = tuple(outcome.facts), outcome.state
            result.versions.append(
                stored_games.ReplayedEntry(seq, result.head, move, *map(stored_games.as_json, (facts, state)))
            )
            result.head, result.state = seq, state
            replayer.dead_minions.read(facts, state)
            if seq in reread:
                result.amended_facts = facts
            elif stands and _corrected(now.entry.facts, now.was.state) != _corrected(facts, before):
                result.overriding.append(now.entry)
        for reader in readers:
            reader.pair(seq, facts, before)
    result.state = _with_options(result.state, borrowed | _changed(now.entry.state.options, last.state.options))
    result.rolls_anew = replayer.rolled_anew
    return result


def _corrected(facts: Sequence[Fact], before: State) -> list[object]:
    """Return the values that a correction found before it overwrote them."""
    return [
        fact.before if fact.kind == Kind.CORRECTED else (minion := before.minion(fact.piece.id)) and minion.card
        for fact in facts
        if fact.piece and fact.kind in (Kind.CORRECTED, Kind.REPAIRED)
    ]


class _Replayer:
    def __init__(self, db: Database, table: Table, start: int, state: State) -> None:
        self._db, self._table = db, table
        self.dead_minions = DeadMinions(db, table, start, state)
        self.rolled_anew = False
        # Previewing and accepting an amendment use one seed, so that both get the same rolls however often it is
        # proposed. Players can't predict the rolls, because the seed holds the seats' device ids, which no phone sees.
        self._seed = f"{table.id} {sorted(player.device_id or '' for player in table.record.players.values())}"

    def make(self, source: _Reader, state: State, instead: moves.Move | None) -> tuple[str, Outcome]:
        """Replay the move that `source` has reached, or `instead`. Return the move's JSON and its outcome."""
        entry = source.entry
        logged, stored = instead or move_of(entry), bytes(entry.move).decode()
        try:
            if logged is None:
                return stored, _agreed_again(entry, state)
            rolls = self._rolls(source, state, amended=bool(instead))
            move = logged if instead else source.minions.renumbered(logged)
            if isinstance(move, moves.BringBack):
                was, row = self.dead_minions.as_it_was(move.target)
                # A minion that was brought back with no row went to the right end, and later moves rely on that.
                move = replace(move, was=was, row=row if move.row or instead else ())
            elif isinstance(move, moves.Resolve) and not instead:
                move = rolls.answer(move, state)
            # A later move was checked against its deck when it was made, and the deck may have been edited since.
            deck = seats.named_cards(self._db, self._table.record, entry.seat) if instead else NO_DECK
            outcome = game.apply(state, entry.seat, move, deck, rolls)
        except (Refusal, RollLost) as cause:
            if logged and isinstance(cause, Refusal) and cause.reason == Reason.MINION_GONE:
                cause.piece = source.minions.missing(logged, source.was.state, state)
            raise ReplayFailed(entry, not instead, cause) from None
        self.rolled_anew |= bool(rolls.anew)
        if _is_toss(entry) and not instead:
            outcome.facts[:] = entry.facts
        return stored if move is logged and not instead else stored_games.as_json(move), outcome

    def _rolls(self, source: _Reader, state: State, *, amended: bool) -> Rolls:
        entry, facts = source.entry, source.entry.facts
        # The original rolls are used, so that amending a roll away and back again doesn't roll anew.
        if amended and not roll_results(facts):
            facts = stored_games.facts(self._db, self._table.id, (entry.seq,))[0]
        now = source.minions.during(source.was.state.arrivals, state.arrivals)
        return Rolls(facts, now, f"{self._seed} {entry.seq}", strict=not amended)


def _changed(before: Options, after: Options, but: Sequence[str] = ()) -> dict[str, bool]:
    names = (name for name in Options.__struct_fields__ if name not in but)
    return {name: getattr(after, name) for name in names if getattr(before, name) != getattr(after, name)}


def _with_options(state: State, options: dict[str, bool]) -> State:
    return replace(state, options=replace(state.options, **options)) if options else state


def _with_agreed_options(state: State, before: Options, entry: Entry) -> State:
    """Apply the options that were agreed just before `entry`, so that they hold from the same point in the replay."""
    if before == entry.state.options:
        return state
    by_the_move = [fact.text for fact in entry.facts if fact.kind == Kind.OPTION_SET]
    return _with_options(state, _changed(before, entry.state.options, by_the_move))
