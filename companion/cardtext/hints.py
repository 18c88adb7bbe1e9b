"""Guesses about a text that is left to the players. They only choose which buttons to offer, so they may be loose."""

from collections.abc import Iterator
from functools import lru_cache

from companion.cardtext.lexicon import cue
from companion.cardtext.reading import read_card
from companion.cardtext.tokens import Token, folded, tidy, tokens
from companion.engine import cards
from companion.engine.cards import MAX_TEXT, Card, Effect, Effects, Event

_MOST_OFFERS = 6
_VERBS = (
    "deal", "scatter", "heal", "regain", "draw", "discard", "summon", "transform",
    "set", "lose", "lower", "give", "gain",
)  # fmt: skip


def _for_number(number: int, verb: str, ahead: list[Token]) -> Effect | None:
    nouns = (name for token in ahead for name in ("damage", "health", "attack", "card", "crystal") if token.means(name))
    noun, change = next(nouns, ""), -abs(number) if verb in ("lose", "lower") else number
    if noun == "crystal":
        return cards.Crystals(amount=change)
    if verb in ("heal", "regain") and number > 0:
        return cards.Heal("any", number)
    if noun in ("attack", "health") and verb == "set":
        return (
            cards.SetStats("minion", abs(number)) if noun == "attack" else cards.SetStats("minion", None, abs(number))
        )
    if noun in ("attack", "health") and verb in ("give", "gain", "lose", "lower"):
        return cards.Buff("minion", change * (noun == "attack"), change * (noun == "health"))
    if number > 0 and (noun == "damage" or (verb in ("deal", "scatter") and not noun)):
        return cards.Damage("any", number)
    if number > 0 and noun == "card" and verb in ("draw", "discard"):
        return cards.Draw(amount=number) if verb == "draw" else cards.Discard(amount=number)
    return None


def _guesses(run: list[Token]) -> Iterator[Effect | None]:
    verb = ""
    for at, token in enumerate(run):
        senses, ahead = token.senses, run[at + 1 : at + 4]
        verb = next((one for one in _VERBS if one in senses), "" if token.means(".", "if") else verb)
        number = (senses.get("n") or senses.get("signed") or {}).get("value")
        body = senses.get("bonus") or senses.get("stats") or {}
        if isinstance(number, int) and not any(one.means("or_more", "or_less") for one in ahead):
            yield _for_number(number, verb or "give" * token.means("signed"), ahead[:2])
        elif token.means("bonus") and all(isinstance(one, int) for one in body.values()):
            yield cards.Buff("minion", body["attack"], body["health"])
        elif body and all(isinstance(one, int) for one in body.values()) and body["health"] > 0:
            made = Card(kind="minion", cost=None, attack=body["attack"], health=body["health"])
            yield cards.Transform("minion", made) if verb == "transform" else cards.Summon(made)
        elif token.means("draw", "discard") and not any(one.means("n") for one in ahead[:1]):
            yield cards.Draw(amount=1) if token.means("draw") else cards.Discard(amount=1)
        elif token.means("keyword") and verb in ("give", "gain"):
            yield cards.Buff("minion", keywords=(senses["keyword"]["value"],))
        elif token.means("freeze"):
            yield cards.Buff("any", keywords=("frozen",))
        elif token.means("destroy", "silence"):
            yield cards.Destroy("minion") if token.means("destroy") else cards.Silence("minion")
        elif token.means("quote"):
            yield from _guesses(tokens(senses["quote"]["value"]))


@lru_cache(maxsize=256)
def offers(text: str) -> Effects:
    """The effects that the text's own numbers and verbs suggest, in its order. Those that land are aimed."""
    return tuple(dict.fromkeys(filter(None, _guesses(tokens(tidy(text)[:MAX_TEXT])))))[:_MOST_OFFERS]


@lru_cache(maxsize=256)
def events(text: str) -> frozenset[Event]:
    """What a note or a laid card waits for, as far as the text says so."""
    card = read_card(Card(kind="minion", cost=None, attack=1, health=1), text)
    timed: dict[Event, Effects] = {"turn_start": card.turn_start, "turn_end": card.turn_end, "died": card.deathrattle}
    return frozenset({trigger.on for trigger in card.triggers} | {event for event in timed if timed[event]})


def is_lasting(text: str) -> bool:
    """Whether an unread spell seems to stay on a minion."""
    return bool(cue("lasts").search(folded(text)))
