"""These functions open a table, either for a new game or for the rematch of a finished one."""

import secrets
import time
from typing import Any

import msgspec

from companion.engine import game
from companion.engine.facts import Fact, Kind
from companion.engine.rules import Rule
from companion.engine.state import OTHER, SEATS, Options, Seat
from companion.problems import Stale
from companion.storage import space_limits, stored_games
from companion.storage.database import FIRST_GROUP, Database
from companion.storage.records import Entry, Player, TableRecord
from companion.tables import results
from companion.tables.change import TableChange
from companion.tables.live_table import Table
from companion.tables.registry import TableRegistry
from companion.tables.seating import locked_seats

# The alphabet leaves out letters and digits that are easily confused.
CODE_ALPHABET = "ACDEFGHJKMNPQRTUVWXY34679"
CODE_LENGTH = 6


def open_table(
    registry: TableRegistry,
    opener: str,
    *,
    name: str = "",
    seated: bool = True,
    first: Seat | None = None,
    options: Options | None = None,
    house_rules: tuple[str, ...] = (),
    turn_limit: int = 0,
    group: int = FIRST_GROUP,
) -> Table:
    players: dict[Seat, Player] = {"a": Player(opener, name) if seated else Player(), "b": Player()}
    with registry.db.writing():
        db, display = registry.db.within(group), None if seated else opener
        table_id = _create(
            db, players, first, options or Options(), display=display, house_rules=house_rules, turn_limit=turn_limit
        )
    return registry.table(table_id)


def open_rematch(change: TableChange) -> None:
    record, state = change.record, change.state
    if any(locked_seats.is_locked(player.device_id) for player in record.players.values()):
        raise Stale("The other phone was removed from the group. Open a new table.")
    table_id = _create(
        change.db,
        record.players,
        OTHER[state.first],
        state.options,
        display=record.display,
        shared_by=None if record.shared_unasked else record.shared_by,
        layout=record.layout,
        house_rules=record.house_rules,
        turn_limit=record.turn_limit,
        earlier_wins=score(record, state.winner),
        earlier_pair={seat: Player(player.device_id, player.name) for seat, player in record.players.items()},
    )
    change.update(rematch=table_id)


def score(record: TableRecord, winner: str | None) -> tuple[int, int]:
    """Return the wins of seats a and b in this pair's run of rematches, this game included."""
    wins_a, wins_b = _earlier_wins(record)
    return wins_a + (winner == "a"), wins_b + (winner == "b")


def _earlier_wins(record: TableRecord) -> tuple[int, int]:
    pair, (wins_a, wins_b) = record.earlier_pair, record.earlier_wins
    if pair is None or all(_same_player(pair[seat], record.players[seat]) for seat in SEATS):
        return wins_a, wins_b
    if all(_same_player(pair[OTHER[seat]], record.players[seat]) for seat in SEATS):
        return wins_b, wins_a
    return 0, 0


def _same_player(then: Player, now: Player) -> bool:
    """Compare players by name, or by device if either has no name."""
    if then.name and now.name:
        return results.same_name(then.name, now.name)
    return then.device_id == locked_seats.phone_of(now.device_id)


def _create(db: Database, players: dict[Seat, Player], first: Seat | None, options: Options, **carried: Any) -> str:
    space_limits.require_for_table(db)
    now = time.time()
    record = TableRecord(secrets.token_hex(10), _free_code(db), now, players, group=db.group, **carried)
    starter = first or secrets.choice(SEATS)
    fact = Fact(Kind.STARTER_CHOSEN if first else Kind.STARTER_TOSSED, Rule.SETUP, starter)
    state = game.new_game(starter, options)
    stored_games.insert_table(db, record)
    stored_games.append(
        db, record.id, Entry(0, None, "a", now, msgspec.Raw(b"null"), (fact,), state, 0, None, (0, 0), 0)
    )
    for device_id in filter(
        None, (locked_seats.phone_of(record.display), *(player.device_id for player in players.values()))
    ):
        stored_games.add_member(db, device_id, record.id, now)
    return record.id


def _free_code(db: Database) -> str:
    while True:
        code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
        if stored_games.table_id_for_code(db, code) is None:
            return code
