"""A keyed ability is one that a player entered with the pad's keys, in addition to the card's text. These functions
keep such abilities when the text is read again.

A card doesn't record which abilities were keyed, so they are found by comparing it with a new reading of its text. A
stored ability counts as coming from the text in any of these cases, and as keyed otherwise:

- The new reading has the same ability, or one of the same kind at the same moment (such as Entry).
- The new reading leaves words unread at that moment which name the ability's kind.
- The new reading has an unmatched ability of that kind at another moment.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.cardtext.edition import UNMARKED
from companion.cardtext.tokens import tidy, tokens
from companion.case_folding import loose
from companion.engine import cards
from companion.engine.cards import MOMENTS, Aura, Buff, Card, Fuse, Manual, every_effect, ordered
from companion.library.files import fields
from companion.problems import Malformed
from companion.storage.card_keys import tribes_without_guess

Read = Callable[[Card, str], Card]
Kinds = Counter[str]

# These effects could be keyed in. Each maps to the word classes that name it in a text.
_NAMED_BY: dict[type, tuple[str, ...]] = {
    cards.Damage: ("deal", "hit", "damage"),
    cards.Heal: ("heal", "regain"),
    cards.Buff: ("bonus", "signed", "raise", "lower"),
    cards.Draw: ("draw",),
    cards.Summon: ("summon", "fill"),
    cards.Destroy: ("destroy", "kill"),
    cards.Crystals: ("crystal",),
    cards.SetStats: ("set", "become"),
    cards.Silence: ("silence",),
    cards.ReturnToHand: ("return",),
    cards.SwitchSides: ("take_control", "other_side"),
}
_STATUS_NAMED_BY = {
    "frozen": "freeze",
    "cannot_attack": "cannot_attack",
    "elusive": "elusive",
    "spares_heroes": "spares_heroes",
    "spell_power": "spell_power",
}
_MOMENT_NAMED_BY = {
    "entry": ("entry", "combo", "choose_one", "onplay", "play", "played"),
    "deathrattle": ("deathrattle", "die", "destroyed"),
    "fuse": ("fuse", "damaged"),
    "turn_start": ("at_start", "at_turn_start"),
    "turn_end": ("at_end", "at_turn_end"),
}
_LISTS = (*(moment for moment in MOMENTS if moment != "fuse"), "auras", "triggers", "prices")


class _Ability(NamedTuple):
    """An ability's `place` is the name of the card's field that holds it."""

    place: str
    value: Any


def reread_keeping_keyed(stored: Card, text: str, read: Read, read_by: str) -> Card:
    """Read the card's text again and keep its keyed abilities. `read_by` is the reader edition that last read it."""
    if not text:
        return stored
    tribes = tribes_without_guess(stored, text) if read_by == UNMARKED else stored.tribes
    fresh = fields.with_looks_of(read(replace(bare_of(stored), tribes=tribes), text), stored)
    if fresh == stored:
        return stored
    return _add_within_limits(fresh, _find_keyed(stored, fresh, text)) or stored


def bare_of(card: Card) -> Card:
    """Return the card without its abilities, but with the answers to its text's questions."""
    return replace(fields.bare_of(card), answers=card.answers)


def keyed_beside(stored: Card, text: str, read: Read) -> Card:
    """Return a card that has only those abilities of `stored` that its text doesn't account for."""
    bare = fields.bare_of(stored)
    return _add_abilities(bare, _find_keyed(stored, read(bare_of(stored), text), text)) if text else bare


def with_keyed(card: Card, keyed: Card) -> Card:
    """Add the keyed abilities to the card, except those that it already has from its text."""
    said = list(_abilities(card))
    joined = _add_within_limits(card, [part for part in _abilities(keyed) if part not in said])
    if joined is None:
        raise Malformed("The text and the abilities that were keyed in are too much for one card.")
    return joined


def _add_within_limits(card: Card, parts: list[_Ability]) -> Card | None:
    try:
        return msgspec.convert(msgspec.to_builtins(_add_abilities(card, parts)), Card) if parts else card
    except (ValueError, msgspec.ValidationError):
        return None


