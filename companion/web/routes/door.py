"""A guest asking into the table's group, and a member letting them in."""

from flask import Blueprint, current_app, request
from markupsafe import Markup

from companion.groups import door, removing
from companion.problems import Forbidden
from companion.storage import groups
from companion.web.plumbing import visitor
from companion.web.plumbing.site import site
from companion.web.views.viewer import Viewer, viewer_at

blueprint = Blueprint("door", __name__, url_prefix="/t/<table_id>/door")


@blueprint.app_template_global()
def is_member(viewer: Viewer) -> bool:
    return not site().settings.groups or groups.has_phone(
        site().hall.db.within(viewer.table.record.group), viewer.holder
    )


@blueprint.app_template_global()
def group_door(viewer: Viewer, *, guests_only: bool = False, awaiting_answer: bool = False) -> Markup:
    """For any screen or sheet of a table. A stream renders it too, with no request."""
    if not site().settings.groups:
        return Markup()
    db = site().hall.db.within(viewer.table.record.group)
    group, member = groups.group(db), groups.has_phone(db, viewer.holder)
    if group is None or not (member or (viewer.own and groups.phones(db))):
        return Markup()
    guests = [guest for guest in door.guests(db, viewer.table.record) if member or guest.holder == viewer.holder]
    since = viewer.table.record.created
    let_in = any(phone.holder == viewer.holder and phone.joined > since for phone in groups.phones(db))
    if awaiting_answer:
        step = "asked" if member else "offered"
        guests, let_in = [guest for guest in guests if guest.begun and guest.begun.step == step], False
    if guests_only and not guests and not let_in:
        return Markup()
    template = current_app.jinja_env.get_template("groups/door.html")
    return Markup(template.render(v=viewer, group=group, member=member, guests=guests, let_in=let_in))


def _tell_the_table(viewer: Viewer) -> Markup:
    table = viewer.table
    table.publish(table.record, table.last, table.head)
    return group_door(viewer)


def _guests(viewer: Viewer) -> list[door.Guest]:
    if not site().settings.groups or not groups.phones(site().db):
        raise Forbidden("This table has no group to join.")
    return door.guests(site().db, viewer.table.record)


@blueprint.post("/ask")
def ask(table_id: str) -> str:
    viewer = viewer_at(table_id)
    viewer.require_seat()
    for guest in _guests(viewer):
        if guest.holder == viewer.holder:
            door.take_step(site().db, guest, "asked", visitor.device_kind())
            removing.give_seats_back(site().hall, site().db, guest.holder)
    return _tell_the_table(viewer)


@blueprint.post("/admit")
def admit(table_id: str) -> str:
    visitor.require_pass()
    viewer = viewer_at(table_id)
    for guest in _guests(viewer):
        if guest.id == request.values.get("guest"):
            door.take_step(site().db, guest, "offered")
            removing.give_seats_back(site().hall, site().db, guest.holder)
    return _tell_the_table(viewer)
