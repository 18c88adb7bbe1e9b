"""This module suggests effects for a text that is left to the players, so that a prompt can offer them as keys.

    offers("If you are holding a Dragon, deal 3 damage")  ->  (Damage("any", 3),)

The grammar is not used. Each suggestion comes from a verb and an object that fits it, and a player decides whether to
apply it.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.cardtext.lexicon import cue
from companion.cardtext.reading import read_card
from companion.cardtext.tokens import Token, folded, tidy, tokens
from companion.engine import cards
from companion.engine.cards import MAX_TEXT, Card, Effect, Effects, Event, Hero

_MAX_OFFERS = 4
_MAX_SUMMONED = 7

# These folded verb forms are not in the lexicons, but are common in texts that stay unread.
_OTHER_FORMS = {
    "deal": "inflicts?|zadac",
    "take": "suffers?",
    "heal": "(u|wy)leczyc|przywrocic|uzdrowic",
    "draw": "dobrac|dobierasz",
    "discard": "odrzucic|odrzucasz",
    "summon": "creates?|spawns?|stworz|przywolac|przyzwac|przywolujesz",
    "destroy": "zniszczyc|zabic",
    "silence": "(wy|u)ciszyc",
    "freeze": "zamrozic",
    "give": "dac|nadac",
    "gain": "(zyskac|otrzymac|zyskujesz|otrzymujesz|dostajesz)",
    "lose": "(s?tracisz|stracic)",
}
_OTHER_FORM = re.compile("|".join(f"(?P<{verb}>{forms})" for verb, forms in _OTHER_FORMS.items()))
_NEGATION = re.compile(
    r"\w+n't|cant|dont|doesnt|cannot|not|never|no|nobody|prevents?|ignores?|nie|nigdy|nikt|zapobie\w+|ignoruj\w*"
)
# These patterns match things that the app keeps no numbers for, and places other than the table.
_NO_PIECE = re.compile(
    r"weapons?|armou?r|durability|secrets?|quests?|swords?|axes?|daggers?|bron(i|ia|ie|iom)?|pancerz\w*|zbro[ij]\w?|wytrzymalosc\w*"
    r"|sekret\w*|miecz\w{0,3}|topor\w{0,3}|sztylet\w{0,3}"
)
_OFF_THE_TABLE = re.compile(r"hands?|decks?|graveyard|pile|re[kc][aeiu]|dloni|tali[aie]|stos\w{0,2}|cmentarz\w*")
_BUT = re.compile("but|ale|lecz")
_CONDITIONS = (
    "whenever", "after", "if", "while", "unless", "once", "for_each", "which", "after_casting", "after_playing",
)  # fmt: skip
_ON_A_MINION: dict[str, Effect] = {
    "destroy": cards.Destroy("minion"),
    "silence": cards.Silence("minion"),
    "take_control": cards.SwitchSides("minion"),
}
_NO_MINION = ("card", "spell", "crystal", "hero")
_STOPS = (".", "!", ";", ":", "(", ")")
_JOINTS = (",", "and", "or", "then")
_OTHER_VERBS = ("die", "play", "cast", "attacks", "is", "survive", "use", "kill", "have_not")


class _Clause(NamedTuple):
    verb: str
    subject: list[Token]
    rest: list[Token]

    def mentions(self, *classes: str) -> bool:
        return any(token.means(*classes) for token in (*self.subject, *self.rest))


class _Quantity(NamedTuple):
    number: int
    # The noun is empty if nothing is named, and "other" for a thing that the app doesn't count.
    noun: str
    signed: bool


def _matches(token: Token, pattern: re.Pattern[str]) -> bool:
    return any(pattern.fullmatch(word) for word in folded(token.written).split())


def _noun(ahead: list[Token]) -> str:
    for token in ahead:
        if _matches(token, _NO_PIECE) or token.means("or_more", "or_less", "less", "more", "times", "spell_power"):
            return "other"
        if noun := next((name for name in ("damage", "health", "attack", "card", "crystal") if token.means(name)), ""):
            return noun
        if token.means("minion", "spell", "tribe"):
            return "kind"
        if not token.means("points", "of", "random", "extra", "empty", "full", "own", "enemy"):
            return "other" if token.senses.keys() <= {"word"} else ""
    return ""


def _quantities(clause: _Clause) -> Iterator[_Quantity]:
    for at, token in enumerate(clause.rest):
        number = (token.senses.get("n") or token.senses.get("signed") or {}).get("value")
        describes_a_target = any(one.means("with", "costing", "cost") for one in clause.rest[max(0, at - 2) : at])
        if isinstance(number, int) and not describes_a_target:
            yield _Quantity(number, _noun(clause.rest[at + 1 : at + 4]), token.means("signed"))


def _pairs(clause: _Clause, sense: str) -> Iterator[tuple[int, int, int]]:
    """Yield the position, Attack and Health of each "2/3" or "+2/+3" in the clause."""
    for at, token in enumerate(clause.rest):
        pair = token.senses.get(sense)
        if pair and isinstance(pair["attack"], int) and isinstance(pair["health"], int):
            yield at, pair["attack"], pair["health"]


def _is_about_pieces(clause: _Clause) -> bool:
    """Tell whether the clause's first object may be a hero or a minion on the table."""
    said = [*clause.subject, *clause.rest]
    ends = next((at for at, one in enumerate(said) if at > len(clause.subject) and one.means("equal", *_JOINTS)), None)
    return not any(_matches(one, _NO_PIECE) or _matches(one, _OFF_THE_TABLE) for one in said[:ends])


