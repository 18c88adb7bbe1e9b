"""Which column holds what: by its heading, by the player's choice, or else by its contents."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from companion.folding import fold
from companion.library.files.fields import STATS, is_nothing
from companion.library.files.sheet import Row

HEADER_WITHIN = 50
# Each meaning's own headings, then looser ones that count only where none of those is used.
_HEADINGS = {
    "name": ("name|nazwa", "title|tytul|imie|names|nazwy|nom|nombre|nome", "card|karta|minion|poddany|spell|czar"),
    "cost": (
        "cost|koszt",
        "mana|manacost|mana cost|koszt many|koszt mana|crystals?|crystal cost|krysztaly|koszt krysztal\\w*"
        "|koszt w krysztalach|casting cost|energy cost|cmc|mana value|kosten|cout|cost[eo]",
        "price|cena|energy|energia|mp",
    ),
    "attack": (
        "attack|atak",
        "atk|att|ataku|sila|sila ataku|attack (power|damage)|power|pow|pwr|strength|str|angriff|attaque|ataque",
        "damage|dmg|obrazenia|moc|ap",
    ),
    "health": (
        "health|zdrowie|zycie",
        "hp|pz|life|zycia|zdrowia|hit|hitpoints|toughness|zywotnosc|wytrzymalosc|leben|vie|vida|salud"
        "|(health|hp) durability",
        "defen[cs]e|def|obrona",
    ),
    "stats": ("stats|statystyki|staty|p t|pt|a h|a z|body",),
    "text": (
        "text|opis",
        "tekst|rules?|rules? text|oracle text|(effects?|ability|abilities)( text| description)?|efekty?|zdolnosci?"
        "|umiejetnosci?|dzialanie|tresc|zasady|(opis|tekst) (efektu|zdolnosci|dzialania)|skills?|special( ability)?",
        "description|desc|texte|texto",
    ),
    "keywords": ("keywords?|slowa kluczowe|cechy",),
    "tribe": ("tribes?|plemie|plemiona", "races?|rasa|rasy|sub ?types?|podtyp|gatunek|species|family"),
    "type": ("type|typ", "kind|rodzaj|types|type line", "category|kategoria"),
    "copies": ("copies|count|qty|quantity|ilosc|liczba|sztuk|szt|kopie|(liczba|ilosc) (kopii|sztuk)",),
    "figure": ("figure|figurka", "emoji|emotka|emotikona?"),
    "definition": ("definition",),
}
MEANINGS = tuple(_HEADINGS)
JOINED = ("text", "keywords", "tribe")  # several columns may hold these
_PATTERNS = [
    (looseness, meaning, re.compile(pattern))
    for meaning, tiers in _HEADINGS.items()
    for looseness, pattern in enumerate(tiers)
]
_FILLER = re.compile(
    r"\b(cards?|kart[ay]?|minion|poddanego|unit|creature|base|printed|points?|punkty|pkt|value|stats)\b"
)
_VARIANT = re.compile(r" (\d|pl|en|eng|pl ?pl|en ?us)$")
_SYMBOLS = {"⚔": "attack", "🗡": "attack", "❤": "health", "♥": "health", "💎": "cost"}
# Headings of what a card list often holds and the game has no use for. Their contents are never guessed at.
_OF_NO_USE = re.compile(
    r"\b(id|no|nr|lp|number|numer|index|flavou?r|fabul\w*|lore|quote|cytat|art\w*|autor|author|ilustr\w*|illustr\w*"
    r"|image|img|picture|obraz\w*|grafika|url|link|file|plik|rarity|rzadkosc|set|zestaw|dodatek|class|klasa|faction"
    r"|frakcja|colou?r|kolor|notes?|notatk\w*|uwagi|comments?|komentarz\w*|status|date|data|version|wersja|deck|talia"
    r"|rating|ocena|year|rok|mechanics|durability|armor|collectible)\b"
)
_SAMPLED = 200


@dataclass
class Column:
    key: str  # the same in every sheet that has this heading
    label: str
    sample: str
    meaning: str = ""
    guessed: bool = False


def _words(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", heading[:60])
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"(?<=.)[(\[].*[)\]]", "", fold(spaced))))


def _lookup(words: str) -> tuple[int, str] | None:
    return next(((looseness, meaning) for looseness, meaning, pattern in _PATTERNS if pattern.fullmatch(words)), None)


@lru_cache(maxsize=4096)
def _meaning(heading: str) -> tuple[int, str] | None:
    words = _words(heading) or _SYMBOLS.get(heading.strip()[:1], "")
    if words in ("minion type", "creature type", "typ poddanego", "rodzaj poddanego"):
        return 1, "tribe"
    bare = re.sub(r"^card(?=\w{4})", "", " ".join(_FILLER.sub("", _VARIANT.sub("", words)).split()))
    if found := _lookup(words) or _lookup(bare):
        return found
    halves = [found[1] for half in bare.split() if half not in ("and", "i") and (found := _lookup(half))]
    if halves == ["attack", "health"]:
        return 0, "stats"
    # In two languages at once: "Koszt / Cost".
    return (1, halves[0]) if len(halves) == len(bare.split()) and len(set(halves)) == 1 else None


def known_headings(cells: Sequence[str]) -> int:
    return len({found[1] for cell in cells if cell and (found := _meaning(cell[:60]))})


def is_header(cells: Sequence[str]) -> bool:
    return not any(cell.strip().isdigit() for cell in cells[:5]) and known_headings(cells) >= 2


def _letter(place: int) -> str:
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def of(header: Sequence[str], rows: Sequence[Row], chosen: Mapping[str, str]) -> list[Column]:
    """A column with no heading goes by its letter."""
    sampled = [row.cells for row in rows[:_SAMPLED]]
    columns: list[Column] = []
    contents = []
    for place in range(max([len(header), *(len(row.cells) for row in rows)])):
        label = " ".join("".join(header[place : place + 1]).split())[:60] or _letter(place)
        key = _words(label)
        cells = ["".join(cells[place : place + 1]).strip() for cells in sampled]
        contents.append(["" if is_nothing(cell) else cell for cell in cells])
        taken = not key or any(key == column.key for column in columns)
        columns.append(Column(f"{key} {place}" if taken else key, label, next(filter(None, contents[-1]), "")[:60]))
    _by_heading(columns, header)
    if header:
        _by_contents(columns, contents)
    for column in columns:
        if (choice := chosen.get(column.key, column.meaning)) in ("", *MEANINGS):
            column.guessed &= choice == column.meaning
            column.meaning = choice
    return columns


def _by_heading(columns: list[Column], header: Sequence[str]) -> None:
    named = [(found, place) for place, cell in enumerate(header) if (found := _meaning(cell[:60]))]
    first: dict[str, Column] = {}
    for (_, meaning), place in sorted(named, key=lambda pair: (not columns[pair[1]].sample, pair)):
        column = columns[place]
        rival = first.setdefault(meaning, column)
        numbered = meaning in JOINED and rival.key.rstrip("123456789 ") == column.key.rstrip("123456789 ")
        if rival is column or (numbered and rival.label != column.label):
            column.meaning = meaning
    if {"attack", "health", "stats"} <= first.keys():
        first["stats"].meaning = ""


def _by_contents(columns: list[Column], contents: list[list[str]]) -> None:
    def free(pattern: str) -> list[Column]:
        return [
            column
            for column, cells in zip(columns, contents, strict=True)
            if not column.meaning and column.sample and not _OF_NO_USE.search(column.key)
            if column.label != "#" and all(re.fullmatch(pattern, cell[:200], re.DOTALL) for cell in cells if cell)
        ]

    def lacking(*meanings: str) -> list[str]:
        return [meaning for meaning in meanings if all(column.meaning != meaning for column in columns)]

    def guess(meanings: list[str], candidates: list[Column]) -> None:
        if len(meanings) == len(candidates):
            for meaning, column in zip(meanings, candidates, strict=True):
                column.meaning, column.guessed = meaning, True

    if len(lacking("attack", "health", "stats")) == 3:
        guess(["stats"], free(STATS.pattern))
    guess(lacking("cost", "attack", "health") if lacking("stats") else lacking("cost"), free(r"\d\d?([.,]0)?"))
    guess(lacking("name"), [column for column in free(r"[^\W\d][^.:]{0,79}")[:1] if column in columns[:2]])
    guess(lacking("text"), free(r".*[^\W\d]{3}.*"))
