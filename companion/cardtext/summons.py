"""Summon clauses, the only ones that hold free words: a minion's name."""

import re
from collections.abc import Iterable

from companion.cardtext.bonuses import KEYWORD, read_bonuses
from companion.cardtext.targets import Context, Unread
from companion.cardtext.words import UNKNOWN, Token, spelled
from companion.engine.cards import Card, Summon
from companion.folding import fold

_ABILITIES = re.compile(rf"with {KEYWORD}(?:(?:, |and ){{1,2}}(?:with )?{KEYWORD})*")
_STATS = re.compile(r"\d+/\d+")
_NOT_A_NAME = re.compile(
    r"random\w*|cop(y|ies)|that|which|who|if|when\w*|while|unless|until|from|in|on|at|or|per|next|later|again|twice|thrice"
    r"|instead|more|less|same|equal|dormant|ready|upright|tapped|exhausted|temporar\w+|their|his|her"
    r"|tomorrow|either|up|only|now|immediately|there|secretly|beside|adjacent|opposite|dead|friend\w*|everyone|x"
    r"|losow\w*|kopi\w+|ktor\w+|jesli|jezeli|gdy|kiedy|dopoki|chyba|dla|od|w|we|za|u|lub|albo|bez|obok|ponownie|znow\w*"
    r"|dwukrotnie|razy|zamiast|tyle|kazd\w+|uspion\w+|zamrozon\w+|rann\w+|gotow\w+|tymczasow\w+|wrog\w+|rywal\w+|obu"
    r"|pozniej|tylko|jeszcze|kolejn\w+|martw\w+|polegl\w+|takie\w*|sam\w{0,3}|przeciwni\w+|gracz\w*|ukryt\w+|trujac\w+"
)
_STATES = ("frozen", "damaged")  # part of a name only with a capital
_ENDING = re.compile(r"(?<=\w{3})(?:i?eta|i?at|iego|ego|ych|ich|ow|ie|[aeiouy])$")
_ENGLISH_PLURALS = (
    ("lves", "lf"),
    ("bies", "bie"),
    ("ies", "y"),
    ("xes", "x"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("ss", "ss"),
    ("s", ""),
)


def name_stem(name: str) -> str:
    """The same for a name in any of the forms that a summon clause gives it."""
    words = (_singular(word) for word in fold(name).split())
    return " ".join(re.sub(r"(?<=\w{2})i?e([kc])$", r"\1", _ENDING.sub("", word)) for word in words)


def summonable(cards: Iterable[Card]) -> dict[str, Card]:
    """Named summon-only cards by stem. A stem that two of them share names neither."""
    by_stem: dict[str, list[Card]] = {}
    for card in cards:
        if card.cost is None and card.name and card.kind == "minion":
            by_stem.setdefault(name_stem(card.name), []).append(card)
    return {stem: found[0] for stem, found in by_stem.items() if len({card.key for card in found}) == 1}


def _singular(name: str) -> str:
    return next((name[: -len(end)] + stem for end, stem in _ENGLISH_PLURALS if name.endswith(end)), name)


def read_summon(run: list[Token], context: Context) -> Summon:
    """`run` is what follows the verb: [count] [name] attack/health [name] [with abilities]."""
    count = 1
    if run and (run[0].meaning.isdigit() or run[0].written.lower() in ("a", "an")):
        count, run = int(run[0].meaning) if run[0].meaning.isdigit() else 1, run[1:]
    cut = next((at for at, token in enumerate(run) if token.meaning == "with"), len(run))
    if run[cut:] and not _ABILITIES.fullmatch(spelled(run[cut:])):
        raise Unread
    keywords = read_bonuses(spelled(run[cut:])).keywords
    run = [token for token in run[:cut] if token.meaning not in "()"]
    places = [at for at, token in enumerate(run) if _STATS.fullmatch(token.meaning)]
    if not places:
        known = context.summonable.get(name_stem(" ".join(token.written for token in run)))
        if known is None or keywords:
            raise Unread
        return Summon(known, count)
    before, after = run[: places[0]], run[places[0] + 1 :]
    if before and after:
        raise Unread
    name = _name(before or after, count, after_stats=bool(after))
    attack, health = map(int, run[places[0]].meaning.split("/"))
    if health == 0:
        raise Unread
    known = context.summonable.get(name_stem(name or ""))
    if known and (known.attack, known.health) == (attack, health) and set(keywords) <= set(known.keywords):
        return Summon(known, count)
    return Summon(Card(name=name, kind="minion", cost=None, attack=attack, health=health, keywords=keywords), count)


def _name(run: list[Token], count: int, *, after_stats: bool) -> str | None:
    if spelled(run) in ("", "minion ", "minions "):
        return None
    plain = [token for token in run if not token.written[0].isupper()]
    proper = len(plain) < len(run) and not any(token.written.isupper() for token in run)
    for at, token in enumerate(run):
        joins = token.meaning in ("of", "the") and proper and 0 < at < len(run) - 1
        is_word = (
            token.meaning == UNKNOWN and token.written[0].isalpha() and not _NOT_A_NAME.fullmatch(fold(token.written))
        )
        # A small word at the end is no part of the name: "Summon a 1/1 Lamb somewhere". Polish puts the name first.
        trails = after_stats and proper and token in plain and at == len(run) - 1
        if not (joins or is_word) or trails or token.written in _STATES:
            raise Unread
    if len(run) > (5 if proper else 2):
        raise Unread
    name = " ".join(token.written for token in run)
    name = _singular(name) if after_stats and count > 1 and " of " not in name else name
    return (name[0].upper() + name[1:])[:60]