def _abilities(card: Card) -> Iterator[_Ability]:
    for place in _LISTS:
        yield from (_Ability(place, value) for value in getattr(card, place))
    fuse = card.fuse or Fuse()
    yield from (_Ability("fuse", effect) for effect in fuse.effects)
    if fuse.attack or fuse.keywords:
        yield _Ability("fuse", replace(fuse, effects=()))
    yield from (_Ability("keywords", keyword) for keyword in card.keywords)
    if card.spell_power:
        yield _Ability("spell_power", card.spell_power)
    if card.note:
        yield _Ability("note", Manual(card.note))


def _add_abilities(card: Card, parts: list[_Ability]) -> Card:
    for place, value in parts:
        fuse = card.fuse or Fuse()
        if isinstance(value, Fuse):
            card = replace(
                card, fuse=Fuse(fuse.attack + value.attack, ordered(fuse.keywords + value.keywords), fuse.effects)
            )
        elif place == "fuse":
            card = replace(card, fuse=replace(fuse, effects=(*fuse.effects, value)))
        elif place == "note":
            card = replace(card, note=f"{card.note or ''} {value.text}".strip())
        elif place == "spell_power":
            card = replace(card, spell_power=value)
        else:
            card = replace(card, **{place: (*getattr(card, place), value)})
    return replace(card, keywords=ordered(card.keywords))


def _kinds_named(words: str) -> Kinds:
    """Count the kinds of ability that the words name, once per clause, since "deal 2 damage" names its kind twice."""
    clauses: list[set[str]] = [set()]
    for token in tokens(tidy(words)):
        if token.means(".", ";", "and", "then"):
            clauses.append(set())
        found = clauses[-1]
        found.update(kind.__name__ for kind, classes in _NAMED_BY.items() if token.means(*classes))
        found.update(status for status, word_class in _STATUS_NAMED_BY.items() if token.means(word_class))
        if token.means("keyword"):
            found.add(str(token.senses["keyword"]["value"]))
        if token.means("quote"):
            found.update(_kinds_named(token.written[1:-1]))
    return Counter(kind for found in clauses for kind in found)


def _own_kinds(value: Any) -> Kinds:
    if isinstance(value, str):
        return Counter([value])
    if isinstance(value, int):
        return Counter(["spell_power"])
    if isinstance(value, Buff | Aura | Fuse):
        numbers = {"Buff": value.attack or getattr(value, "health", 0), "spell_power": getattr(value, "spell_power", 0)}
        return Counter([*value.keywords, *(kind for kind, number in numbers.items() if number)])
    return _kinds_named(value.text) if isinstance(value, Manual) else Counter([type(value).__name__])


def _kinds(parts: Iterable[_Ability]) -> Kinds:
    """Count the abilities' kinds, including those of abilities that they grant and of minions that they summon."""
    found: Kinds = Counter()
    for _, value in parts:
        inner = value.effects if isinstance(value, cards.Trigger) else (value,)
        for one in every_effect(inner) if isinstance(value, cards.Step | cards.Trigger) else inner:
            found += _own_kinds(one)
            if isinstance(one, cards.Summon | cards.Transform) and one.card:
                found += _kinds(_abilities(one.card))
    return found


def _kinds_at_own_moment(value: Any) -> Kinds:
    """Count the kinds of effect that the ability itself carries out, including those in its branches."""
    branches = value.inner() if isinstance(value, cards.If | cards.Choose | cards.Repeat) else ()
    return sum(map(_kinds_at_own_moment, branches), _own_kinds(value))


def _could_be_keyed(value: Any) -> bool:
    if isinstance(value, str | int | Fuse):
        return True
    if type(value) not in (*_NAMED_BY, Aura):
        return False
    return isinstance(value, cards.Summon) or not any(
        isinstance(field, dict) or (name != "keywords" and isinstance(field, list | tuple))
        for name, field in msgspec.to_builtins(value).items()
    )


