"""One card's text, put together from all the columns that hold a part of it."""

import re
from collections.abc import Sequence

from companion.library.files import cell_text, fields


def joined(text: str, keywords: Sequence[str], abilities: Sequence[tuple[str, str]], *, minion: bool) -> str:
    """`abilities` are headings with their cells. What two columns both say is said once."""
    lines = [fields.clean_text(text)]
    badges = [cell_text.ability_named(word) or word for word in keywords]
    for heading, written in abilities:
        name, cell = cell_text.ability_named(heading) or heading, fields.clean_text(written)
        if not cell or cell_text.is_no(cell):
            continue
        if (amount := cell_text.only(name, *cell_text.AMOUNTS)) and (number := fields.whole_number(cell)):
            badges.append(f"{name} +{number}" if amount == "spell_power" else f"{name}: ({number})")
        elif cell_text.is_yes(cell) or cell_text.gist(cell) == cell_text.terms(name) != set():
            badges.append(name)
        elif not _says(lines, name, cell):
            labelled = ":" in cell and cell_text.only(cell.partition(":")[0], *cell_text.MOMENTS)
            lines.append(cell if labelled or (not minion and cell_text.only(name, "entry")) else f"{name}: {cell}")
    text = "\n".join(filter(None, lines))
    unsaid: list[str] = []
    for badge in badges:
        if not cell_text.states("\n".join([*unsaid, text]).strip(), badge, on_minion=minion):
            unsaid.append(badge)
    moments = [badge for badge in unsaid if cell_text.is_trigger(badge)]
    if minion and len(moments) == 1 and cell_text.starts_with_deed(text):
        unsaid.remove(moments[0])
        text = f"{moments[0].rstrip(':')}: {text}"
    # Full stops keep words that the reader doesn't know from taking a keyword down with them.
    known = ", ".join(badge.rstrip(".") for badge in unsaid if cell_text.is_keywords(badge))
    lines = [line for line in (known, *(badge for badge in unsaid if not cell_text.is_keywords(badge)), text) if line]
    return "\n".join([*(f"{line.rstrip('.')}." for line in lines[:-1]), *lines[-1:]])


def _says(lines: list[str], name: str, cell: str) -> bool:
    said = cell_text.terms(name) | cell_text.gist(cell)
    abilities = (one for line in lines for one in re.split(r"[.\n](?=[^.:\n]*:)", line))
    return bool(said) and any(said <= cell_text.gist(ability) for ability in abilities)
