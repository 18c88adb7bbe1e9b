"""The describer puts a card, or a part of one, into words that the reader reads back as the same card.

    text(Card(..., entry=(Draw("own_hero", amount=2),)), "en")  ->  "Entry: draw 2 cards."

The wording comes from the lexicons' `[patterns]`. Those patterns name the engine's fields and some methods of
`_Describer`, so renaming either means editing en.toml and pl.toml too.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from companion.cardtext import lexicon
from companion.cardtext.clauses.amounts import scaled
from companion.cardtext.clauses.rewards import PAID, pays_for
from companion.cardtext.phrases import CASES, Phrases, signed
from companion.engine import cards
from companion.engine.cards import MOMENTS, NO_FILTER, PICKS, Card, Effects, Fuse, Manual, Pick, Range, Trigger, pick_of

_OPTIONAL = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")
_PLACEHOLDER = re.compile(r"\{([\w.]*)(?::([\w-]+))?\}")
_CONDITION = re.compile(r"(:?[\w.]+)(!=|=|<)?(.*)")
_NAMED: dict[Any, Pick] = PICKS
_FORMULAS = get_args(cards.Formula)
_BLANK = Card(kind="minion", cost=None, attack=1, health=1)


class AbilityLine(NamedTuple):
    """A line describes one thing that a card does. `left` is true if the players carry it out themselves."""

    ability: str
    words: str
    left: bool = False
    value: object = None


@cache
def _patterns(language: str, printed: bool) -> dict[str, list[tuple[list[str], str]]]:
    found: dict[str, list[tuple[list[str], str]]] = {}
    tables = lexicon.source(language)
    for key, pattern in (*(tables["printed"].items() if printed else ()), *tables["patterns"].items()):
        kind, *conditions = key.split()
        found.setdefault(kind, []).append((conditions, pattern))
    return found


def _field(value: Any, path: str) -> Any:
    for name in path.split("."):
        value = getattr(_NAMED.get(value, value) if isinstance(value, str) else value, name, None)
    return value


def _is_negative(number: Any) -> bool:
    return bool((number if isinstance(number, int) else getattr(number, "each", 0)) < 0)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


class _Describer:
    """A describer words one ability, and remembers whether the ability's target has been chosen yet."""

    def __init__(self, language: str, effects: Effects = (), *, printed: bool = False) -> None:
        self.words = Phrases(language)
        self.printed = printed
        every = list(cards.every_effect(effects))
        self.chosen = [pick for one in every for pick in cards.picks_in(one) if pick.how == "chosen"]
        self.has_summoned = False
        # This is the clause that was described last.
        self.last: object = None
        self.has_chosen = False
        self.letters: list[tuple[Any, str]] = []

    def said(self, value: Any, kind: str = "") -> str:
        """Fill in the first pattern for this kind of value whose conditions hold."""
        kind = kind or getattr(value.__struct_config__, "tag", None) or type(value).__name__
        patterns = _patterns(self.words.language, self.printed)[kind]
        pattern = next(words for conditions, words in patterns if all(self._holds(value, one) for one in conditions))
        pattern = _OPTIONAL.sub(lambda found: found[1] if self._holds(value, found[2]) else "", pattern)
        return _PLACEHOLDER.sub(lambda found: self._filled(value, found[1], found[2] or "nom"), pattern)

    def _holds(self, value: Any, condition: str) -> bool:
        path, relation, wanted = _CONDITION.findall(condition)[0]
        found = getattr(self, path[1:])(value) if path[0] == ":" else _field(value, path)
        if relation == "<":
            return _is_negative(found)
        return (str(found) == wanted) == (relation == "=") if relation else bool(found)

    def _filled(self, parent: Any, path: str, form: str) -> str:
        if not path:
            return str(getattr(self, form)(parent)) if hasattr(self, form) else self.said(parent, form)
        value = _field(parent, path)
        if isinstance(value, Pick) or (isinstance(value, str) and value in PICKS and path != "stat"):
            return self._piece(parent, path, pick_of(value), form)
        if isinstance(value, (int, *_FORMULAS)):
            return self._number(value, form)
        case: Any = form if form in CASES else "nom"
        if isinstance(value, str):
            return self.words.stat(value) if path == "stat" else self.words.name(value, case)
        if isinstance(value, Range):
            return self.words.within(value)
        if isinstance(value, Card):
            return self._card(value)
        if not isinstance(value, tuple):
            return self.said(value, "" if form == "nom" else form)
        if path == "modes":
            return self.words.joined("or", [self._branch(mode) for mode in value])
        if value and isinstance(value[0], str):
            return self.words.listed([self.words.name(keyword, case) for keyword in value])
        return self._branch(value) if path == "then" else self.effects(value, nested=form != "bare")

    def _piece(self, parent: Any, path: str, pick: Pick, form: str) -> str:
        if path == "to" and isinstance(parent, cards.Directed) and pick.kind == "character" and not pick.ref:
            pick = replace(
                pick,
                kind="character"
                if parent.on_heroes and parent.on_minions
                else "minion"
                if parent.on_minions
                else "hero",
            )
        article = "any_one" if form == "any_one" else "same" if pick.how == "chosen" and self.has_chosen else ""
        self.has_chosen |= pick.how == "chosen"
        # After a target or a summon, "other" and "this minion" could be misread as referring to that minion.
        plain_other = not self.has_summoned and self.chosen in ([], [pick])
        case: Any = form if form in CASES else "nom"
        # If the effect can apply to a hero, Polish "sobie" could mean the player, so another word is used.
        reflexive = "bearer" if isinstance(parent, cards.Damage | cards.Heal) else "itself"
        itself = reflexive if path == "to" and self.chosen else "self"
        return self.words.piece(pick, case, article=article, plain_other=plain_other, itself=itself)

    def _number(self, number: Any, form: str) -> str:
        if form == "formula":
            return self._formula(number)
        if form.startswith("-"):
            number, form = scaled(number, -1), form[1:]
        if isinstance(number, int):
            said = signed(number) if form == "signed" else str(number)
        elif form == "signed" and _is_negative(number):
            said = f"−{self._letter(scaled(number, -1))}"
        else:
            said = "+" * (form == "signed") + self._letter(number)
        return self.words.counted(form, said) if form in self.words.tables["counted"] else said

    def _letter(self, formula: Any) -> str:
        if formula not in [known for known, _ in self.letters]:
            self.letters.append((formula, self._formula(formula)))
        return "XYZ"[[known for known, _ in self.letters].index(formula)]

    def _formula(self, number: Any) -> str:
        if isinstance(number, int):
            return str(number).replace("-", "−")
        if isinstance(number, cards.Sum):
            return self.words.joined("plus", [self._formula(term) for term in number.terms])
        each = getattr(number, "each", 1)
        return f"{self._formula(each)} × " * (each != 1) + self.said(number)

    def clause(self, value: Any) -> str:
        """Describe one clause, followed by what its letters stand for, as in "(X = the number of all minions)"."""
        if isinstance(value, Manual):
            return value.text.rstrip(".")
        outer, self.letters = self.letters, []
        words = self.said(value)
        meanings = "; ".join(f"{letter} = {said}" for letter, (_, said) in zip("XYZ", self.letters, strict=False))
        self.letters = outer
        self.has_summoned |= isinstance(value, cards.Summon | cards.Copy)
        self.last = value
        self.has_chosen |= isinstance(value, cards.If | cards.Choose) and bool(cards.aimed((value,)))
        return self.words.tidied(f"{words} ({meanings})" if meanings else words)

    def effects(self, effects: Effects, *, nested: bool = False) -> str:
        enclosed = (cards.If | cards.Choose) if nested or len(effects) > 1 else ()
        parts = [f"({self.clause(one)})" if isinstance(one, enclosed) else self.clause(one) for one in effects]
        for at, (before, one) in enumerate(pairwise(effects), 1):
            # Without "in any case", this effect would be read back as a reward that depends on the one before.
            parts[at] = self.words.say("regardless", parts[at]) if pays_for(before, one, "then") else parts[at]
        return self.words.joined("then", parts)

    def _branch(self, effects: Effects) -> str:
        """Describe one branch. A target that is chosen in it does not count as chosen in the next branch."""
        before = self.has_chosen
        words = self.effects(effects, nested=True)
        self.has_chosen = before
        return words

    def _card(self, card: Card) -> str:
        name = self.words.quoted_if_needed(card.name, "word") if card.name else ""
        stats, nameless = f"{card.attack}/{card.health}", self.words.cards("minion", 0).removeprefix("a ")
        words = self.words.say("token", stats, name or nameless)
        if len(card.tribes) == 1:
            words += " " + self.words.say("tribe", self.words.quoted_if_needed(card.tribes[0], "tribe"))
            card = replace(card, tribes=())
        rest = replace(card, name=None, cost=None, attack=1, health=1, picture="", figure="")
        if rest == _BLANK:
            return words
        if replace(rest, keywords=()) == _BLANK:
            has = self.words.listed([self.words.name(keyword, "ins") for keyword in card.keywords])
        else:
            has = self._quoted(card)
        return f"{words} {self.words.say('with', has)}"

    def _quoted(self, card: Card) -> str:
        tribes = [self.words.say("tribe_line", self.words.quoted_if_needed(tribe, "tribe")) for tribe in card.tribes]
        return self.words.say("quote", ". ".join(tribes + [line.words for line in lines(card, self.words.language)]))

    # The lexicons call the methods below by name, as `{:gifts}` or `:is_paid`. Python may have no other caller.

    def gifts(self, given: Any) -> str:
        """Describe what a Buff, an Aura, a Fuse or a Bonus gives."""
        attack, health = given.attack, getattr(given, "health", 0)
        power, deathrattle, triggers = (getattr(given, name, ()) for name in ("spell_power", "deathrattle", "triggers"))
        if (attack and health) or not (attack or health or given.keywords or power or deathrattle or triggers):
            parts = [f"{self._number(attack, 'signed')}/{self._number(health, 'signed')}"]
        else:
            stats = (("attack_bonus", attack), ("health_bonus", health))
            parts = [self.words.say(phrase, self._number(number, "signed")) for phrase, number in stats if number]
        parts += [self.words.name(keyword, "acc") for keyword in given.keywords]
        parts += [f"{self.words.name('spell_power')} +{power}"] if power else []
        if deathrattle or triggers:
            held = [
                *_moment_lines("deathrattle", deathrattle, self.words.language),
                *_trigger_lines(triggers, self.words.language),
            ]
            parts.append(self.words.say("quote", ". ".join(line.words for line in held)))
        return self.words.listed(parts)

    def duration(self, timed: Any) -> str:
        lasts = getattr(timed, "until_next_turn", None) or getattr(timed, "until", None)
        return self.words.say("for_now", "") * bool(timed.this_turn) + self.words.say("until_next_turn", "") * bool(
            lasts
        )

    def only_freezes(self, buff: cards.Buff) -> bool:
        return buff == cards.Buff(buff.to, keywords=("frozen",))

    def several_nameless(self, summon: cards.Summon) -> bool:
        plain = replace(summon.card, attack=1, health=1, keywords=()) == _BLANK
        return plain and str(summon.count) in self.words.tables["how_many"]

    def other_is_plain(self, _: object) -> bool:
        return not (self.chosen or self.has_summoned)

    def how_many(self, summon: cards.Summon) -> str:
        return str(self.words.tables["how_many"][str(summon.count)])

    def details(self, copy: Any) -> str:
        said = self.said(copy, "details")
        return f" ({said[2:]})" if said else ""

    def priced(self, parent: Any) -> str:
        price = getattr(parent, "price", parent)
        form = 2 if getattr(parent, "once", False) else int(price.first)
        each_turn = [self.words.say("each_turn")] * price.first
        return " ".join(
            (self.words.cards(f"{price.side} {price.kind}", form), *self.words.restrictions(price.where), *each_turn)
        )

    def one_card(self, parent: Any) -> bool:
        return bool(getattr(parent, "once", False) or getattr(parent, "price", parent).first)

    def one_piece(self, aura: cards.Aura) -> bool:
        pick = pick_of(aura.to)
        return not pick.beside and (bool(pick.ref) or (pick.kind == "hero" and pick.side != "any"))

    def cards_played(self, played: cards.Played) -> str:
        return " ".join((self.words.cards(played.kind, 1), *self.words.restrictions(played.where)))

    def is_paid(self, test: cards.Test) -> bool:
        return test == PAID and isinstance(self.last, cards.Directed) and self.last.on_minions

    def is_combo(self, test: cards.Test) -> bool:
        return test == cards.Test(cards.Played())

    def _present(self, test: cards.Test) -> Pick | None:
        if isinstance(test.number, cards.Count) and test == cards.Test(cards.Count(test.number.of)):
            pick = pick_of(test.number.of)
            return pick if pick.how == "all" and not pick.beside else None
        return None

    def is_presence(self, test: cards.Test) -> bool:
        return bool((pick := self._present(test)) and not pick.ref and pick.kind != "hero")

    def is_quality(self, test: cards.Test) -> bool:
        return bool(
            (pick := self._present(test)) and pick.ref not in (None, "fallen") and len(self.words.qualities(pick)) == 1
        )

    def subject(self, test: cards.Test) -> str:
        return self.words.name(_field(test, "number.of.ref"))

    def quality(self, test: cards.Test) -> str:
        return self.words.qualities(pick_of(_field(test, "number.of")))[0]

    def either_player(self, trigger: Trigger) -> bool:
        return trigger.who not in ("own_hero", "enemy_hero")

    def by_player(self, trigger: Trigger) -> bool:
        return pick_of(trigger.who).kind == "hero"

    def not_you(self, trigger: Trigger) -> bool:
        return pick_of(trigger.who).side != "own"

    def card(self, trigger: Trigger) -> str:
        where = pick_of(trigger.who).where
        restrictions = self.words.restrictions(where) if where != NO_FILTER else ()
        return " ".join((self.words.cards("spell" if trigger.on == "cast" else "card", 0), *restrictions))


