"""A reminder is a bracket that only explains an ability. This module removes reminders and keeps all other brackets.

For example:

    "Charge (Can attack immediately)"  ->  "Charge"
    "Charge (only on your turn)"       ->  "Charge (only on your turn)"
"""

import re

from companion.cardtext.tokens import folded, tokens

_BRACKET = re.compile(r" ?[(\[]([^()\[\]]{1,200})[)\]]")
# A reminder of an ability must contain that ability's pattern.
_REMINDER_PATTERNS = {
    "intercept": r"must (be )?(attack|target)|attacked (first|before)|attack (it|this|him)( \w+)? first"
    r"|protects|guards"
    r"|(cant|can't|cannot) be attacked|mus[iz]\w* .{0,40}atak|trzeba .{0,20}atak|nie moga byc atak|chroni|oslania",
    "charge": r"attack .{0,30}(immediately|at once|right away|straight away|the (same )?turn|this turn)|no summoning"
    r"|atak\w* .{0,30}(od razu|natychmiast|w tej samej|w turze|w rundzie|zaraz)|(od razu|natychmiast) \w*atak",
    "frenzy": r"attacks? twice|two attacks|dwukrotnie|dwa razy|dwa ataki|2 razy",
    "spell_power": r"spells .{0,40}(more|extra|additional|stronger|\+\d)|(zaklecia|czary) .{0,50}(wiecej|dodatkow|\+\d)"
    r"|zwieksza obrazenia|(raises|increases|boosts) .{0,30}spell",
    "shield": r"first (time|damage|hit)|next (time|damage)|pierwsz\w+ (obrazen|cios|raz)",
    "stealth": r"(can't|cannot) be (attacked|targeted)|nie (mozna|moze byc) .{0,20}(atakow|cel)",
    "poisonous": r"destroys? any minion|(niszczy|zabija) .{0,30}(zran|rani|obrazen)",
    "lifesteal": r"heals? your hero|leczy? .{0,20}bohatera",
    "rush": r"attack minions|atakowac (poddanych|stronnikow)",
    "entry": r"when .{0,30}(play|enters|laid)|po (wylozeniu|zagraniu|wystawieniu)|(gdy|kiedy) .{0,20}(wchodzi|zagr)",
    "deathrattle": r"when .{0,30}(dies|defeated|destroyed)|po smierci|(gdy|kiedy) .{0,30}(ginie|pokonan|umrze)",
    "fuse": r"(while|when) .{0,30}(damage|hurt|wounded)|(gdy|kiedy|poki) .{0,30}(obrazen|rann|zranion)",
    "give": r"^\+\d+ (do )?(attack|ataku)( ?/ ?| and | i |, )\+\d+ (do )?(health|zdrowia)\.?$",
    "summon": r"beside (the|your) deck|obok (talii|stosu)",
    "draw": r"^take the top cards? of your deck\W*$|^(wez (ja |je |karte )?)?z wierzchu talii\W*$",
}
# A reminder may use only these words and its ability's `_OWN_WORDS`. Any other word may add a rule to the card.
_PLAIN_WORDS = (
    r"an?|the|this|that|it|its|is|are|be|been|has|have|can|may|to|of|in|on|and|you|your|he|him|his|card|minion|creature"
    r"|ten|tego|tej|ta|te|to|go|on|jego|mu|niego|sie|jest|byc|moze|i|w|z|na|do|po|o|kart[aey]|poddan(y|ego|a)|stronnika?"
    r"|tw[oa]j\w*"
)
_WHEN = r"when|after|happens|triggers|works|effect|ability|does|something|gdy|kiedy|dziala|efekt|zdolnosc|zostanie"
_OWN_WORDS = {
    "intercept": r"must|attack\w*|target\w*|first|before|enem\w+|opponents?|opponent's|others?|minions|characters|hero"
    r"|protects|guards|by|any\w*|else|they|one|but|with|taunt|intercept|cant|can't|cannot|mus[iz]\w*|trzeba|\w*atak\w*"
    r"|wrog\w*|przeciwni\w+|najpierw|pierwsz(y|ego|ej)|kolejnosci|jako|przed|zanim|inn\w+|pozostal\w+|poddan\w+"
    r"|stronni\w+|bohater\w*|postaci\w*|chroni|oslania|nie|moga|ale|przez|zostac|przechwyceni\w+|prowokacj\w+",
    "charge": r"attack|immediately|at|once|right|straight|away|same|turn|played|summoned|enters|play|no"
    r"|summoning|sickness"
    r"|when|after|being|\w*atak\w*|od|razu|natychmiast|samej|turze|rundzie|zaraz|juz|ktorej|zostal\w*|wyloz\w+|zagra\w+"
    r"|wystawi\w+|wejsciu|gry",
    "frenzy": r"attacks?|twice|two|each|every|per|turn|\w*atak\w*|dwukrotnie|dwa|2|razy|ma|tur[ez]e?|rundzie"
    r"|kazdej|jednej",
    "spell_power": r"\d+|spells?|deals?|do|damage|more|extra|additional|stronger|raises|increases|boosts|by|zakle\w+"
    r"|czar\w*|zadaja|zadawane|przez|obrazen\w*|wiecej|dodatkow\w+|zwieksza|pkt",
    "shield": r"first|next|time|damaged?|hit|takes?|would|ignores?|blocks?|prevents?|absorbs?|pierwsz\w+|obrazen\w*"
    r"|cios\w*|raz\w*|ignoruje|blokuje|pochlania|otrzyma\w*|za|gdy|je",
    "stealth": r"can't|cannot|attacked|targeted|or|nie|mozna|\w*atakow\w+|cel\w*|ani|obrac|wybrac",
    "poisonous": r"destroys?|any|damage[ds]|by|niszczy|zabija|kazdego|ktor\w+|z?rani\w*|zada|obrazen\w*",
    "lifesteal": r"damage|dealt|deals|heals?|hero|by|leczy?|bohatera|obrazen\w*|zada\w+",
    "rush": r"attack|minions|immediately|right|away|atakowac|poddanych|stronnikow|od|razu|natychmiast",
    "entry": rf"{_WHEN}|play|played|enters|laid|from|hand|table|board|wyloz\w+|zagr\w+|wystawi\w+|wchodzi|gry"
    r"|reki|stol",
    "deathrattle": rf"{_WHEN}|dies|defeated|destroyed|smierci|z?ginie|pokonan\w+|umrze",
    "fuse": rf"{_WHEN}|while|damaged?|hurt|wounded|tokens?|poki|ma|obrazen\w*|rann\w+|zranion\w+|zeton\w*|sobie",
    "give": r"\d+|attack|health|ataku|zdrowia",
    "summon": r"beside|deck|from|take|pile|kept|cards|obok|talii|stosu|wez|ja|je|lez\w+|ze|kart",
    "draw": r"take|top|cards|deck|wez|ja|je|wierzchu|talii",
}
_CHANGES_THE_RULE = re.compile(
    r"\b(if|unless|only|except|instead|until|random\w*|also|costs?|heroes|jesli|jezeli|tylko|chyba|oprocz|zamiast"
    r"|losow\w*|takze|rowniez|koszt\w*|wylacznie)\b|\bbut (?!one|they)|\bale (?!musza)|(can't|cannot|nie moze) at"
)


def _reminds_of(ability: str, inside: str) -> bool:
    expected = re.compile(f"{_PLAIN_WORDS}|{_OWN_WORDS[ability]}")
    return bool(re.search(_REMINDER_PATTERNS[ability], inside)) and all(
        map(expected.fullmatch, re.findall(r"[\w']+", inside))
    )


def without_reminders(text: str) -> str:
    if "(" not in text and "[" not in text:
        return text
    named = {
        sense["value"] if name == "keyword" else name
        for token in tokens(_BRACKET.sub("", text))
        for name, sense in token.senses.items()
    } & _REMINDER_PATTERNS.keys()

    def drop_if_reminder(bracket: re.Match[str]) -> str:
        inside = folded(bracket[1])
        if _CHANGES_THE_RULE.search(inside) or not any(_reminds_of(ability, inside) for ability in named):
            return bracket[0]
        # A reminder often carries the full stop of the sentence before it.
        return "." if inside.rstrip().endswith(".") and not text[: bracket.start()].endswith((".", ":")) else ""

    return _BRACKET.sub(drop_if_reminder, text)
