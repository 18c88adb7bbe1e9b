"""A finished game's result, and the house rules that a table hands on to its group."""

from companion.engine.state import OTHER, SEATS, Seat
from companion.storage import cards, games, groups, results
from companion.storage.database import Database
from companion.tables.change import TableChange


def set_hidden(db: Database, holder: str, table_id: str, hidden: bool) -> None:
    with db.writing():
        games.set_hidden(db, holder, table_id, hidden)


def follow(change: TableChange) -> None:
    """Keep the group's results and house rules true to a change, inside its transaction."""
    record, state, was, before = change.record, change.state, change.table.record, change.table.state
    if state.winner or before.winner:
        sides = [_result(change, seat) for seat in SEATS if state.winner]
        results.delete(change.db, record.id)
        for side in sides:
            results.add(change.db, side, record.players[side.seat].holder)
    agreed = (record.house_rules, record.turn_limit, state.options)
    if agreed != (was.house_rules, was.turn_limit, before.options) and not record.shared_unasked:
        groups.set_customs(change.db, groups.Customs(*agreed))


def outcome(winner: str, seat: Seat) -> results.Outcome:
    return "drawn" if winner == "draw" else "won" if winner == seat else "lost"


def _result(change: TableChange, seat: Seat) -> results.Result:
    players, state = change.record.players, change.state
    deck = players[seat].deck
    assert state.winner
    pins = {cards.unpinned(pin)[1]: pin for pin in results.cards_of(change.db, change.record.id, seat)}
    return results.Result(
        change.record.id,
        seat,
        change.head.at,
        outcome(state.winner, seat),
        players[seat].name,
        players[OTHER[seat]].name,
        deck.id if deck else None,
        deck.name if deck else "",
        tuple(pins.get(key) or cards.pinned(change.db, key) for key in results.distinct(state.sides[seat].played)),
    )
