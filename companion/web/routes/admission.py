"""A guest at a table asks to join the table's group, and a member lets them in."""

from flask import Blueprint, current_app, request
from markupsafe import Markup

from companion.groups import admission, phone_removal
from companion.problems import Forbidden
from companion.storage import stored_groups
from companion.web.common import device, group_access
from companion.web.common.site import site
from companion.web.views.viewer import Viewer, viewer_at

blueprint = Blueprint("admission", __name__, url_prefix="/t/<table_id>/admission")


@blueprint.app_template_global()
def is_member(viewer: Viewer) -> bool:
    return not site().settings.groups or stored_groups.has_phone(
        site().registry.db.within(viewer.table.record.group), viewer.device_id
    )


@blueprint.app_template_global()
def group_admission(viewer: Viewer, *, guests_only: bool = False, awaiting_answer: bool = False) -> Markup:
    """Render the admission controls for any screen or sheet of a table. A stream calls this without a request."""
    if not site().settings.groups:
        return Markup()
    db = site().registry.db.within(viewer.table.record.group)
    group, member = stored_groups.group(db), stored_groups.has_phone(db, viewer.device_id)
    if group is None or not (member or (viewer.own and stored_groups.phones(db))):
        return Markup()
    guests = [
        guest for guest in admission.guests(db, viewer.table.record) if member or guest.device_id == viewer.device_id
    ]
    since = viewer.table.record.created
    let_in = any(phone.device_id == viewer.device_id and phone.joined > since for phone in stored_groups.phones(db))
    if awaiting_answer:
        step = "asked" if member else "offered"
        guests, let_in = [guest for guest in guests if guest.begun and guest.begun.step == step], False
    if guests_only and not guests and not let_in:
        return Markup()
    template = current_app.jinja_env.get_template("groups/admission.html")
    return Markup(template.render(v=viewer, group=group, member=member, guests=guests, let_in=let_in))


def _publish_and_render(viewer: Viewer) -> Markup:
    table = viewer.table
    table.publish(table.record, table.last, table.head)
    return group_admission(viewer)


def _guests(viewer: Viewer) -> list[admission.Guest]:
    if not site().settings.groups or not stored_groups.phones(site().db):
        raise Forbidden("This table has no group to join.")
    return admission.guests(site().db, viewer.table.record)


@blueprint.post("/ask")
def ask(table_id: str) -> str:
    viewer = viewer_at(table_id)
    viewer.require_seat()
    for guest in _guests(viewer):
        if guest.device_id == viewer.device_id:
            admission.take_step(site().db, guest, "asked", device.kind())
            phone_removal.give_seats_back(site().registry, site().db, guest.device_id)
    return _publish_and_render(viewer)


@blueprint.post("/admit")
def admit(table_id: str) -> str:
    group_access.require_access()
    group_access.switch_to_request_group()
    viewer = viewer_at(table_id)
    for guest in _guests(viewer):
        if guest.id == request.values.get("guest"):
            admission.take_step(site().db, guest, "offered")
            phone_removal.give_seats_back(site().registry, site().db, guest.device_id)
    return _publish_and_render(viewer)
