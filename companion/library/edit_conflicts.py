"""A card may change while its editor is open, so the editor's form is merged with the stored card field by field."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.library.files import fields


class FieldConflict(NamedTuple):
    field: str
    mine: str
    theirs: str


def _normalise(value: str) -> str:
    """Tidy white space before values are compared, because browsers send line breaks as CRLF."""
    return "\n".join(filter(None, map(fields.clean, value.splitlines())))


def merge_fields(
    seen: Mapping[str, str], mine: Mapping[str, str], theirs: Mapping[str, str]
) -> tuple[dict[str, str], list[FieldConflict]]:
    """Merge this form's values (`mine`) with the stored ones (`theirs`). `seen` is what the form first showed.

    A field that the form left alone takes the stored value. A field that the two changed differently is a conflict.
    """
    values, conflicts = dict(mine), []
    for field in mine:
        was, own, other = (_normalise(value) for value in (seen.get(field, theirs[field]), mine[field], theirs[field]))
        if own == was:
            values[field] = theirs[field]
        elif other not in (was, own):
            conflicts.append(FieldConflict(field, mine[field], theirs[field]))
    return values, conflicts
