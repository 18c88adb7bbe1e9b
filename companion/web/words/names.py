"""What players, minions and spells are called at one table."""

from companion.engine.state import HEROES, Piece, Seat
from companion.storage.records import TableRecord
from companion.web.plumbing.language import _


def colour(seat: Seat) -> str:
    return _("Amber") if seat == "a" else _("Blue")


def minion_name(minion_id: str, name: str | None) -> str:
    return name if name and name.strip() else _("Minion #%(number)s", number=minion_id[1:])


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
        return minion_name(piece.id, piece.name)