def _players(clause: _Clause) -> tuple[Hero, ...]:
    """Return the players whom the clause may be about. "The loser draws a card" may be about either."""
    if any(token.means("opponent", "foe") for token in clause.subject):
        return ("enemy_hero",)
    is_either = any(token.means("players", "player", "everyone", "the", "it", "them") for token in clause.subject)
    return ("own_hero", "enemy_hero") if is_either else ("own_hero",)


def _damage(clause: _Clause) -> Iterator[Effect]:
    nouns = ("damage",) if clause.verb == "take" else ("damage", "")
    if _is_about_pieces(clause):
        found = (one for one in _quantities(clause) if one.noun in nouns and not one.signed)
        yield from (cards.Damage("any", one.number) for one in found if one.number > 0)


def _healing(clause: _Clause) -> Iterator[Effect]:
    for number, noun, _signed in _quantities(clause):
        if noun == "crystal":
            yield cards.Crystals(amount=number)
        elif number > 0 and noun in ("health", "damage", "") and _is_about_pieces(clause):
            yield cards.Heal("any", number)


def _cards(clause: _Clause) -> Iterator[Effect]:
    counts = [one.number for one in _quantities(clause) if one.noun in ("card", "kind", "") and one.number > 0]
    names_a_card = any(token.means("card", "minion", "spell", "tribe", "one_of") for token in clause.rest[:3])
    is_uncounted = clause.mentions("all", "equal", "as_much", "until_holding", "n", "range") and not counts
    is_plural = any(re.search("(cards|minions|spells|karty|kart)$", folded(one.written)) for one in clause.rest[:3])
    if not counts and (not names_a_card or is_uncounted or is_plural):
        return
    amount = counts[0] if counts else 1
    for player in _players(clause):
        if clause.verb == "draw":
            yield cards.Draw(player, amount=amount)
        elif not any(re.search("deck|tali", folded(token.written)) for token in clause.rest):
            yield cards.Discard(player, amount=amount, random=clause.mentions("random", "at_random"))


def _stated_minions(clause: _Clause) -> Iterator[tuple[int, Card]]:
    for at, attack, health in _pairs(clause, "stats"):
        if health > 0 and not any(_matches(one, _NO_PIECE) for one in clause.rest[max(0, at - 2) : at + 3]):
            yield at, Card(kind="minion", cost=None, attack=attack, health=health)


def _summons(clause: _Clause) -> Iterator[Effect]:
    theirs = any(token.means("opponent") for token in clause.rest) and not clause.mentions("copy", "from", "of")
    start = 0
    for at, card in _stated_minions(clause):
        numbers = (token.senses["n"]["value"] for token in clause.rest[start:at] if token.means("n"))
        count = next((one for one in numbers if isinstance(one, int) and 0 < one <= _MAX_SUMMONED), 1)
        yield from (cards.Summon(card, count, side) for side in (("enemy_hero",) if theirs else _players(clause)))
        start = at


def _changes(clause: _Clause) -> Iterator[Effect]:
    if not _is_about_pieces(clause) or (clause.mentions("hero") and not clause.mentions("minion")):
        return
    for _at, card in _stated_minions(clause):
        sets = clause.mentions("both_stats") or (clause.verb == "set" and not clause.mentions("into"))
        yield cards.SetStats("minion", card.attack, card.health) if sets else cards.Transform("minion", card)
    numbers = [one.number for one in _quantities(clause) if one.number >= 0]
    attack, health = clause.mentions("attack"), clause.mentions("health")
    if len(numbers) == 1 and (attack or health) and not clause.mentions("opponent", "cost"):
        yield cards.SetStats("minion", numbers[0] if attack else None, numbers[0] if health else None)


