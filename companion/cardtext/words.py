"""Card text as tokens: each word as it was written, and what it means in one vocabulary for both languages."""

import html
import re
from functools import lru_cache
from typing import NamedTuple

from companion.folding import fold

UNKNOWN = "?"


class Token(NamedTuple):
    meaning: str
    written: str
    start: int
    end: int


_NUMBERS = (
    "zero",
    "one|jed(?:en|na|no|nego|nej|nemu)",
    "two|dw(?:a|ie|och|oje|u|oma)",
    "three|trz(?:y|ech)|troje",
    "four|czter(?:y|ech)|czworo",
    "five|piec(?:iu|ioro)?",
    "six|szesc(?:iu|ioro)?",
    "seven|siedem|siedmi(?:u|oro)",
    "eight|osiem|osmi(?:u|oro)",
    "nine|dziewiec(?:iu)?",
    "ten|dziesiec(?:iu)?",
    "eleven|jedenascie",
    "twelve|dwanascie",
)
_ADJECTIVE = "(?:y|a|e|i|ego|emu|ej|ych|ym|ymi|ich|im|imi|ie|iego|iemu|iej)"

# Tried before single words. They are matched on folded text.
_PHRASES = {
    "frenzy": r"szalon\w+ atak\w*|furi\w+ wichru",
    "entry": r"okrzyk bojowy",
    "spellpower": r"spell power|spell damage(?! to)|moc\w* (?:czar(?:u|ow)|zaklec)|obrazen(?:ia)? (?:od )?zaklec",
    "crystal": r"(?:mana|power) crystals?|krysztal\w* (?:mocy|many)",
    "thisturn": r"(?:only |for )?this (?:turn|round)(?: only)?"
    r"|until (?:the )?end of (?:the |this )?(?:turn|round)"
    r"|(?:tylko )?(?:w|na) (?:tej|te|ta|biezacej|obecnej) (?:tur|rund)\w+"
    r"|(?:tylko )?do konca (?:tej )?(?:tury|rundy)",
    "nextturn": r"(?:on |during |for )?(?:their|his) next turn|next turn"
    r"|w (?:swojej |jego )?nastepnej (?:turze|rundzie)",
    "lasting": r"na stale|for the rest of the game|do konca gry",
    "turn_start": r"at the (?:start|beginning) of (?:your turn|each of your turns)"
    r"|na poczatku (?:kazdej )?(?:twojej|swojej|twej|swej) (?:tury|rundy)",
    "turn_end": r"at the end of (?:your turn|each of your turns)"
    r"|(?:na koniec|na koncu|pod koniec) (?:kazdej )?(?:twojej|swojej|twej|swej) (?:tury|rundy)",
    "ondeath": r"when this(?: minion)? dies|(?:gdy|kiedy) ten (?:poddany|stronnik) (?:zginie|ginie)",
    "onplay": r"when you play this(?: minion| card)?|when this(?: minion)? is played",
    "whiledamaged": r"while (?:it is |this minion is )?damaged"
    r"|(?:gdy|kiedy|dopoki|poki|jesli) (?:jest (?:rann|zranion|uszkodzon)[ya]|ma obrazenia)",
    "control": r"(?:take|gain) control of|przejmij kontrole nad",
    "opponent": r"your opponent(?:'s)?|twoj przeciwnik",
    "foe": r"[ts]wojemu przeciwnikowi",
    "players": r"each player|both players|kazdy gracz|kazdy z graczy|obaj gracze",
    "ownerhand": r"to (?:its|their) owner(?:'s|s') hands?|(?:do reki|na reke|do rak) (?:jego |ich )?wlascicie\w+",
    "yourhand": r"(?:from the battlefield )?to your hand|(?:do|na) (?:swojej|twojej|swoja|twoja) rek[ie]",
    "hand": r"to hand|do reki|na reke",
    "character": r"minion or (?:a )?hero|hero or (?:a )?minion|(?:poddanemu|stronnikowi) (?:lub|albo) bohaterowi"
    r"|bohaterowi (?:lub|albo) (?:poddanemu|stronnikowi)",
    "a": r"of your choice",
    "own": r"you control",
    # Other games' abilities. Knowing them lets ours be read from the same line.
    "alien": r"divine shield|bosk\w+ tarcz\w+|kradziez\w* zycia|mega-windfury|mega-?furi\w+ wichru",
}
_WORDS = {
    **{str(number): forms for number, forms in enumerate(_NUMBERS)},
    "charge": "charge|szarz[aey]",
    "intercept": "intercept|taunt|przechwyceni(?:e|em|a)|prowokacj[aei]",
    "frenzy": "frenzy|windfury",
    "entry": "entry|battlecry|wejscie",
    "deathrattle": "deathrattle|posmiertnie|agonia",
    "fuse": "fuse|enrage|zapalnik|szal",
    "alien": "stealth|rush|lifesteal|poisonous|reborn|echo|magnetic|elusive|tradeable|immune|ukryci(?:e|em)|zryw(?:em)?"
    "|trucizn[ay]|odrodzeni(?:e|em)|magnetyzm|nieuchwytnosc|handel",
    "deal": "deals?|zadaj|zadaje|zadajesz",
    "take": "takes",
    "damage": r"damage|dmg|obrazen(?:ia|ie)?|obr\.?",
    "points": r"points?|punkt(?:y|ow)?|pkt\.?",
    "heal": "restores?|heals?|przywroc|przywraca|ulecz|wylecz|lecz|leczy|uzdrow|odnow",
    "health": "health|hp|life|zdrowi[ae]|zyci[ae]",
    "attack": "attack|atak|ataku",
    "stats": "stats|statystyki",
    "destroy": "destroys?|kill|zniszcz|niszczy|zabij",
    "silence": "silence|wycisz|ucisz",
    "return": "return|cofnij|odeslij|zwroc",
    "give": "gives?|grants?|daj|daje|nadaj|dodaj|zapewnij",
    "gain": "gains?|gets?|otrzymuj(?:e|a|esz)|otrzymaj|zyskuj(?:e|a|esz)|zyskaj|dostaj(?:e|a|esz)|zdobadz|zdobywasz",
    "lose": "loses?|traci|traca|tracisz|strac",
    "have": "has|have|ma|maja|posiada|posiadaja",
    "raise": "increase|zwieksz",
    "lower": "reduce|decrease|zmniejsz|obniz",
    "set": "set|change|ustaw|zmien",
    "draw": "draws?|dobierz|dobiera|dobieraja|dobierasz|dociagnij",
    "card": "cards?|kart[aey]?",
    "crystal": "crystals?|mana|many|krysztal(?:y|ow|u)?",
    "empty": f"empty|pust{_ADJECTIVE}",
    "extra": f"extra|additional|dodatkow{_ADJECTIVE}",
    "lasting": "permanent(?:ly)?|trwale|staly",
    "summon": "summons?|przywolaj|przywoluje|przyzwij|przyzywa",
    "minion": "minion(?:'s)?|creature|poddan(?:y|ego|emu)|stronnik(?:a|owi|iem)?|stwor(?:a|owi)?",
    "minions": "minions'?|creatures|poddan(?:i|ych|ymi)|stronni(?:cy|kow|kom)|stwor(?:y|om|ow)",
    "minion/s": "poddanym",  # plural after "to", singular after "over"
    "hero": "hero(?:'s)?|bohater(?:a|owi)?",
    "heroes": "heroes|bohater(?:om|ow|owie)",
    "character": "character|postac",
    "character/s": "postaci",
    "characters": "characters|postaci(?:om|e)",
    "target": "target|cel|celowi",
    "enemies": "enemies|wrog(?:om|ow|owie)|przeciwni(?:kom|kow|cy)",
    "allies": "allies|sojuszni(?:kom|kow|cy)",
    "everyone": "everyone|everybody",
    "enemy": f"enemy(?:'s)?|opposing|wrodzy|wrog{_ADJECTIVE}|przeciwnika",
    "opponent": "opponent(?:'s)?|przeciwnik",
    "someone": "przeciwnikowi",  # the other player, or any one enemy
    "own": f"your|friendly|allied|own|[ts]woj(?:a|e|ego|emu|ej|ch|m)?|[ts]wo(?:i|ich|im)|[ts]w(?:ego|emu|ym|ych)"
    f"|twe|swe|(?:przyjazn|wlasn|sojusznicz){_ADJECTIVE}",
    "all": f"all|each|every|both|wszys(?:cy|tkie|tkim|tkich)|kazd{_ADJECTIVE}|obu|obydwu",
    "other": f"other|another|(?:pozostal|inn){_ADJECTIVE}",
    "a": f"an?|any|chosen|(?:wybran|dowoln|wskazan){_ADJECTIVE}",
    "the": "the",
    "this": "this|ten|tego|temu",
    "it": "it|its|go|mu|jego",
    "them": "them|im|ich",
    "itself": "itself|himself|herself",
    "yourself": "yourself",
    "you": "you",
    "and": "and|i|oraz",
    "then": "then|nastepnie|potem",
    "with": "with|ze?",
    "to": "to|do|na",
    "of": "of",
    "by": "by|for|o",
    "apiece": "po",
}


