"""The options and house rules that follow players from one table to the next."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine import turns
from companion.engine.facts import Kind
from companion.engine.state import SEATS, Options
from companion.folding import fold
from companion.storage import games
from companion.storage.database import Database
from companion.storage.records import TableRecord
from companion.tables.change import TableChange

_SEARCHED = 100
_CHOICES = frozenset({Kind.OPTION_SET, Kind.HOUSE_RULE_ADDED, Kind.HOUSE_RULE_DROPPED, Kind.TURN_LIMIT_SET})


class Customs(NamedTuple):
    options: Options
    house_rules: tuple[str, ...]
    turn_limit: int


def _of_first(db: Database, records: Iterable[TableRecord], group: int) -> Customs | None:
    """Those of the first of these games that is this group's and can be read."""
    for record in records:
        if record.group == group:
            with suppress(games.Damaged):
                return Customs(games.last_entry(db, record.id).state.options, record.house_rules, record.turn_limit)
    return None


def bring_back(change: TableChange) -> None:
    """In set-up, once it is known who plays: what these two last agreed on, unless they have chosen afresh."""
    record, state = change.record, change.state
    if state.phase != "setup" or change.last.seq > _SEARCHED:
        return
    last = _of_first(change.db, _earlier_meetings(change), record.group)
    if last is None or last == Customs(state.options, record.house_rules, record.turn_limit):
        return
    told = games.facts(change.db, record.id, range(change.last.seq + 1))
    if any(fact.kind in _CHOICES for facts in told for fact in facts):
        return
    change.update(house_rules=last.house_rules, turn_limit=last.turn_limit)
    for seat in SEATS:
        change.notify(seat, "reunited")
    for option in Options.__struct_fields__:
        if (value := getattr(last.options, option)) != getattr(state.options, option):
            options = replace(change.state.options, **{option: value})
            change.add_note(state.first, turns.option_fact(state.first, option, value), replace(state, options=options))


def _earlier_meetings(change: TableChange) -> list[TableRecord]:
    """Two phones know each other. On one phone, the two names tell who is playing."""
    record = change.record
    holders = [player.holder for player in record.players.values() if player.holder]
    if len(holders) == 2:
        known_by = _holders
    elif holders and record.shared_by and all(player.name for player in record.players.values()):
        known_by = _names
    else:
        return []
    met = games.games_between(change.db, holders[0], holders[-1], _SEARCHED)
    return [other for other in met if other.id != record.id and known_by(other) == known_by(record)]


def _holders(record: TableRecord) -> set[str | None]:
    return {player.holder for player in record.players.values()}


def _names(record: TableRecord) -> set[str | None]:
    return {fold(player.name) for player in record.players.values()}
