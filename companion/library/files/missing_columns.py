"""When a file lacks a column, the library's card of the same name supplies the value, so the import leaves it alone."""

from msgspec.structs import replace

from companion.cardtext.edition import EDITION
from companion.case_folding import loose
from companion.engine.cards import MAX_TEXT
from companion.library import keyed_abilities
from companion.library.files import cell_text, fields
from companion.library.files.reading import CardFile
from companion.library.files.rows import RowCard
from companion.storage.records import KnownCard


def complete_row(file: CardFile, entry: RowCard, known: KnownCard) -> RowCard:
    old, bare, given = known.card, entry.bare, entry.columns
    if not given & {"attack", "health", "stats"}:
        bare = replace(bare, kind=old.kind, attack=old.attack, health=old.health)
    if bare.kind == "minion" and not bare.tribes and ("tribe" not in given or bare.kind != entry.bare.kind):
        bare = replace(bare, tribes=old.tribes)
    entry = entry._replace(bare=replace(bare, answers=old.answers) if old.answers else bare)
    if entry.exact or "text" in given:
        return entry
    added = _added_lines(entry.text, known.text, minion=bare.kind == "minion")
    text = "\n".join(filter(None, (*added, known.text)))
    if bare.kind != old.kind:
        return entry._replace(text=text[:MAX_TEXT])
    card = fields.with_face(replace(old, picture="", figure=""), bare)
    if added and len(text) <= MAX_TEXT:
        keyed = keyed_abilities.keyed_beside(old, known.text, lambda face, words: file.reading(face, words).card)
        card = keyed_abilities.with_keyed(file.reading(entry.bare, text).card, keyed)
    else:
        text = known.text
    return entry._replace(text=text, exact=fields.Definition(text, card, EDITION))


def _added_lines(extra: str, text: str, *, minion: bool) -> list[str]:
    """Return the lines that the keyword and ability columns add to the card's existing text."""
    lines = []
    for line in extra.splitlines():
        if cell_text.is_keywords(line):
            lines += [
                one for one in cell_text.split_parts(line) if not cell_text.text_states(text, one, on_minion=minion)
            ]
        elif loose(line) not in loose(text):
            lines.append(line)
    return [line.rstrip(".") + "." for line in lines]
