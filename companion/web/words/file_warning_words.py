"""This module words the warnings about an imported card file, and the meanings that its columns can have."""

from companion.library.files.faults import Fault
from companion.web.common.language import _


def fault_words(fault: Fault) -> str:
    words = _(fault.message, **fault.slots)
    if fault.skips_row:
        words = _("%(cause)s The row was skipped.", cause=words)
    if fault.row:
        words = _("Row %(row)s: %(cause)s", row=fault.row, cause=words)
    return _("Sheet “%(sheet)s”: %(cause)s", sheet=fault.sheet, cause=words) if fault.sheet else words


def column_meanings() -> dict[str, str]:
    return {
        "": _("Ignored"),
        "name": _("Card name"),
        "cost": _("Cost"),
        "attack": _("Attack"),
        "health": _("Health"),
        "stats": _("Attack/Health"),
        "text": _("Card text"),
        "keywords": _("Keywords"),
        "ability": _("The ability in its heading"),
        "token": _("Summon-only mark"),
        "collectible": _("Collectible mark"),
        "tribe": _("Tribe"),
        "type": _("Card type"),
        "copies": _("Copies in a deck"),
        "figure": _("Figure (emoji)"),
        "definition": _("Exported abilities"),
    }
