"""This module gives the display names of one table's players, minions and spells."""

from companion.engine.state import HEROES, Piece, Seat
from companion.storage.records import TableRecord
from companion.web.common.language import _


def colour(seat: Seat) -> str:
    return _("Amber") if seat == "a" else _("Blue")


def _unnamed(minion: Piece) -> str:
    if minion.stats:
        return _("Minion %(stats)s", stats="/".join(map(str, minion.stats)))
    # Log entries from storage format 1 have no stats, so the minion's number is shown. No migration adds the stats,
    # because it would have to infer them for every line of every old log, and the number is still correct.
    return _("Minion #%(number)s", number=minion.id[1:])


class Names:
    def __init__(self, record: TableRecord) -> None:
        self.record = record

    def seat(self, seat: Seat) -> str:
        return self.record.players[seat].name or colour(seat)

    def piece(self, piece: Piece | None) -> str:
        if piece is None:
            return _("by hand")
        if piece.id in HEROES:
            return self.seat(piece.side)
        if piece.id == "spell":
            return piece.name or _("Spell")
        return piece.name if piece.name and piece.name.strip() else _unnamed(piece)
