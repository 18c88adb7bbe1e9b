"""The minions that have died in the game as it stands, so that one can be brought back."""

from companion.engine.facts import Kind
from companion.engine.state import Minion, Piece
from companion.storage import games
from companion.storage.database import Database
from companion.tables import history
from companion.tables.live import Table


def _deaths(db: Database, table: Table) -> dict[str, tuple[int, Piece]]:
    standing, found = set(history.standing(db, table)), {}
    for seq, facts in games.facts_with(db, table.id, (Kind.DIED, Kind.BROUGHT_BACK, Kind.REBORN)):
        for fact in facts if seq in standing else ():
            if fact.kind == Kind.DIED and fact.piece:
                found[fact.piece.id] = (seq, fact.piece)
            elif fact.kind == Kind.BROUGHT_BACK and fact.piece:
                found.pop(fact.piece.id, None)
            elif fact.kind == Kind.REBORN and fact.source:
                found.pop(fact.source.id, None)  # its card is still on the table
    return found


def dead(db: Database, table: Table) -> list[Piece]:
    """The last to die first."""
    return [piece for _, piece in reversed(_deaths(db, table).values())]


def as_it_was(db: Database, table: Table, minion_id: str) -> Minion | None:
    """Before the move that killed it; or as it fell, if that move also brought it."""
    if (death := _deaths(db, table).get(minion_id)) is None:
        return None
    entry = history.entry(db, table, death[0])
    assert entry.parent is not None
    if minion := history.entry(db, table, entry.parent).state.minion(minion_id):
        return minion
    arrival = next((fact for fact in entry.facts if fact.card and fact.piece and fact.piece.id == minion_id), None)
    if not (arrival and arrival.card):
        return None
    seat = arrival.seat
    return Minion(minion_id, arrival.card, seat, seat, summoned=arrival.kind != Kind.PLAYED, just_arrived=True)
