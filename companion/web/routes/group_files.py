"""These routes export a group to one file and import it. One copies a group's library to a replacement phone."""

import datetime
from typing import IO
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, render_template, request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wrappers import Response as Reply

from companion.groups import deletion, library_recovery, membership
from companion.groups.files import archive, exporting, importing
from companion.problems import Malformed
from companion.storage import stored_groups
from companion.storage.database import Database
from companion.web.common import device, form_replies, group_access
from companion.web.common.site import site
from companion.web.routes.group_page import ID, require_own_group

blueprint = Blueprint("group_files", __name__, url_prefix="/groups")
blueprint.before_request(group_access.require_access)


@blueprint.get(f"/{ID}/export")
def export(group_id: int) -> Response:
    require_own_group(group_id)
    saved_as = f'attachment; filename="group-{datetime.date.today()}.herdstone"'
    return Response(
        exporting.file_of(site().db), mimetype="application/octet-stream", headers={"Content-Disposition": saved_as}
    )


def _sent_file() -> IO[bytes]:
    request.max_content_length = archive.MAX_BYTES
    try:
        upload = request.files.get("file")
    except RequestEntityTooLarge:
        raise archive.too_large() from None
    if not upload:
        raise Malformed("Choose the exported file first.")
    return upload.stream


def _as_new_group(found: importing.CheckedFile) -> tuple[int, importing.Imported]:
    db = site().registry.db.within(group_access.create_group())
    try:
        membership.rename(db, found.group.name)
        return db.group, importing.store(db, found)
    except Exception:
        deletion.delete(site().registry, db.group)
        raise


@blueprint.route("/import", methods=["GET", "POST"])
def import_file() -> Reply | str:
    if request.method == "GET":
        return render_template("groups/import.html", limit=archive.MAX_MEGABYTES)
    if site().settings.groups:
        group_access.require_room_for_a_group()
        group, imported = _as_new_group(importing.check(_sent_file()))
    else:
        group, imported = site().db.group, importing.store(site().db, importing.check(_sent_file()))
    done = f"/groups/{group}?imported&{urlencode(imported._asdict())}"
    return form_replies.go_to(done)


def _copy_to_new_group(old: Database) -> None:
    new = old.within(group_access.create_group())
    try:
        library_recovery.copy_library(old, new)
    except Exception:
        deletion.delete(site().registry, new.group)
        raise


@blueprint.post("/recover")
def recover_library() -> Reply:
    """Both accepting and declining end the offer, so a second tap makes no second copy."""
    whole, device_id = site().registry.db, device.device_id()
    for group in stored_groups.copy_offers(whole, device_id) if site().settings.groups else ():
        old = whole.within(group)
        if "decline" not in request.form:
            _copy_to_new_group(old)
        with old.writing():
            stored_groups.delete_copy_offers(old, device_id)
    return redirect("/library", 303)
