"""A card file's faults, by row and cause."""

from companion.library.files.faults import Fault
from companion.web.plumbing.language import _


def fault_words(fault: Fault) -> str:
    cause = _(fault.message, **fault.slots)
    return _("Row %(row)s: %(cause)s", row=fault.row, cause=cause) if fault.row else cause
