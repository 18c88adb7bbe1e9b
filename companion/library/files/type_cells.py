"""These functions read the card's kind and tribes from a cell such as "Spell", "Beast" or "Creature — Goblin"."""

import re
from typing import Literal

from companion.case_folding import fold, loose

Kind = Literal["minion", "spell", "other"]
_KINDS: dict[Kind, re.Pattern[str]] = {
    "minion": re.compile(r"minions?|creatures?|units?|monster|ally|poddan[yi]|stronni(k|cy)|stwor\w*|jednostka|potwor"),
    "spell": re.compile(r"spells?|instant|sorcery|action|event|ability|secret|czary?|zakleci[ea]|akcja|sekret"),
    "other": re.compile(
        r"hero(es)?|hero ?power|weapons?|enchantment|location|land|bohater(owie)?|moc (bohatera|specjalna)|bron|miejsce"
        r"|equipment|ekwipunek|orez"
    ),
}
_TOKEN = re.compile(r"\b(tokens?|tokeny|zetony?)\b")
_NO_TRIBE = re.compile(r"tokens?|zeton|general|neutral\w*|normal|basic|zwykly|invalid|blank|none|brak|legendary")


def _parts(cell: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;/|+&:()–—\n]| - ", cell[:400]) if part.strip()]


def _kind(part: str) -> Kind | None:
    words = re.sub(r"^(legendary|token|basic) | (card|token)$", "", loose(part).replace("_", " "))
    return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(words)), None)


def kind_in(cell: str) -> Kind | None:
    return next(filter(None, map(_kind, _parts(cell))), None)


def is_token(cell: str) -> bool:
    bare = (_TOKEN.subn("", loose(part)) for part in _parts(cell[:80]))
    return any(marked and (not rest.strip() or _kind(rest.strip())) for rest, marked in bare)


def tribes_in(cell: str) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(part for part in _parts(cell) if not _kind(part) and not _NO_TRIBE.fullmatch(fold(part)))
    )
