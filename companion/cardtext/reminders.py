"""Brackets that only repeat what an ability does. Any other bracket is part of the card's rules."""

import re

from companion.cardtext.tokens import folded, tokens

_BRACKET = re.compile(r" ?[(\[]([^()\[\]]{1,200})[)\]]")
# For each ability, what a reminder of it says.
_REMINDS = {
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
_CHANGES_THE_RULE = re.compile(
    r"\b(if|unless|only|except|instead|until|random\w*|also|costs?|heroes|jesli|jezeli|tylko|chyba|oprocz|zamiast"
    r"|losow\w*|takze|rowniez|koszt\w*|wylacznie)\b|\bbut (?!one|they)|\bale (?!musza)|(can't|cannot|nie moze) at"
)


def without_reminders(text: str) -> str:
    if "(" not in text and "[" not in text:
        return text
    named = {
        sense["value"] if name == "keyword" else name
        for token in tokens(_BRACKET.sub("", text))
        for name, sense in token.senses.items()
    } & _REMINDS.keys()

    def drop_if_reminder(bracket: re.Match[str]) -> str:
        inside = folded(bracket[1])
        if _CHANGES_THE_RULE.search(inside) or not any(re.search(_REMINDS[ability], inside) for ability in named):
            return bracket[0]
        # A reminder often carries the full stop of the sentence before it.
        return "." if inside.rstrip().endswith(".") and not text[: bracket.start()].endswith((".", ":")) else ""

    return _BRACKET.sub(drop_if_reminder, text)
