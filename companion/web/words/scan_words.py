"""This module words the progress and the result of reading cards from a photo."""

from companion.scan import reader_process
from companion.scan.reader_messages import Reading
from companion.scan.unsaved_scans import Scan
from companion.web.common import errors
from companion.web.common.language import _
from companion.web.common.site import site


def progress_words(scan: Scan) -> str:
    if (at := scan.progress) is None:
        return _("Waiting. Files ahead of yours: %(count)s.", count=site().scan_queue.ahead_of(scan))
    page = _("Page %(page)s of %(pages)s.", page=at.page, pages=at.pages) + " " if at.pages > 1 else ""
    if not at.cards:
        return page + _("Looking for cards…")
    return page + _("Reading card %(card)s of %(cards)s…", card=at.card + 1, cards=at.cards)


def table_notice(scan: Scan, card: Reading, paid: int | None, *, known: bool) -> str:
    if not reader_process.is_installed():
        return _(
            "The photo is the card’s picture. To have it read too, the host runs: %(how)s", how=reader_process.INSTALL
        )
    if not scan.readings:
        if scan.problem and scan.problem.message != reader_process.no_card().message:
            return errors.message_for(scan.problem)
        return _(
            "No card was found, so the photo is only its picture. Shoot from above, with all four corners in view."
        )
    notices = []
    if len(scan.readings) > 1:
        notices.append(_("The photo shows several cards. Check that this is the one."))
    if paid is not None and "cost" not in card.unsure and card.cost != paid:
        notices.append(_("The card seems to cost %(printed)s, not %(paid)s.", printed=card.cost, paid=paid))
    if not known and set(card.unsure) - {"cost"}:
        notices.append(_("Check what is marked against the paper."))
    return " ".join(notices)
