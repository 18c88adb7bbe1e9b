"""These routes create, join, switch and delete groups, and manage their links and phones."""

from flask import Blueprint, abort, current_app, redirect, render_template, request
from markupsafe import Markup
from werkzeug.wrappers import Response

from companion.groups import deletion, membership, phone_removal
from companion.problems import Unknown
from companion.storage import stored_cards, stored_decks, stored_groups, stored_results
from companion.tables.seating import seats
from companion.web.common import addresses, device, group_access, qr, request_group
from companion.web.common.site import site
from companion.web.routes.group_page import ID, require_own_group
from companion.web.views.viewer import Viewer

blueprint = Blueprint("members", __name__)


@blueprint.before_request
def _guard() -> None:
    if not site().settings.groups:
        abort(404)
    group_access.require_access()
    require_own_group((request.view_args or {}).get("group_id"))


@blueprint.app_template_global()
def link_offer(viewer: Viewer | None = None) -> Markup:
    """Remind a group's only phone to save the link, or offer the library to the phone that took over its seat.

    A stream calls this too, without a request.
    """
    if not site().settings.groups:
        return Markup()
    db = site().registry.db.within(viewer.table.record.group) if viewer else site().db
    device_id = viewer.device_id if viewer else device.device_id()
    may_recover = bool(stored_groups.copy_offers(db, device_id))
    if not may_recover and not (stored_groups.has_phone(db, device_id) and membership.should_keep_link(db)):
        return Markup()
    template = current_app.jinja_env.get_template("groups/link-offer.html")
    return Markup(template.render(may_recover=may_recover, group_id=db.group))


@blueprint.route("/groups", methods=["GET", "POST"])
def index() -> Response | str:
    db = site().registry.db
    if request.method == "POST":
        with db.writing():
            group = group_access.create_group()
            membership.rename(db.within(group), request.form.get("name", ""))
        return redirect(f"/groups/{group}", 303)
    own = [
        (group, stored_groups.phones(db.within(group.id))) for group in stored_groups.of_device(db, device.device_id())
    ]
    return render_template("groups/index.html", own=own)


@blueprint.post(f"/groups/{ID}/choose")
def choose(group_id: int) -> Response:
    membership.choose(site().db, device.device_id())
    return redirect("/", 303)


@blueprint.route("/g/<key>", methods=["GET", "POST"])
def join(key: str) -> Response | str:
    """A key is too long to guess, so wrong keys are not counted and others' mistakes can't lock a member out."""
    group = stored_groups.by_key(site().registry.db, key)
    if group is None:
        raise Unknown("This link has been replaced, or its group was deleted. Ask a member for the new one.")
    db = site().registry.db.within(group.id)
    if request.method == "POST":
        device.require_cookies()
        membership.join(db, group_access.newcomer(seats.tidy_name(request.form.get("name", ""))))
        phone_removal.give_seats_back(site().registry, db, device.device_id())
        return redirect(f"/groups/{group.id}", 303)
    return render_template(
        "groups/join.html",
        group=group,
        phones=stored_groups.phones(db),
        member=group.id in request_group.own_groups(),
        name=group_access.newcomer().name,
    )


@blueprint.get(f"/groups/{ID}/phones")
def phones(group_id: int) -> str:
    group = membership.existing(site().db)
    url = f"{addresses.reachable(site().settings, request.host_url.rstrip('/'))[0]}/g/{group.key}"
    return render_template(
        "groups/phones.html",
        group=group,
        url=url,
        qr=qr.svg(url),
        phones=stored_groups.phones(site().db),
        me=device.device_id(),
        should_keep_link=membership.should_keep_link(site().db),
    )


@blueprint.post(f"/groups/{ID}/name")
def rename(group_id: int) -> Response:
    group_access.switch_to_request_group()
    membership.rename(site().db, request.form.get("name", ""))
    return redirect(f"/groups/{group_id}", 303)


@blueprint.post(f"/groups/{ID}/link")
def replace_link(group_id: int) -> Response:
    group_access.switch_to_request_group()
    membership.replace_link(site().db)
    return redirect(f"/groups/{group_id}/phones?replaced", 303)


@blueprint.post(f"/groups/{ID}/link/kept")
def link_kept(group_id: int) -> Response:
    group_access.switch_to_request_group()
    membership.mark_link_kept(site().db)
    return redirect("/", 303)


@blueprint.post(f"/groups/{ID}/phones/<int(max=999999999999):phone_id>/remove")
def remove_phone(group_id: int, phone_id: int) -> Response:
    group_access.switch_to_request_group()
    phone_removal.remove_phone(site().registry, site().db, phone_id, device.device_id())
    stays = stored_groups.has_phone(site().db, device.device_id())
    return redirect(f"/groups/{group_id}/phones?removed" if stays else "/groups?left", 303)


@blueprint.route(f"/groups/{ID}/delete", methods=["GET", "POST"])
def delete(group_id: int) -> Response | str:
    db = site().db
    if request.method == "POST":
        deletion.delete(site().registry, group_id)
        return redirect("/groups?deleted", 303)
    held = {"cards": stored_cards.count(db), "decks": len(stored_decks.every(db)), "results": stored_results.count(db)}
    return render_template("groups/delete.html", group=membership.existing(db), held=held)
