"""One card's text, put together from all the columns that hold a part of it."""

import re
from collections.abc import Sequence

from companion.library.files import fields, wording


def joined(text: str, keywords: Sequence[str], abilities: Sequence[tuple[str, str]], *, minion: bool) -> str:
    """`abilities` are headings with their cells. What two columns both say is said once."""
    lines = [fields.clean_text(text)]
    badges = [wording.ability_named(word) or word for word in keywords]
    for heading, written in abilities:
        name, cell = wording.ability_named(heading) or heading, fields.clean_text(written)
        if not cell or wording.is_no(cell):
            continue
        if (amount := wording.only(name, *wording.AMOUNTS)) and (number := fields.whole_number(cell)):
            badges.append(f"{name} +{number}" if amount == "spell_power" else f"{name}: ({number})")
        elif wording.is_yes(cell) or wording.gist(cell) == wording.terms(name) != set():
            badges.append(name)
        elif not _says(lines, name, cell):
            labelled = ":" in cell and wording.only(cell.partition(":")[0], *wording.MOMENTS)
            lines.append(cell if labelled or (not minion and wording.only(name, "entry")) else f"{name}: {cell}")
    text = "\n".join(filter(None, lines))
    unsaid: list[str] = []
    for badge in badges:
        if not wording.states("\n".join([*unsaid, text]).strip(), badge, on_minion=minion):
            unsaid.append(badge)
    moments = [badge for badge in unsaid if wording.is_trigger(badge)]
    if minion and len(moments) == 1 and wording.starts_with_deed(text):
        unsaid.remove(moments[0])
        text = f"{moments[0].rstrip(':')}: {text}"
    # Full stops keep words that the reader doesn't know from taking a keyword down with them.
    known = ", ".join(badge.rstrip(".") for badge in unsaid if wording.is_keywords(badge))
    lines = [line for line in (known, *(badge for badge in unsaid if not wording.is_keywords(badge)), text) if line]
    return "\n".join([*(f"{line.rstrip('.')}." for line in lines[:-1]), *lines[-1:]])


def _says(lines: list[str], name: str, cell: str) -> bool:
    said = wording.terms(name) | wording.gist(cell)
    abilities = (one for line in lines for one in re.split(r"[.\n](?=[^.:\n]*:)", line))
    return bool(said) and any(said <= wording.gist(ability) for ability in abilities)