def _gains_and_losses(clause: _Clause) -> Iterator[Effect]:
    takes_away, brief = clause.verb in ("lose", "lower"), clause.mentions("this_turn")
    of_a_player = clause.mentions("hero", "opponent", "you", "player", "players") and not clause.mentions("minion")
    on_the_table = _is_about_pieces(clause)
    for number, noun, signed in _quantities(clause):
        change = -abs(number) if takes_away else number
        if not noun and clause.verb in ("raise", "lower"):
            noun = next((name for name in ("attack", "health") if clause.mentions(name)), "")
        if not number or (clause.verb == "have" and not signed):
            continue
        if noun == "crystal" and not clause.mentions("cost"):
            lasting = clause.mentions("empty", "lasting")
            yield from (cards.Crystals(player, amount=change, lasting=lasting) for player in _players(clause))
        elif not on_the_table:
            continue
        elif noun == "damage" and clause.verb == "gain" and not signed:
            # Polish says that a piece "gets" damage, with the same verb as for a bonus.
            yield cards.Damage("any", number)
        elif noun == "health" and (of_a_player or not (signed or clause.subject or clause.mentions("minion"))):
            yield cards.Heal("any", change) if change > 0 else cards.Damage("any", -change)
        elif noun in ("attack", "health") and not of_a_player:
            yield cards.Buff("minion", change * (noun == "attack"), change * (noun == "health"), this_turn=brief)
    if not on_the_table or takes_away or of_a_player:
        return
    yield from (
        cards.Buff("minion", attack, health, this_turn=brief) for _at, attack, health in _pairs(clause, "bonus")
    )
    for before, token in zip([None, *clause.rest], clause.rest, strict=False):
        if token.means("keyword") and clause.verb != "have" and not (before and before.means("with", "without")):
            yield cards.Buff("minion", keywords=(token.senses["keyword"]["value"],), this_turn=brief)


def _object(clause: _Clause) -> str:
    """Return the word class of the first thing that the clause names."""
    things = ("minion", "character", "foe", "ally", "target", "tribe", "it", "them", "card", "spell", "crystal", "hero")
    named = (thing for token in clause.rest for thing in things if token.means(thing))
    found = next(named, "")
    # In "the enemy hero", "enemy" only describes the noun after it.
    return next(named, found) if found in ("foe", "ally", "target") else found


def _return(clause: _Clause) -> Iterator[Effect]:
    is_on_the_table = _object(clause) not in ("", *_NO_MINION) and not clause.mentions("dead", "died_this_turn")
    if is_on_the_table and clause.mentions("owner_hand", "own_hand", "enemy_hand"):
        yield cards.ReturnToHand("minion")


def _on_a_piece(clause: _Clause) -> Iterator[Effect]:
    if not _is_about_pieces(clause):
        return
    if clause.verb == "freeze" and _object(clause) not in ("card", "spell", "crystal"):
        yield cards.Buff("any", keywords=("frozen",))
    elif clause.verb in _ON_A_MINION and _object(clause) not in _NO_MINION:
        yield _ON_A_MINION[clause.verb]


_VERBS: dict[str, Callable[[_Clause], Iterator[Effect]]] = {
    **dict.fromkeys(("deal", "scatter", "take"), _damage),
    **dict.fromkeys(("heal", "regain"), _healing),
    **dict.fromkeys(("draw", "discard"), _cards),
    "summon": _summons,
    **dict.fromkeys(("transform", "become", "set"), _changes),
    **dict.fromkeys(("give", "gain", "lose", "lower", "raise", "have"), _gains_and_losses),
    **dict.fromkeys(("destroy", "silence", "freeze", "take_control"), _on_a_piece),
    "return": _return,
}


def _verb(token: Token) -> str:
    if known := next((verb for verb in _VERBS if token.means(verb)), ""):
        return known
    other = _OTHER_FORM.fullmatch(folded(token.written))
    return other.lastgroup or "" if other else ""


