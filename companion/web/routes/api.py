"""The JSON interface."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, request

from companion.engine.cards import Value
from companion.engine.refusals import Refusal
from companion.engine.state import Option, Seat
from companion.groups import membership
from companion.problems import Forbidden, Unidentified
from companion.runtime import tasks
from companion.storage import groups
from companion.storage.database import FIRST_GROUP
from companion.tables import commands, opening, play, seats
from companion.tables.live import Listener, Table
from companion.tables.replaying import Unworkable
from companion.web.plumbing import addresses, bodies, streams, visitor
from companion.web.plumbing.site import site
from companion.web.views import amendment
from companion.web.views.state_json import state_json
from companion.web.words import refusals
from companion.web.words.names import Names

blueprint = Blueprint("api", __name__)


class NewTable(Value, frozen=True):
    first: Seat | None = None
    options: dict[Option, bool] | None = None
    group: Annotated[str, msgspec.Meta(max_length=1000)] | None = None  # its link, or the key at the end of it


class Joining(Value, frozen=True):
    invite: Annotated[str, msgspec.Meta(max_length=1000)]


@blueprint.get("/healthz")
def healthz() -> Response:
    return bodies.reply({"ok": True})


@blueprint.post("/api/tables")
def new_table() -> Response:
    if site().settings.password and not visitor.is_password(_token()):
        raise Forbidden("That is not the host's password.")
    site().new_tables.require_room(request.remote_addr)
    wanted = bodies.read(NewTable)
    token = seats.new_secret()
    group = _group_for(wanted.group)
    # A script that names no group plays by the book.
    customs = groups.customs(site().hall.db.within(group)) if wanted.group else groups.Customs()
    table = opening.open_table(
        site().hall,
        seats.holder_of(token),
        first=wanted.first,
        options=customs.options.changed(wanted.options or {}),
        house_rules=customs.house_rules,
        turn_limit=customs.turn_limit,
        group=group,
    )
    site().new_tables.count(request.remote_addr)
    code = table.record.code
    join_url = addresses.join_url(addresses.reachable(site().settings, request.host_url.rstrip("/"))[0], code)
    return bodies.reply({"table": table.id, "seat": "a", "token": token, "invite": code, "join_url": join_url}, 201)


def _group_for(link: str | None) -> int:
    if not site().settings.groups:
        return FIRST_GROUP
    if link is None:
        return membership.found(site().hall.db, None)
    group = groups.by_key(site().hall.db, link.rpartition("/")[2])
    if group is None:
        raise Forbidden("This link has been replaced, or its group was deleted. Ask a member for the new one.")
    return group.id


@blueprint.post("/api/tables/<table_id>/join")
def join(table_id: str) -> Response:
    table = site().hall.table(table_id)
    invite = bodies.read(Joining).invite
    if not visitor.guess(lambda: seats.is_invite_to(site().hall, table, invite)):
        raise Forbidden("That invite is not for this table.")
    token = seats.new_secret()
    return bodies.reply({"seat": seats.sit_down(site().hall, table, seats.holder_of(token)), "token": token})


def _token() -> str:
    token = visitor.bearer()
    if token is None:
        raise Unidentified("This needs an Authorization: Bearer header.")
    return token


def _seated(table_id: str) -> tuple[Table, str]:
    table = site().hall.table(table_id)
    holder = seats.holder_of(_token())
    play.acting_seat(table.record, holder, None)
    return table, holder


@blueprint.get("/api/tables/<table_id>")
def state(table_id: str) -> Response:
    table, _ = _seated(table_id)
    return bodies.reply(state_json(table.record, table.last))


@blueprint.post("/api/tables/<table_id>/moves")
def move(table_id: str) -> Response:
    table, holder = _seated(table_id)
    try:
        play.submit(site().hall, table, holder, bodies.read(commands.Submission))
    except Refusal as refusal:
        message = refusals.why(refusal, Names(table.record))
        if refusal.stale:
            return bodies.reply({"error": "stale", "message": message}, 409)
        return bodies.reply({"error": "illegal", "rule": refusal.rule, "message": message}, 422)
    except Unworkable as failure:
        message = amendment.why_not(failure, Names(table.record))
        return bodies.reply(
            {"error": "illegal", "rule": failure.rule, "message": message, "entry": failure.entry.seq}, 422
        )
    record, last = table.record, table.last
    tasks.let_others_run()  # the other seat is waiting; the mover already knows
    return bodies.reply(state_json(record, last))


@blueprint.get("/api/tables/<table_id>/events")
def events(table_id: str) -> Response:
    table, holder = _seated(table_id)
    greeted = False

    def news(listener: Listener) -> bytes:
        nonlocal greeted
        if seats.own_seat(table.record, holder) is None:
            listener.hang_up()
            return b""
        unsent = list(listener.unsent) if greeted else [table.last]
        listener.unsent.clear()
        greeted = True
        return b"".join(
            streams.event("state", msgspec.json.encode(state_json(table.record, entry))) for entry in unsent
        )

    return streams.stream(table, holder, news, lambda: b": alive\n\n")
