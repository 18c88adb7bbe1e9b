"""Taking back an amendment or a rewind needs a plan of which moves to replay, and in which version of each."""

from typing import NamedTuple

from companion.engine.facts import POSITION_REPLACING_KINDS, Kind
from companion.problems import Stale
from companion.runtime.pacing import paced
from companion.storage import stored_games
from companion.storage.database import Database
from companion.tables.history import amendments_in_force, game_log, rewinding
from companion.tables.live_table import Table


class GameVersion(NamedTuple):
    """A version is the game as it stood at some time. A minion's id has meaning only within one version."""

    revisions: stored_games.Revisions
    chain: list[int]


class ReplayPlan(NamedTuple):
    """A plan lists the moves that a replay is to make, and where to read each of them."""

    games: list[GameVersion]  # The current version comes first.
    # This maps each move's `seq` to the indexes in `games` that it may be read from, best first.
    readings: dict[int, list[int]]
    reread: list[int]  # These moves go on standing, but in a different version.


def needs_replay(db: Database, table: Table, seq: int) -> bool:
    """Tell whether the entry is an amendment, or a rewind that an amendment has followed.

    Taking such an entry back needs a replay, because no stored position shows the game without it.
    """
    if not 0 < seq <= table.last.seq:
        return False
    before, entry = stored_games.entries(db, table.id, (seq - 1, seq))
    returns = not entry.is_move and entry.facts[0].kind in POSITION_REPLACING_KINDS
    return returns and before.revisions != table.last.revisions


def plan(db: Database, table: Table, seq: int) -> ReplayPlan:
    """Plan the replay that takes back the entry `seq`.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    last, current = table.last, GameVersion(table.last.revisions, game_log.standing(db, table))
    now = amendments_in_force.load(db, table.id, last.revisions)
    if not rewinding.can_reverse(game_log.entry(db, table, seq), current.chain, now):
        raise Stale("That entry is not a move that still stands.")
    then = amendments_in_force.load(db, table.id, last.revisions, seq)
    before = stored_games.entry(db, table.id, now.latest.get(seq, seq) - 1)
    played = _not_undone(db, table.id, last.seq if seq in now.in_force else before.seq)
    found = ReplayPlan([current], {}, [])
    holds = [(set(current.chain), now.amended_by)]

    def add(revisions: stored_games.Revisions, head: int) -> None:
        found.games.append(GameVersion(revisions, stored_games.chain(db, table.id, head, revisions)))
        holds.append((set(found.games[-1].chain), amendments_in_force.load(db, table.id, revisions).amended_by))

    add(before.revisions, before.head)
    for move in paced(reversed(played)):
        if move in then.struck or move in then.cut:
            continue
        author = then.amended_by.get(move)
        places = [place for place, (chain, by) in enumerate(holds) if move in chain and by.get(move) == author]
        if not places:
            add(stored_games.entry(db, table.id, author or move).revisions, move)
        # The game from before the amendment comes first, so that taking it back at once restores that game exactly.
        found.readings[move] = sorted(places, key=lambda place: place != 1) or [len(holds) - 1]
        if move in holds[0][0] and 0 not in places:
            found.reread.append(move)
    return found


def _not_undone(db: Database, table_id: str, until: int) -> list[int]:
    """List the moves that no undo or rewind had dropped by the entry `until`. Amendments are ignored."""
    moves = stored_games.move_seqs(db, table_id)
    others = [seq for seq in range(1, until + 1) if seq not in moves]
    returns = {
        seq: facts
        for batch in paced(game_log.batches(others))
        for seq, facts in zip(batch, stored_games.facts(db, table_id, batch), strict=True)
        if facts[0].kind in POSITION_REPLACING_KINDS and not amendments_in_force.is_an_amendment(facts)
    }
    reversed_later = {facts[0].amount for facts in returns.values() if facts[0].kind == Kind.RESTORED}
    line: list[int] = []
    line_before: dict[int, list[int]] = {}
    for seq in paced(range(1, until + 1)):
        if seq in reversed_later:
            line_before[seq] = list(line)
        if seq in moves:
            line.append(seq)
        elif facts := returns.get(seq):
            if facts[0].kind == Kind.RESTORED:
                struck, cut = amendments_in_force.left_out_by(seq, facts)
                line = [move for move in line_before[facts[0].amount] if move not in struck and move not in cut]
            else:
                while line and line[-1] >= facts[0].amount:
                    line.pop()
    return line
