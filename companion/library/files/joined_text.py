"""A card's text may be spread over several columns, which are joined into one text here."""

import re
from collections.abc import Sequence

from companion.library.files import cell_text, fields


def join_columns(text: str, keywords: Sequence[str], abilities: Sequence[tuple[str, str]], *, minion: bool) -> str:
    """Join the text, keywords and `abilities` (pairs of heading and cell). What two columns both say appears once."""
    lines = [fields.clean_text(text)]
    ability_names = [cell_text.ability_named(word) or word for word in keywords]
    for heading, written in abilities:
        name, cell = cell_text.ability_named(heading) or heading, fields.clean_text(written)
        if not cell or cell_text.is_no(cell):
            continue
        if (amount := cell_text.single_word_class(name, *cell_text.AMOUNTS)) and (number := fields.whole_number(cell)):
            ability_names.append(f"{name} +{number}" if amount == "spell_power" else f"{name}: ({number})")
        elif cell_text.is_yes(cell) or cell_text.significant_words(cell) == cell_text.terms(name) != set():
            ability_names.append(name)
        elif not _already_says(lines, name, cell):
            labelled = ":" in cell and cell_text.single_word_class(cell.partition(":")[0], *cell_text.MOMENTS)
            lines.append(
                cell if labelled or (not minion and cell_text.single_word_class(name, "entry")) else f"{name}: {cell}"
            )
    text = "\n".join(filter(None, lines))
    unsaid: list[str] = []
    for ability_name in ability_names:
        if not cell_text.text_states("\n".join([*unsaid, text]).strip(), ability_name, on_minion=minion):
            unsaid.append(ability_name)
    moments = [ability_name for ability_name in unsaid if cell_text.is_trigger(ability_name)]
    if minion and len(moments) == 1 and cell_text.starts_with_effect(text):
        unsaid.remove(moments[0])
        text = f"{moments[0].rstrip(':')}: {text}"
    # Each part ends with a full stop, so that unknown words can't make the keyword beside them unreadable.
    known = ", ".join(ability_name.rstrip(".") for ability_name in unsaid if cell_text.is_keywords(ability_name))
    lines = [
        line
        for line in (known, *(ability_name for ability_name in unsaid if not cell_text.is_keywords(ability_name)), text)
        if line
    ]
    return "\n".join([*(f"{line.rstrip('.')}." for line in lines[:-1]), *lines[-1:]])


def _already_says(lines: list[str], name: str, cell: str) -> bool:
    said = cell_text.terms(name) | cell_text.significant_words(cell)
    abilities = (one for line in lines for one in re.split(r"[.\n](?=[^.:\n]*:)", line))
    return bool(said) and any(said <= cell_text.significant_words(ability) for ability in abilities)
