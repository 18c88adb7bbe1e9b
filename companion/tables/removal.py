"""The seats of a phone that was removed from its group. They stay taken, under a holder that no secret matches."""

from msgspec.structs import replace

from companion.problems import Forbidden
from companion.storage import groups
from companion.storage.records import TableRecord
from companion.tables.change import TableChange
from companion.tables.commands import HandOver

_MARK = "removed:"


def is_locked(holder: str | None) -> bool:
    return holder is not None and holder.startswith(_MARK)


def phone_of(holder: str | None) -> str | None:
    """Whose seat it is, locked or not."""
    return holder and holder.removeprefix(_MARK)


def lock(change: TableChange, holder: str) -> None:
    """What the phone has asked for lapses, and so does its right to reverse a takeover or copy the cards."""
    groups.delete_rescues(change.db, holder)
    record = change.record
    others = [one for one in record.takeovers if one.owner != holder]
    change.update(
        proposals=tuple(waiting for waiting in record.proposals if record.players[waiting.by].holder != holder),
        claims=tuple(claim for claim in record.claims if claim.holder != holder),
        earlier_takeovers=tuple(others[:-1]),
        takeover=others[-1] if others else None,
    )
    _rename_holder(change, holder, _MARK + holder)


def unlock(change: TableChange, holder: str) -> None:
    _rename_holder(change, _MARK + holder, holder)


def _rename_holder(change: TableChange, old: str, new: str) -> None:
    record = change.record
    change.update(
        players={seat: replace(one, holder=new) if one.holder == old else one for seat, one in record.players.items()},
        display=new if record.display == old else record.display,
    )


def require_kept_out(change: TableChange) -> None:
    """A removed phone gets no seat at a table of its time, and can't ask for one."""
    record, was = change.record, change.table.record
    if record.players is was.players and record.claims is was.claims:
        return
    for holder in _present(record) - _present(was):
        if groups.was_removed(change.db, holder, since=record.created):
            raise Forbidden("This phone was removed from the group, so it can only watch this game.")
    # A removed phone with its cookies cleared looks like a new one, and nobody would be there to refuse it.
    taker = unasked_taker(change)
    if taker and any(map(is_locked, _seated(was))) and not groups.has_phone(change.db, taker):
        raise Forbidden("Only the group's members can do that. Ask one of them to let you in.")


def unasked_taker(change: TableChange) -> str | None:
    """The phone that has, in this change, taken a seat with nobody's yes."""
    if isinstance(change.command, HandOver):
        return None
    known = change.table.record.takeovers
    return next((one.taker for one in change.record.takeovers if one.reversible and one not in known), None)


def _seated(record: TableRecord) -> set[str]:
    return {player.holder for player in record.players.values() if player.holder}


def _present(record: TableRecord) -> set[str]:
    return _seated(record) | {claim.holder for claim in record.claims}