def _end_of_condition(sentence: list[Token], start: int) -> int:
    """Return where a condition ends. That is at the next comma or, without a comma, at the second verb."""
    later = range(start + 1, len(sentence))
    comma = next((at for at in later if sentence[at].means(",", "then")), None)
    verbs = [at for at in later if _verb(sentence[at]) or sentence[at].means(*_OTHER_VERBS)]
    if sentence[start].means("for_each"):
        return min(comma or len(sentence), *verbs[:1], len(sentence))
    second = next(
        (at for at in verbs[1:] if _verb(sentence[at]) and (start or not sentence[at - 1].means(*_JOINTS))), None
    )
    return comma or second or len(sentence)


def _without_conditions(sentence: list[Token]) -> Iterator[Token]:
    """Yield the sentence's tokens without its conditions and without what it forbids."""
    at = 0
    while at < len(sentence):
        token = sentence[at]
        if token.means(*_CONDITIONS):
            at = _end_of_condition(sentence, at)
            yield Token({"condition": {}}, "", 0, 0)
        elif _matches(token, _NEGATION) and not token.means("keyword", "at_most", "not_below"):
            ends = (
                end for end in range(at + 1, len(sentence)) if sentence[end].means(",") or _matches(sentence[end], _BUT)
            )
            at = next(ends, len(sentence))
        else:
            yield token
            at += 1


def _clauses(sentence: list[Token]) -> Iterator[_Clause]:
    said = list(_without_conditions(sentence))
    clause, pending = _Clause("", [], []), list[Token]()
    for at, token in enumerate(said):
        following = said[at + 1] if at + 1 < len(said) else None
        is_a_noun = at > 0 and said[at - 1].means("a", "the") and said[at - 1].written.lower() in ("a", "the")
        if (verb := _verb(token)) and not is_a_noun:
            joint = max((place for place, one in enumerate(pending) if one.means("condition", *_JOINTS)), default=-1)
            owned = pending[: max(joint, 0)] if clause.verb and joint >= 0 else pending if clause.verb else []
            subject = pending[joint + 1 :] if joint >= 0 or not clause.verb else []
            # In "your opponent draws a card and discards one", the subject carries over.
            inherits = not subject and bool(clause.subject) and folded(token.written).endswith(("s", "a", "e"))
            yield clause._replace(rest=owned) if clause.verb else _without_a_verb(pending[: max(joint, 0)])
            clause, pending = _Clause(verb, clause.subject if inherits else subject, []), []
        elif token.means(*_JOINTS) and following and _is_an_unknown_verb(following):
            yield clause._replace(rest=pending) if clause.verb else _without_a_verb(pending)
            clause, pending = _Clause("", [], []), []
        else:
            pending.append(token)
    yield clause._replace(rest=pending) if clause.verb else _without_a_verb(pending)


def _is_an_unknown_verb(token: Token) -> bool:
    return token.written.islower() and token.senses.keys() <= {"word"} and not _verb(token)


def _without_a_verb(run: list[Token]) -> _Clause:
    """Supply the verb that short cards leave out, as in "+2/+2 to a goat" and "3 damage to a goat"."""
    run = [token for token in run if not token.means("condition", ",")]
    if run and run[0].means("bonus", "signed"):
        return _Clause("give", [], run)
    return _Clause("take" if run and run[0].means("n") else "", [], run)


def _sentences(run: list[Token]) -> Iterator[list[Token]]:
    start = 0
    for at, token in enumerate(run):
        if token.means(*_STOPS):
            yield run[start:at]
            start = at + 1
    yield run[start:]


@lru_cache(maxsize=256)
def offers(text: str) -> Effects:
    """Return the effects that the text's verbs suggest, in order. The player chooses any hero or minion to affect."""
    clauses = (clause for sentence in _sentences(tokens(tidy(text)[:MAX_TEXT])) for clause in _clauses(sentence))
    found = (effect for clause in clauses if clause.verb for effect in _VERBS[clause.verb](clause))
    return tuple(dict.fromkeys(found))[:_MAX_OFFERS]


@lru_cache(maxsize=256)
def events(text: str) -> frozenset[Event]:
    """Return the events that a note or a card lying on the table waits for, as far as its text names them."""
    card = read_card(Card(kind="minion", cost=None, attack=1, health=1), text)
    timed: dict[Event, Effects] = {"turn_start": card.turn_start, "turn_end": card.turn_end, "died": card.deathrattle}
    return frozenset({trigger.on for trigger in card.triggers} | {event for event in timed if timed[event]})


def is_lasting(text: str) -> bool:
    """Tell whether an unread spell seems to stay on a minion."""
    return bool(cue("lasts").search(folded(text)))
