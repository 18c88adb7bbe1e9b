"""A `Text` holds a card's text as sentences that the keys add, rewrite and remove. All other words stay as typed.

For example:

    "Taunt." after add("entry", Draw(amount=1))  ->  "Taunt. Entry: Draw a card."
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.cardtext import describing
from companion.cardtext.describing import capitalised
from companion.cardtext.pad import key_effects, suggested_keys
from companion.cardtext.reading import sentences_of
from companion.cardtext.tokens import tidy, tokens
from companion.engine import cards
from companion.engine.cards import Aura, Buff, Card, Effect, Effects, Keyword, Manual, Price

Read = Callable[[Card, str], Card]

CHEAPER_SPELLS = Price("spell", change=-1)
_SECRET = re.compile(r"\W*(?i:secret|sekret)\b")
# On a minion, "Secret cards cost 1 less" is about other cards.
_ABOUT_SECRETS = re.compile(r" (?!(?:when|whenever|after|if|at|gdy|kiedy|po|je[sś]li|na|za)\b)[a-ząćęłńóśźż]")
_SECRET_LABEL = re.compile(r"(?i:secret|sekret):")
_MAX_TRIES = 30
_AIMED_SENTENCE = "Deal 1 damage."
_LABELLED = ("entry", "deathrattle", "fuse", "fuse_bonus")


def is_secret(text: str, kind: str = "spell") -> bool:
    found = _SECRET.match(text := tidy(text))
    if found and not (kind == "minion" and _ABOUT_SECRETS.match(text, found.end())):
        return True
    # A key may have written its words before "Secret:", so every sentence is checked.
    return bool(_SECRET_LABEL.search(text)) and any(map(_SECRET_LABEL.match, sentences_of(text)))


def names_a_secret(name: str) -> bool:
    """Tell whether a card's name marks it as a secret. "Secret: Snare" does, and "Secret Passage" does not."""
    return bool(_SECRET_LABEL.match(name))


class Sentence(NamedTuple):
    words: str
    # The moment is empty for keywords and for other sentences that belong to no moment.
    moment: str = ""
    # The effect is set only if the sentence is a single effect that the keys can write.
    effect: Effect | None = None
    # This is False if the sentence has no label of its own and continues the one before.
    opens: bool = True


def _joined(sentences: list[str]) -> str:
    return " ".join(one if re.search(r'[.!;]["”)\]]?$', one) else f"{one}." for one in sentences if one)


def _shortened(words: str) -> Iterator[str]:
    """Yield the ways to shorten a sentence: first to nothing, and then by each of its keywords."""
    yield ""
    run = tokens(words)
    for index, first in enumerate(run):
        for last in run[index : index + 3] if first.means("keyword", "spell_power", "overload") else ():
            halves = words[: first.start].strip(" ,"), words[last.end :].strip(" ,.")
            yield capitalised(", ".join(filter(None, halves)))


def opening(moment: str, language: str) -> str:
    """Return the label or event that starts a moment's first sentence, such as "Entry: "."""
    if moment in ("effects", "auras"):
        return ""
    if moment in _LABELLED:
        return describing.name(moment.removesuffix("_bonus"), language) + ": "
    event = describing.event(key_effects.TRIGGERS[moment], language) if moment in key_effects.TRIGGERS else ""
    return (event or describing.name(moment, language)) + (", " if event or language == "en" else " ")


def _opened(moment: str, words: str, language: str) -> str:
    start = opening(moment, language)
    return start + (capitalised(words) if moment in _LABELLED or not start else words[:1].lower() + words[1:])


def _abilities(card: Card) -> dict[str, Effects]:
    """Return the card's effects by moment. An aura or a Fuse's bonus is represented by an equivalent Buff."""
    found: dict[str, Effects] = {moment: card.at(moment) for moment in cards.MOMENTS}
    for trigger in card.triggers:
        bare = replace(trigger, effects=())
        found[next((name for name, one in key_effects.TRIGGERS.items() if one == bare), "triggers")] = trigger.effects
    if card.fuse and (card.fuse.attack or card.fuse.keywords):
        found["fuse_bonus"] = (Buff("self", card.fuse.attack, keywords=card.fuse.keywords),)
    for aura in card.auras:
        plain = (
            aura == Aura(aura.to, aura.attack, aura.health, aura.keywords) and cards.pick_of(aura.to).kind == "minion"
        )
        bonus = Buff(aura.to, aura.attack, aura.health, aura.keywords) if plain else Manual("")
        found["auras"] = (*found.get("auras", ()), bonus)
    return {moment: effects for moment, effects in found.items() if effects}


def _amounts(effects: Effects, verb: str) -> list[int | None]:
    return [getattr(one, "amount", None) for one in effects if key_effects.verb_of(one) == verb]