def _one_pattern(table: dict[str, str]) -> str:
    return "|".join(f"({pattern})" for pattern in table.values())


_PHRASE = re.compile(rf"(?:{_one_pattern(_PHRASES)})(?![\w'])")
_WORD = re.compile(_one_pattern(_WORDS))
_PIECE = re.compile(r"[+-] ?\d+ ?/ ?[+-]? ?\d+|\d+ ?/ ?\d+|\+ ?\d+|-?\d+(?![\w])|(?:pkt|obr)\.|\w+(?:['-]\w+)*'?|\S")
_NUMERIC = re.compile(r"[+-]?[0-9]{1,3}(?:/[+-]?[0-9]{1,3})?")
_PLAIN = str.maketrans("−–—’‘„”“", '---\'\'"""')
_MARKUP = re.compile(r"</?(?:b|i|em|strong|br ?/?)>|^\[x\]|\*\*|\\n", re.IGNORECASE)
_PLURAL_TEMPLATE = re.compile(r"\|4\(([^,()]{1,20}),[^()]{1,40}\)")


def tidy(text: str) -> str:
    """Without the markup that card lists carry."""
    text = _PLURAL_TEMPLATE.sub(r"\1", _MARKUP.sub(" ", html.unescape(text)))
    text = " ".join(re.sub(r"[$#](?=\d)", "", text).replace("_", " ").split())
    return re.sub(r" ([.,:;])", r"\1", text)