def _quotes_text(value: Any, text: str) -> bool:
    """Tell whether the ability is a prompt or a note whose words all come from the text, in order."""
    words = iter(loose(tidy(text)).split())
    return isinstance(value, Manual) and all(word in words for word in loose(value.text).split())


def _stands_for(new: Any, old: Any, left_before: str) -> bool:
    """Tell whether the newly read ability replaces the old one.

    `left_before` holds words that the earlier reader left as a prompt ahead of the old ability. Those words produced no
    ability, but a player may have keyed one in to carry them out.
    """
    if left_before and isinstance(new, Manual):
        return bool(_kinds_named(new.text.rpartition(left_before)[2]) - _kinds_named(left_before) & _own_kinds(old))
    if left_before and getattr(new, "amount", None) != getattr(old, "amount", None):
        return False
    return bool(_kinds_at_own_moment(new) & _own_kinds(old))


def _find_keyed(stored: Card, fresh: Card, text: str) -> list[_Ability]:
    old, new, gone = list(_abilities(stored)), list(_abilities(fresh)), []
    for at, part in enumerate(old):
        if part in new:
            new.remove(part)
        else:
            gone.append(at)

    def is_replaced(at: int) -> bool:
        place, value = old[at]
        if isinstance(value, Manual):
            # A player may have keyed in the words of a note, in order to be prompted for them.
            reminds = place != "note" and all(_quotes_text(value, one.note or "") for one in (stored, fresh))
            return _quotes_text(value, text) and not reminds
        if not _could_be_keyed(value):
            return bool(new)
        before = [one.value for one in old[:at] if one.place == place]
        prompt = next((one.text for one in reversed(before) if _quotes_text(one, text)), "")
        if not prompt and stored.note and _kinds_named(stored.note) & _own_kinds(value):
            prompt = stored.note
        # A keyed ability was stored after the text's abilities, and differed from them in kind.
        may_be_keyed = before and not any(type(one) is type(value) for one in before)
        return any(
            one.place == place
            and not (may_be_keyed and isinstance(one.value, Manual) and not place.startswith("turn"))
            and _stands_for(one.value, value, prompt)
            for one in new
        )

    def precedes_the_texts(at: int) -> bool:
        later = [one.value for one in old[at + 1 :] if one.place == old[at].place in _LISTS]
        return any(_quotes_text(one, text) if isinstance(one, Manual) else not _could_be_keyed(one) for one in later)

    from_text = {at for at in gone if is_replaced(at) or (new and precedes_the_texts(at))}
    replaced = [old[at] for at in gone if at in from_text]
    keyed = [old[at] for at in gone if at not in from_text]
    filled = {part.place for part in _abilities(fresh)}
    # Earlier readers truncated some prompts. What the new reading gains there did not move from another moment.
    cut = {part.place for part in replaced if _is_truncated_prompt(part, new)} & filled
    gained, lost = (_kinds(one for one in some if one.place not in cut) for some in (new, replaced))
    spare = gained - lost
    # An ability that moved has probably left its old moment empty, so empty moments are tried first.
    for part in sorted(
        (one for one in keyed if _may_name_moment(text, one.place)), key=lambda one: one.place in filled
    ):
        kinds = _own_kinds(part.value)
        if kinds and kinds <= spare and not isinstance(part.value, Manual):
            spare -= kinds
            keyed.remove(part)
    return keyed


def _is_truncated_prompt(part: _Ability, new: list[_Ability]) -> bool:
    effects = part.value.effects if part.place == "triggers" else (part.value,) * part.place.startswith("turn")
    now = (one.value.effects if one.place == "triggers" else (one.value,) for one in new if one.place == part.place)
    whole = [effect.text for some in now for effect in some if isinstance(effect, Manual)]
    prompts = (effect.text for effect in effects if isinstance(effect, Manual))
    return any(not any(words.startswith(prompt) for words in whole) for prompt in prompts)


def _may_name_moment(text: str, place: str) -> bool:
    """Tell whether the text could give an ability at this place. A moment such as Deathrattle must be named in it."""
    return place not in _MOMENT_NAMED_BY or any(token.means(*_MOMENT_NAMED_BY[place]) for token in tokens(tidy(text)))
