"""One phone logging for both players. It waits for the other phone's yes only while that phone is connected."""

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
    """The ids of the requests to share that wait for this phone's answer."""
    return {
        proposal.id
        for proposal in record.proposals
        if isinstance(proposal.terms, SharePhone) and record.players[OTHER[proposal.by]].device_id == device_id
    }


def check_soon(registry: TableRegistry, table: Table) -> None:
    """For when a stream opens or ends. A phone that is only reconnecting is back before the check."""
    if any(isinstance(proposal.terms, SharePhone) for proposal in table.record.proposals):
        tasks.spawn_later(RECONNECT_SECONDS, _begin_if_dropped, registry, table)


def _begin_if_dropped(registry: TableRegistry, table: Table) -> None:
    # A table that is gone, or a full disk, leaves the request as it was.
    with suppress(Problem), registry.changing(table) as change:
        if change.state.phase == "over":  # a result is final, so only a yes will do
            return
        proposals = change.record.proposals
        for proposal in proposals:
            if isinstance(proposal.terms, SharePhone) and OTHER[proposal.by] not in table.connected():
                change.update(proposals=tuple(one for one in proposals if not isinstance(one.terms, SharePhone)))
                begin(change, proposal.by, proposal.terms.layout, agreed=False)
                return