class Text:
    def __init__(self, words: str, bare: Card, language: str, read: Read) -> None:
        self.language = language
        self.bare = bare
        self._read_any = read
        self._read = cache(lambda words: read(bare, words))
        self._read_spell = partial(read, Card(kind="spell", cost=0))
        self.words = words
        self.sentences = self._split(words)

    @property
    def card(self) -> Card:
        return self._read(self.words)

    def on(self, bare: Card) -> "Text":
        """Return the same words on another card.

        If the kind changes, a spell's effects become an Entry, or the reverse.
        """
        moved = Text(self.words, bare, self.language, self._read_any)
        if bare.kind == self.bare.kind or is_secret(self.words, bare.kind):
            return moved
        for at, old in enumerate(self.sentences):
            alone = self._read(old.words)
            if bare.kind == "spell":
                words = capitalised(old.words.partition(":")[2].strip())
                fits = alone.entry and alone == replace(self.bare, entry=moved._read(words).effects)
            else:
                words, now = _opened("entry", old.words, self.language), moved.sentences[at]
                is_an_aura = now.moment == "auras" and any(token.means("have") for token in tokens(old.words))
                is_read = alone.effects and not any(isinstance(one, Manual) for one in alone.effects)
                fits = is_read and now.moment in ("", "auras") and not is_an_aura
            if fits:
                # A text at its length limit has no room for the label, and stays as it is.
                with suppress(ValueError):
                    moved._splice(at, at + 1, words)
                break
        return moved

    def _split(self, words: str) -> list[Sentence]:
        found: list[Sentence] = []
        for one in sentences_of(words):
            found.append(self._sentence(one, found[-1].moment if found else ""))
        return found

    def _sentence(self, words: str, before: str) -> Sentence:
        alone, run = self._read(words), tokens(words)
        abilities, opens = _abilities(alone), True
        # After a label, "Give your minions +1/+1" happens once, though alone it would be an aura.
        goes_on = alone.note or alone.tribes or (alone.auras and not any(token.means("have") for token in run))
        if goes_on and before in key_effects.MOMENTS and before not in key_effects.BONUSES:
            abilities, opens = _abilities(self._read(_opened(before, words, self.language))), False
        if len(abilities) != 1:
            return Sentence(words, next(iter(abilities), ""), opens=opens)
        ((moment, effects),) = abilities.items()
        if isinstance(effects[0], Manual) and moment == before and not (opens and moment != "effects"):
            # "The chosen target" means something only after a sentence that chooses one.
            aimed = _abilities(self._read(f"{_opened(moment, _AIMED_SENTENCE, self.language)} {words}"))
            effects = aimed.get(moment, ())[1:]
        whole = len(effects) == 1 and key_effects.is_keyed(effects[0]) and not (alone.keywords or alone.overload)
        return Sentence(words, moment, effects[0] if whole and moment != "triggers" else None, opens)

    def _splice(self, start: int, end: int, *words: str) -> None:
        old = [one.words for one in self.sentences]
        new = _joined([*old[:start], *words, *old[end:]])
        if len(new) > cards.MAX_TEXT:
            raise ValueError("the text is full")
        self.words, self.sentences = new, self._split(new)

    def _worded(self, moment: str, effect: Effect, earlier: Effects, *, opens: bool) -> str:
        if isinstance(effect, Buff) and moment == "auras":
            words = describing.as_printed(Aura(effect.to, effect.attack, effect.health, effect.keywords), self.language)
        elif moment == "fuse_bonus":
            words = describing.gifts(effect, self.language)
        else:
            words = describing.as_printed(self._briefest(effect), self.language, earlier)
        return _opened(moment, words, self.language) if opens or moment in key_effects.BONUSES else capitalised(words)

    def _briefest(self, effect: Effect) -> Effect:
        """Reduce a summoned card to its name and numbers, if the library supplies the rest."""
        if not (isinstance(effect, cards.Summon | cards.Transform) and (card := effect.card) and card.name):
            return effect
        brief = Card(name=card.name, kind="minion", cost=None, attack=card.attack, health=card.health)
        summons = self._read_spell(describing.as_printed(cards.Summon(brief), self.language)).effects
        return replace(effect, card=brief) if summons == (cards.Summon(card),) else effect

    def indexes_of(self, moment: str) -> list[int]:
        """Return the indexes of the moment's sentences."""
        return [at for at, one in enumerate(self.sentences) if one.moment == moment]

    def _effects_at(self, at: int) -> Effects:
        sentence = self.sentences[at]
        return (sentence.effect,) if sentence.effect else suggested_keys.offers(sentence.words)

    def verbs(self, moment: str) -> dict[str, list[int | None]]:
        """Return the verbs of the moment's sentences with their amounts, whether or not the app can play them."""
        effects = tuple(effect for at in self.indexes_of(moment) if moment for effect in self._effects_at(at))
        return {verb: _amounts(effects, verb) for verb in map(key_effects.verb_of, effects)}

    def renumber(self, moment: str, verb: str, amount: int) -> None:
        """Change the verb's number in a typed sentence, and keep the other words."""
        for at in self.indexes_of(moment):
            words = self.sentences[at].words
            numbers = (one for one in tokens(words) if one.means("n")) if _amounts(self._effects_at(at), verb) else ()
            for number in islice(numbers, _MAX_TRIES):
                changed = f"{words[: number.start]}{amount}{words[number.end :]}"
                if _amounts(suggested_keys.offers(changed), verb) == [amount]:
                    self._splice(at, at + 1, changed)
                    return

    def _effects_before(self, at: int, moment: str) -> Effects:
        return _abilities(self._read(_joined([one.words for one in self.sentences[:at]]))).get(moment, ())

    def _after_keywords(self) -> int:
        plain = (not (one.moment or (alone := self._read(one.words)).note or alone.overload) for one in self.sentences)
        return next((at for at, is_plain in enumerate(plain) if not is_plain), len(self.sentences))

    def add(self, moment: str, effect: Effect) -> None:
        earlier = self.indexes_of(moment)
        at = len(self.sentences)
        if earlier:
            at = earlier[-1] + 1
        elif moment == "auras":
            at = self._after_keywords()
        elif self.sentences and not self.sentences[-1].moment and self._read(self.sentences[-1].words).overload:
            at -= 1
        self._splice(at, at, self._worded(moment, effect, self._effects_before(at, moment), opens=not earlier))

    def rewrite(self, at: int, effect: Effect) -> None:
        old = self.sentences[at]
        self._splice(
            at, at + 1, self._worded(old.moment, effect, self._effects_before(at, old.moment), opens=old.opens)
        )

    def remove(self, at: int) -> None:
        """Remove a sentence. If the next sentence continued it, that sentence takes over its label."""
        old, following = self.sentences[at], self.sentences[at + 1 : at + 2]
        if old.opens and following and not following[0].opens:
            self._splice(at, at + 2, _opened(old.moment, following[0].words, self.language))
        else:
            self._splice(at, at + 1)

    def remove_moment(self, moment: str) -> None:
        """Remove the moment's sentences, and write back any keywords and other moments that shared them."""
        before = self.card
        self._splice(0, len(self.sentences), *(one.words for one in self.sentences if one.moment != moment))
        for keyword in before.keywords:
            if keyword not in self.card.keywords:
                self.toggle_keyword(keyword)
        if before.spell_power and not self.card.spell_power:
            self.toggle_spell_power(before.spell_power)
        if before.overload and not self.card.overload:
            self.toggle_overload(before.overload)
        for other in cards.MOMENTS:
            if other != moment and not self.card.at(other):
                for effect in before.at(other):
                    self.add(other, effect)

    def _without(self, **cleared: Any) -> None:
        """Clear these fields of the card by cutting words. If no cut does just that, write the whole text anew."""
        wanted, old = replace(self.card, **cleared), [one.words for one in self.sentences]
        tries = ((at, rest) for at, words in enumerate(old) for rest in _shortened(words))
        for at, rest in islice(tries, _MAX_TRIES):
            if self._read(_joined([*old[:at], rest, *old[at + 1 :]])) == wanted:
                self._splice(at, at + 1, rest)
                return
        self._splice(0, len(old), describing.text(wanted, self.language))

    def _add_first(self, words: str) -> None:
        at = len(self.sentences) if is_secret(self.words, self.bare.kind) else self._after_keywords()
        self._splice(at, at, capitalised(words))

    def toggle_keyword(self, keyword: Keyword) -> None:
        if keyword in self.card.keywords:
            self._without(keywords=tuple(one for one in self.card.keywords if one != keyword))
        else:
            self._add_first(describing.name(keyword, self.language))

    def toggle_spell_power(self, number: int) -> None:
        if had := self.card.spell_power:
            self._without(spell_power=0)
        if number != had:
            self._add_first(f"{describing.name('spell_power', self.language)} +{number}")

    def toggle_overload(self, number: int) -> None:
        if had := self.card.overload:
            self._without(overload=0)
        if number != had:
            end = len(self.sentences)
            self._splice(end, end, f"{describing.name('overload', self.language)}: {number}")

    @property
    def has_cheaper_spells(self) -> bool:
        return CHEAPER_SPELLS in self.card.prices

    def toggle_cheaper_spells(self) -> None:
        if self.has_cheaper_spells:
            self._without(prices=tuple(one for one in self.card.prices if one != CHEAPER_SPELLS))
        else:
            self._add_first(describing.as_printed(CHEAPER_SPELLS, self.language))
