"""These functions recognise column headings in English, Polish and a few other languages."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from companion.case_folding import fold

HEADER_WITHIN = 50
# Each meaning lists its exact headings first. The looser ones count only if no exact one is used.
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
    "keywords": ("keywords?|slowa kluczowe|cechy", "traits?|cecha"),
    "tribe": ("tribes?|plemie|plemiona", "races?|rasa|rasy|sub ?types?|podtyp|gatunek|species|family"),
    "type": ("type|typ", "kind|rodzaj|types|type line", "category|kategoria"),
    "copies": ("copies|count|qty|quantity|ilosc|liczba|sztuk|szt|kopie|(liczba|ilosc) (kopii|sztuk)",),
    "figure": ("figure|figurka", "emoji|emotka|emotikona?"),
    "token": ("(is )?token|(czy )?zeton|summon only",),
    "collectible": ("(is )?(collect[ia]ble|playable)|kolekcjonersk[ai]",),
    "definition": ("definition",),
}
MEANINGS = (*_HEADINGS, "ability")
LOOSEST = 3
_PATTERNS = [
    (looseness, meaning, re.compile(pattern))
    for meaning, tiers in _HEADINGS.items()
    for looseness, pattern in enumerate(tiers)
]
_FILLER = re.compile(
    r"\b(cards?|kart[ay]?|minion|poddanego|unit|creature|base|max|printed|points?|punkty|pkt|value|stats)\b"
)
_VARIANT = re.compile(r" (\d|pl|en|eng|pl ?pl|en ?us)$")
_SYMBOLS = {"⚔": "attack", "🗡": "attack", "❤": "health", "♥": "health", "💎": "cost"}
# Card lists often have these columns, which the game doesn't use. Their meaning is never guessed.
IRRELEVANT = re.compile(
    r"\b(id|no|nr|lp|number|numer|index|flavou?r|fabul\w*|lore|quote|cytat|art\w*|autor|author|ilustr\w*|illustr\w*"
    r"|image|img|picture|obraz\w*|grafika|url|link|file|plik|rarity|rzadkosc|set|zestaw|dodatek|class|klasa|faction"
    r"|frakcja|colou?r|kolor|notes?|notatk\w*|uwagi|comments?|komentarz\w*|status|date|data|version|wersja|deck|talia"
    r"|rating|ocena|year|rok|durability|armor|old|previous|star[ey]|poprzedni\w*)\b"
)


def words_of(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", heading[:60])
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"(?<=.)[(\[].*[)\]]", "", fold(spaced))))


def _lookup(words: str) -> tuple[int, str] | None:
    return next(((looseness, meaning) for looseness, meaning, pattern in _PATTERNS if pattern.fullmatch(words)), None)


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> tuple[int, str] | None:
    """Return how loosely the heading matches (0 is exact) and what it means, or None if it is unknown."""
    words = words_of(heading) or _SYMBOLS.get(heading.strip()[:1], "")
    if words in ("minion type", "creature type", "typ poddanego", "rodzaj poddanego"):
        return 1, "tribe"
    bare = re.sub(r"^card(?=\w{4})", "", " ".join(_FILLER.sub("", _VARIANT.sub("", words)).split()))
    if found := _lookup(words) or _lookup(bare):
        return found
    halves = [found[1] for half in bare.split() if half not in ("and", "i") and (found := _lookup(half))]
    if sorted(halves) == ["attack", "health"]:
        return 0, "stats"
    if len(halves) != len(bare.split()) or len(set(halves)) != 1:
        return None
    # "Koszt / Cost" says one thing twice, while "PowerDamage" is the damage of a power.
    return 1 if re.search(r"[/|\n]| - ", heading) else LOOSEST, halves[0]


@lru_cache(maxsize=256)
def health_comes_first(heading: str) -> bool:
    """Tell whether the heading names health before attack, as "HP/ATK" and "Stats (health/attack)" do."""
    named = [found[1] for word in re.findall(r"[a-z]+", fold(heading)) if (found := _lookup(word))]
    return [meaning for meaning in named if meaning in ("attack", "health")] == ["health", "attack"]


def merge_second_row(header: Sequence[str], cells: Sequence[str]) -> list[str] | None:
    """Return the whole header if these cells are its second row, which splits "Stats" into Attack and Health."""
    named = {found[1] for cell in cells if (found := meaning_of(cell[:60]))}
    if not {"attack", "health"} <= named:
        return None
    return [lower if lower.strip() else upper for upper, lower in zip_longest(header, cells, fillvalue="")]


def side_by_side(header: Sequence[str]) -> list[slice]:
    """Return each table's columns. Tables start where the first heading repeats, if each has a name and a cost."""
    meanings = [(meaning_of(cell[:60]) or (0, ""))[1] for cell in header]
    first = next((cell for cell, meaning in zip(header, meanings, strict=True) if meaning), "")
    starts = [place for place, cell in enumerate(header) if cell == first][1:]
    tables = [slice(start, end) for start, end in zip([0, *starts], [*starts, None], strict=True)]
    return tables if all({"name", "cost"} <= set(meanings[table]) for table in tables) else [slice(None)]


def known_headings(cells: Sequence[str]) -> int:
    return len({found[1] for cell in cells if cell and (found := meaning_of(cell[:60]))})


def is_header(cells: Sequence[str]) -> bool:
    return not any(cell.strip().isdigit() for cell in cells[:5]) and known_headings(cells) >= 2
