"""One phone can log moves for both players. It needs the other phone's consent only while that phone is connected."""

from contextlib import suppress

from companion.engine.state import OTHER, Seat
from companion.problems import Problem
from companion.runtime import tasks
from companion.storage.records import Layout, SharePhone, TableRecord
from companion.tables.change import TableChange
from companion.tables.live_table import Table
from companion.tables.registry import TableRegistry

RECONNECT_SECONDS = 3.0


def begin(change: TableChange, seat: Seat, layout: Layout, *, agreed: bool) -> None:
    unasked = not agreed and change.record.players[OTHER[seat]].device_id is not None
    change.update(shared_by=seat, layout=layout, shared_unasked=unasked)


def requests_to(record: TableRecord, device_id: str) -> set[str]:
    """Return the ids of the proposals to share a phone that wait for this device's answer."""
    return {
        proposal.id
        for proposal in record.proposals
        if isinstance(proposal.terms, SharePhone) and record.players[OTHER[proposal.by]].device_id == device_id
    }


def check_soon(registry: TableRegistry, table: Table) -> None:
    """Schedule a check that begins the proposed sharing if the other phone has disconnected.

    Call this when a stream opens or ends. The delay gives a phone that is only reconnecting time to come back.
    """
    if any(isinstance(proposal.terms, SharePhone) for proposal in table.record.proposals):
        tasks.spawn_later(RECONNECT_SECONDS, _begin_if_dropped, registry, table)


def _begin_if_dropped(registry: TableRegistry, table: Table) -> None:
    # A table that is gone, or a full disk, leaves the request as it was.
    with suppress(Problem), registry.changing(table) as change:
        if change.state.phase == "over":  # A result is final, so sharing then needs the other player's consent.
            return
        proposals = change.record.proposals
        for proposal in proposals:
            if isinstance(proposal.terms, SharePhone) and OTHER[proposal.by] not in table.connected():
                change.update(proposals=tuple(one for one in proposals if not isinstance(one.terms, SharePhone)))
                begin(change, proposal.by, proposal.terms.layout, agreed=False)
                return