def effects(some: Effects, language: str) -> str:
    return _Describer(language, some).effects(some)


def as_printed(value: cards.Effect | cards.Aura | cards.Price, language: str, earlier: Effects = ()) -> str:
    """Describe one clause in the shorter wording of a printed card. `earlier` holds its ability's previous effects."""
    own = () if isinstance(value, cards.Aura | cards.Price) else (value,)
    describer = _Describer(language, earlier + own, printed=True)
    describer.has_summoned = any(isinstance(one, cards.Summon | cards.Copy) for one in cards.every_effect(earlier))
    return re.sub(describer.words.tables["phrases"].get("unprinted", ""), "", describer.clause(value))


def piece(whom: cards.Whom, language: str) -> str:
    words = Phrases(language)
    return words.tidied(words.piece(pick_of(whom), "nom"))


def test(one: cards.Test, language: str) -> str:
    return _Describer(language).clause(one)


def event(trigger: Trigger, language: str) -> str:
    """Describe a trigger's event, such as "Whenever a minion dies"."""
    describer = _Describer(language)
    asides = describer.said(trigger, "asides")
    return capitalised(describer.words.tidied(describer.said(trigger) + f" ({asides[2:]})" * bool(asides)))


def gifts(given: Any, language: str) -> str:
    """Describe what a Buff, an Aura, a Fuse or a Bonus gives, including granted abilities."""
    return _Describer(language).gifts(given)


