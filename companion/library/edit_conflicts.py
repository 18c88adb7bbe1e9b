"""Saving an editor's form when the card may have been changed elsewhere since the form was drawn."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.library.files import fields


class FieldConflict(NamedTuple):
    field: str
    mine: str
    theirs: str


def _normalise(value: str) -> str:
    """Browsers send line breaks in a form of their own."""
    return "\n".join(filter(None, map(fields.clean, value.splitlines())))


def merge_fields(
    seen: Mapping[str, str], mine: Mapping[str, str], theirs: Mapping[str, str]
) -> tuple[dict[str, str], list[FieldConflict]]:
    """A field that this form left as it had `seen` it takes the stored value. One that both changed clashes."""
    values, conflicts = dict(mine), []
    for field in mine:
        was, own, other = (_normalise(value) for value in (seen.get(field, theirs[field]), mine[field], theirs[field]))
        if own == was:
            values[field] = theirs[field]
        elif other not in (was, own):
            conflicts.append(FieldConflict(field, mine[field], theirs[field]))
    return values, conflicts
