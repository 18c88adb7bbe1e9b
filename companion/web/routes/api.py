"""These routes are the JSON interface to tables, which docs/api.md describes."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, request

from companion.engine.cards import Value
from companion.engine.refusals import Refusal
from companion.engine.state import Option, Seat
from companion.groups import membership
from companion.problems import Forbidden, Unidentified
from companion.runtime import tasks
from companion.storage import stored_groups
from companion.storage.database import FIRST_GROUP
from companion.tables import commands, dispatch, new_table
from companion.tables.history.replaying import ReplayFailed
from companion.tables.live_table import Listener, Table
from companion.tables.seating import seats
from companion.web.common import addresses, bodies, device, guards, password, streams
from companion.web.common.site import site
from companion.web.views.disputes import amendment
from companion.web.views.state_json import state_json
from companion.web.words import refusal_words
from companion.web.words.names import Names

blueprint = Blueprint("api", __name__)


class NewTable(Value, frozen=True):
    first: Seat | None = None
    options: dict[Option, bool] | None = None
    # A group is named by its link, or by the key at the end of the link.
    group: Annotated[str, msgspec.Meta(max_length=1000)] | None = None


class Joining(Value, frozen=True):
    invite: Annotated[str, msgspec.Meta(max_length=1000)]


@blueprint.get("/healthz")
def healthz() -> Response:
    return bodies.json_reply({"ok": True})


@blueprint.post("/api/tables")
def create_table() -> Response:
    if site().settings.password and not password.is_correct(_token()):
        raise Forbidden("That is not the host's password.")
    site().new_tables.require_room(request.remote_addr)
    wanted = bodies.read_json(NewTable)
    token = seats.new_secret()
    group = _group_for(wanted.group)
    # A script that names no group gets the standard rules, and no group's defaults.
    defaults = (
        stored_groups.table_defaults(site().registry.db.within(group))
        if wanted.group
        else stored_groups.TableDefaults()
    )
    table = new_table.open_table(
        site().registry,
        seats.device_id_of(token),
        first=wanted.first,
        options=defaults.options.changed(wanted.options or {}),
        house_rules=defaults.house_rules,
        turn_limit=defaults.turn_limit,
        group=group,
    )
    site().new_tables.count(request.remote_addr)
    code = table.record.code
    join_url = addresses.join_url(addresses.reachable(site().settings, request.host_url.rstrip("/"))[0], code)
    return bodies.json_reply(
        {"table": table.id, "seat": "a", "token": token, "invite": code, "join_url": join_url}, 201
    )


def _group_for(link: str | None) -> int:
    if not site().settings.groups:
        return FIRST_GROUP
    if link is None:
        return membership.create_group(site().registry.db, None)
    group = stored_groups.by_key(site().registry.db, link.rpartition("/")[2])
    if group is None:
        raise Forbidden("This link has been replaced, or its group was deleted. Ask a member for the new one.")
    return group.id


@blueprint.post("/api/tables/<table_id>/join")
def join(table_id: str) -> Response:
    table = site().registry.table(table_id)
    invite = bodies.read_json(Joining).invite
    if not guards.limit_guesses(lambda: seats.is_invite_to(site().registry, table, invite)):
        raise Forbidden("That invite is not for this table.")
    token = seats.new_secret()
    return bodies.json_reply(
        {"seat": seats.sit_down(site().registry, table, seats.device_id_of(token)), "token": token}
    )


def _token() -> str:
    token = device.bearer_token()
    if token is None:
        raise Unidentified("This needs an Authorization: Bearer header.")
    return token


def _table_and_device(table_id: str) -> tuple[Table, str]:
    table = site().registry.table(table_id)
    device_id = seats.device_id_of(_token())
    dispatch.acting_seat(table.record, device_id, None)
    return table, device_id


@blueprint.get("/api/tables/<table_id>")
def state(table_id: str) -> Response:
    table, _ = _table_and_device(table_id)
    return bodies.json_reply(state_json(table.record, table.last))


@blueprint.post("/api/tables/<table_id>/moves")
def move(table_id: str) -> Response:
    table, device_id = _table_and_device(table_id)
    try:
        dispatch.submit(site().registry, table, device_id, bodies.read_json(commands.Submission))
    except Refusal as refusal:
        message = refusal_words.why(refusal, Names(table.record))
        if refusal.stale:
            return bodies.json_reply({"error": "stale", "message": message}, 409)
        return bodies.json_reply({"error": "illegal", "rule": refusal.rule, "message": message}, 422)
    except ReplayFailed as failure:
        message = amendment.why_not(failure, Names(table.record))
        return bodies.json_reply(
            {"error": "illegal", "rule": failure.rule, "message": message, "entry": failure.entry.seq}, 422
        )
    record, last = table.record, table.last
    tasks.let_others_run()  # The other seat's stream is served first, because the mover already knows the move.
    return bodies.json_reply(state_json(record, last))


@blueprint.get("/api/tables/<table_id>/events")
def events(table_id: str) -> Response:
    table, device_id = _table_and_device(table_id)
    greeted = False

    def unsent_events(listener: Listener) -> bytes:
        nonlocal greeted
        if seats.own_seat(table.record, device_id) is None:
            listener.hang_up()
            return b""
        unsent = list(listener.unsent) if greeted else [table.last]
        listener.unsent.clear()
        greeted = True
        return b"".join(
            streams.event("state", msgspec.json.encode(state_json(table.record, entry))) for entry in unsent
        )

    return streams.stream(table, device_id, unsent_events, lambda: b": alive\n\n")