@lru_cache(maxsize=1024)
def _folded_letter(letter: str) -> str:
    # One letter for one, so that a token's place is the same in the text as it was written.
    folded = fold(letter.translate(_PLAIN))
    return folded if len(folded) == 1 else "\N{REPLACEMENT CHARACTER}"


def folded(text: str) -> str:
    return "".join(map(_folded_letter, text))


@lru_cache(maxsize=4096)
def _meaning(word: str) -> str:
    if _NUMERIC.fullmatch(number := word.replace(" ", "")):
        return number
    if found := _WORD.fullmatch(word):
        return list(_WORDS)[(found.lastindex or 1) - 1]
    return word if word in ',.:;!"()[]' else UNKNOWN


def tokens(text: str) -> list[Token]:
    plain = folded(text)
    found: list[Token] = []
    at = 0
    while piece := _PIECE.search(plain, at):
        if phrase := _PHRASE.match(plain, piece.start()):
            meaning, at = list(_PHRASES)[(phrase.lastindex or 1) - 1], phrase.end()
        else:
            meaning, at = _meaning(piece[0]), piece.end()
        found.append(Token(meaning, text[piece.start() : at], piece.start(), at))
    return found


def spelled(run: list[Token]) -> str:
    """The meanings, each followed by a space: what the patterns are matched against."""
    return "".join(f"{token.meaning} " for token in run)