def duration(timed: Any, language: str) -> str:
    return _Describer(language).duration(timed)


def name(ability: str, language: str) -> str:
    return Phrases(language).name(ability)


def _has_manual(some: Effects) -> bool:
    return any(isinstance(one, Manual) for one in cards.every_effect(some))


def _moment_lines(moment: str, some: Effects, language: str) -> Iterator[AbilityLine]:
    describer = _Describer(language, some)
    for one in some:
        words = describer.clause(one)
        label = name(moment, language) + ("," if moment.startswith("turn") else ":")
        words = capitalised(words) if moment == "effects" else f"{label} {words}"
        yield AbilityLine(moment, words, _has_manual((one,)), one)


def _trigger_lines(triggers: tuple[Trigger, ...], language: str) -> Iterator[AbilityLine]:
    for one in triggers:
        yield AbilityLine(
            "triggers", f"{event(one, language)}, {effects(one.effects, language)}", _has_manual(one.effects), one
        )


def _passive_line(ability: str, held: cards.Aura | cards.Price, language: str) -> AbilityLine:
    words = _Describer(language).clause(held)
    words = Phrases(language).say("while", test(held.test, language), words) if held.test else words
    return AbilityLine(ability, capitalised(words), value=held)


@lru_cache(maxsize=2048)
def lines(card: Card, language: str) -> tuple[AbilityLine, ...]:
    """Describe everything about the card except its name, numbers and tribes."""
    found = [AbilityLine(keyword, name(keyword, language)) for keyword in card.keywords]
    if card.spell_power:
        found.append(AbilityLine("spell_power", f"{name('spell_power', language)} +{card.spell_power}"))
    found += [_passive_line("auras", aura, language) for aura in card.auras]
    found += [_passive_line("prices", price, language) for price in card.prices]
    if card.fuse and (card.fuse.attack or card.fuse.keywords):
        gift = Fuse(card.fuse.attack, card.fuse.keywords)
        found.append(AbilityLine("fuse", f"{name('fuse', language)}: {gifts(gift, language)}", value=gift))
    for moment in MOMENTS:
        found += _moment_lines(moment, card.at(moment), language)
    found += _trigger_lines(card.triggers, language)
    if card.overload:
        found.append(AbilityLine("overload", f"{name('overload', language)}: ({card.overload})"))
    if card.note:
        found.append(AbilityLine("note", card.note.rstrip("."), left=True, value=card.note))
    return tuple(found)


def text(card: Card, language: str) -> str:
    return " ".join(f"{line.words}." for line in lines(card, language))
