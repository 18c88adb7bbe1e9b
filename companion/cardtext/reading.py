"""The reader turns a card's whole text into its abilities. It decides which moment each sentence belongs to.

    "Taunt. Entry: Draw two cards. Sing a song."
        ->  Card(keywords=("intercept",), entry=(Draw("own_hero", amount=2), Manual("Sing a song.")), ...)

A sentence that can't be read becomes a `Manual` effect or a note. If it may change the sentences around it, as "Sheep
are safe" may, then those are left to the players with it.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from itertools import chain, pairwise
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.cardtext import sentences
from companion.cardtext.ambiguities import BY_HAND, Ambiguity, build_question
from companion.cardtext.clauses import pronouns
from companion.cardtext.clauses.amounts import READY_CRYSTALS, scaled
from companion.cardtext.clauses.context import Context, TextContext
from companion.cardtext.clauses.passive_abilities import Passives
from companion.cardtext.clauses.picks import SELF
from companion.cardtext.lexicon import Senses, cue
from companion.cardtext.reminder_text import without_reminders
from companion.cardtext.sentences import Meaning, Undecided
from companion.cardtext.tokens import Token, folded, tidy, tokens, tribe_named
from companion.cardtext.tribes import is_among, stems_of, tribes_used, without_doubtful_tribes
from companion.engine import cards
from companion.engine.cards import MAX_ANSWERS, MAX_NESTING, MAX_TEXT, Answer, Card, Fuse, Manual, Trigger, ordered
from companion.runtime.pacing import paced
from companion.stems import stem

_LABELS = ("entry", "deathrattle", "fuse")
_KEYWORD_CLASSES = ("keyword", "spell_power", "overload", "foreign", "tribe_label")
_CANNOT_END_A_LINE = (
    ",", ":", "-", "and", "or", "with", "to", "of", "a", "the", "all", "own", "enemy", "other", "give", "gain", "have",
    "summon", "destroy", "random", "chosen", "for_each", "into", "deal",
)  # fmt: skip
_OTHER_LABEL = re.compile(r"[\w ()]{1,25}:")
# A sentence with no subject starts with one of `_STATE_VERBS`, and an event with none with one of `_EVENT_VERBS`.
_STATE_VERBS = ("have", "is", "cannot_attack", "spares_heroes", "elusive", "can_only_attack")
_EVENT_VERBS = ("die", "attacks", "kill", "take", "gain", "deal", "hit", "is", "survive")
_RESTATABLE_VERBS = ("deal", "heal", "give")
_CLAUSE_VERBS = (*_RESTATABLE_VERBS, "gain", "draw", "summon", "destroy", "discard", "return", "transform", "copy_verb")


class TextReading(NamedTuple):
    card: Card
    questions: tuple[Ambiguity, ...] = ()

    @property
    def open_questions(self) -> tuple[Ambiguity, ...]:
        return tuple(one for one in self.questions if one.answer is None)


def read(bare: Card, text: str, summonable: dict[str, Card] | None = None, tribes: Collection[str] = ()) -> TextReading:
    """Give a card that has only its name, numbers, tribes and answers the abilities that its text describes."""
    text, summonable = tidy(text)[:MAX_TEXT], summonable or {}

    def is_tribe(name: str) -> bool:
        declared = chain(bare.tribes, tribes_used(text), *(card.tribes for card in summonable.values()))
        return stem(name) in stems_of(frozenset(tribes)) or stem(name) in summonable or is_among(name, declared)

    known = TextContext(summonable, is_tribe, {one.question: one.choice for one in bare.answers})
    try:
        card = _read(known, 0, bare, text)
        questions = tuple(known.asked.values())[:MAX_ANSWERS]
        card = replace(card, answers=tuple(Answer(one.key, one.answer) for one in questions if one.answer))
        # The decoder validates the card, so that a card read from text meets the same limits as any other.
        return TextReading(msgspec.json.decode(msgspec.json.encode(card), type=Card), questions)
    except (ValueError, msgspec.ValidationError):
        text = " ".join(text.split())
        return TextReading(
            replace(bare, note=text) if bare.kind == "minion" else replace(bare, effects=(Manual(text),))
        )


def read_card(bare: Card, text: str, summonable: dict[str, Card] | None = None, tribes: Collection[str] = ()) -> Card:
    return read(bare, text, summonable, tribes).card


def _read(known: TextContext, depth: int, bare: Card, text: str) -> Card:
    if depth > MAX_NESTING:
        raise ValueError("quotes nest too deep")
    blank = Context(bare, "", known, partial(_read, known, depth + 1))
    return _CardReader(without_reminders(text), blank).card()


def sentences_of(text: str) -> list[str]:
    """Split a text into its sentences, each with its closing punctuation."""
    text = tidy(text)
    starts = [run[0].start for run in _sentences(tokens(text), text) if run]
    return [text[start:end].strip() for start, end in pairwise([*starts, len(text)])]


def _sentences(run: list[Token], text: str) -> Iterator[list[Token]]:
    start, depth = 0, 0
    for at, token in enumerate(run):
        depth = max(0, depth + token.means("(", "[") - token.means(")", "]"))
        following = run[at + 1] if at + 1 < len(run) else None
        if depth or following is None:
            continue
        goes_on = token.means(";") and (
            following.means("otherwise") or any(one.means("choose_one") for one in run[start:at])
        )
        if token.means(".", "!", ";") and not goes_on:
            yield run[start:at]
            start = at + 1
        elif _ends_unpunctuated(token, following, text):
            yield run[start : at + 1]
            start = at + 1
    yield run[start : -1 if run and run[-1].means(".", "!", ";") else None]


def _ends_unpunctuated(token: Token, following: Token, text: str) -> bool:
    if not following.written[0].isupper():
        return False
    if token.means("quote", ")", "]") and text[token.end - 2] == ".":
        return True
    # A line break ends an ability, unless the line merely wrapped in the middle of a phrase.
    wrapped = token.means(*_CANNOT_END_A_LINE) or following.means("minion", "hero")
    return "\n" in text[token.end : following.start] and not wrapped


def _label(run: list[Token]) -> tuple[list[str], int]:
    """Return the moments that the run's label names, as "Entry:" does, and the label's length in tokens."""
    for length in (1, 3):
        names = [name for token in run[:length:2] for name in _LABELS if token.means(name)]
        joined = length == 1 or (len(run) > 1 and run[1].means("and", ","))
        if len(run) > length and run[length].means(":", "-") and joined and len(names) == (length + 1) // 2:
            return names, length + 1
    return [], 0


def _is_separate_action(run: list[Token], text: str) -> bool:
    """Tell whether an unread sentence is just another action. "Sheep are safe" is not, as it limits other sentences."""
    if len(run) == 1 or run[0].means("foreign", "combo", "overload", "cost", "choose_one"):
        return True
    starts = [0, 1] if run[0].means("then", "and", "you", "opponent", "players") else [0]
    if run[0].means("if", "for_each", *sentences.OPENS_AN_EVENT):
        starts = list(range(1, len(run)))
    return any(run[at].means(*sentences.VERBS) or cue("orders").match(folded(text[run[at].start :])) for at in starts)


class _Ability:
    """An ability collects the sentences under one label or event, or those of a whole spell."""

    def __init__(self, moments: list[str], context: Context, trigger: Trigger | None = None) -> None:
        self.moments = moments
        self.context = context
        self.trigger = trigger
        # This is where the ability's first sentence starts in the text.
        self.first_at: int | None = None
        # A sentence such as "Choose a minion" is kept here until a later sentence uses it.
        self.unfinished: list[Token] = []
        # This is set after a sentence that may control the following ones, so that they are left to the players.
        self.rest_is_unread = False
        self.verbs: set[str] = set()

    @property
    def names_another(self) -> bool:
        """Tell whether a later "it" may mean something other than the card's own minion."""
        context = self.context
        drew = any(isinstance(one, cards.Draw | cards.ReturnToHand) for one in context.effects[-1:])
        named = (
            context.player
            or (context.chosen_target and not context.dead_topics)
            or context.topic not in (None, SELF, *context.dead_topics)
        )
        return context.after_unread or drew or bool(named)


class _CardReader:
    """A card reader reads one text, sentence by sentence, when it is created. `card` returns the result."""

    def __init__(self, text: str, blank: Context) -> None:
        self.text = text
        self.blank = blank
        self.passives = Passives(tribes=blank.card.tribes)
        self.notes: list[str] = []
        self.abilities: list[_Ability] = []
        self.ability: _Ability | None = None
        if not blank.on_minion:
            self._open(["effects"])
        # This saves the last passive's position and the passives before it, in case an unread sentence limits it.
        self.before_last_passive: tuple[int, Passives] | None = None
        words = without_doubtful_tribes(tokens(text), blank.shared.is_tribe)
        for run in paced(_sentences(self._without_tribe(words), text)):
            rest = run
            # Each round consumes at least one token, so the run's length bounds the loop.
            for _ in paced(run):
                if not (rest := self._read(rest)):
                    break

    def card(self) -> Card:
        fields: dict[str, Any] = defaultdict(tuple, entry=self.passives.entry)
        for ability in self.abilities:
            if ability.unfinished:
                self._leave_to_players(ability, ability.unfinished)
            effects = ability.context.effects
            effects += (cards.Crystals(amount=scaled(READY_CRYSTALS, -1)),) if ability.context.spends_all else ()
            for moment in ability.moments:
                fields[moment] += (replace(ability.trigger, effects=effects),) if ability.trigger else effects
        has = self.passives
        fuse = Fuse(has.fuse_attack, ordered(has.fuse_keywords), fields.pop("fuse", ()))
        return replace(
            self.blank.card, keywords=ordered(has.keywords), spell_power=has.spell_power, overload=has.overload,
            tribes=has.tribes, auras=has.auras, prices=has.prices, fuse=None if fuse == Fuse() else fuse,
            note=" ".join(self.notes) or None, **fields,
        )  # fmt: skip

    def _without_tribe(self, run: list[Token]) -> list[Token]:
        """If the text starts with the minion's tribe, as "Sheep. Charge" does, record the tribe and return the rest."""
        if not (run and self.blank.on_minion and (tribe := tribe_named(run[0])) and self.blank.shared.is_tribe(tribe)):
            return run
        after = run[1] if len(run) > 1 else None
        separate = after is None or after.means(".", ",", ";", "-", "!") or "\n" in self.text[run[0].end : after.start]
        if not (separate or (after and after.written[0].isupper() and after.means(*_KEYWORD_CLASSES, *_LABELS))):
            return run
        if stem(tribe) not in map(stem, self.passives.tribes):
            if self.passives.tribes and not run[0].means("tribe"):
                return run
            self.passives = self.passives.plus(Passives(tribes=(tribe,)))
        return run[2:] if after and after.means(".", ",", ";", "-", "!") else run[1:]

    def _new_context(self, moment: str) -> Context:
        # After an Entry that named a minion, a Deathrattle's "it" may be that one.
        itself = self.blank.on_minion and not any(
            one.names_another or one.context.dead_topics for one in self.abilities
        )
        after_other_subject = bool(self.ability and self.ability.names_another and moment in ("", "triggers"))
        blank = self.blank
        return Context(
            blank.card,
            moment,
            blank.shared,
            blank.read_quote,
            topic=SELF if itself else None,
            after_other_subject=after_other_subject,
        )

    def _open(self, moments: list[str]) -> _Ability:
        # A second label for the same moment continues the first ability, because both share one target.
        ability = next((known for known in self.abilities if known.moments == moments), None)
        if ability is None:
            ability = _Ability(moments, self._new_context("deathrattle" if "deathrattle" in moments else moments[0]))
            self.abilities.append(ability)
        self.ability, self.before_last_passive = ability, None
        ability.context.has_sentence = False
        return ability

    def _written(self, start: int, run: list[Token]) -> str:
        end = run[-1].end
        return " ".join(self.text[start : end + (self.text[end : end + 1] in (".", "!", ";"))].split())

    def _read(self, run: list[Token]) -> list[Token]:
        """Read from the start of the run, and return the tokens that remain."""
        moments, length = _label(run) if self.blank.on_minion else ([], 0)
        if moments or (self.blank.on_minion and run[0].means("combo", "choose_one")):
            self._open(moments or ["entry"])
            run = run[length:]
        elif (spoken := self._with_subject(run)) is None:
            return []
        elif (rest := self._read_keyword_line(run := spoken)) is not None:
            return rest
        if not run:
            return []
        ends = [*self._early_ends(run), len(run)]
        undecided = False
        try:
            for end in paced(reversed(ends)):
                if self._try_sentence(run[:end], labelled=bool(moments)):
                    return run[end:]
            if len(ends) == 1 and self._read_first_clauses(run):
                return []
        except Undecided:
            undecided = True
        end = next(end for end in ends if end == len(run) or _label(run[end:])[0] or run[end].means("overload"))
        self._place_unread(run[:end], labelled=bool(moments) or run[0].means("combo", "choose_one"), separate=undecided)
        return run[end:]

    def _with_subject(self, run: list[Token]) -> list[Token] | None:
        """Supply a missing subject, or return None if the sentence is left to the players.

        After "summon a Golem", "Can't attack" may be about either minion, so the players are asked.
        """
        ability, at = self.ability, int(run[0].means("whenever", "once", "after") and len(run) > 1)
        if not (ability and self.blank.on_minion):
            return run
        context, on_its_own_line = ability.context, self.text[: run[0].start].endswith("\n")
        others = [
            pronouns.choice_name(one, context)
            for one in [context.topic]
            if one and one not in (SELF, *context.dead_topics)
        ]
        if not (others or context.after_unread) or on_its_own_line:
            return run
        if not run[at].means(*(_EVENT_VERBS if at else _STATE_VERBS)):
            return self._with_ability_owner(ability, run, others)
        following = run[min(at + 1, len(run) - 1)]
        ends_there = following.means(",", *sentences.VERBS)
        if at and (following.means("this", "own") or (run[at].means("die") and not ends_there)):
            # The subject is there after all, because Polish may put it after the verb.
            return run
        about_it = [*run[:at], Token({"it": {}}, "", run[at].start, run[at].start), *run[at:]]
        if context.target_unused:
            return about_it
        return self._as_answered(ability, run, others, about_it)

    def _with_ability_owner(self, ability: _Ability, run: list[Token], others: list[str]) -> list[Token] | None:
        """Ask which minion has the ability in "Summon a Wolf. At the end of your turn, gains +1/+1"."""
        topic = ability.context.topic
        if not (others and topic and topic.kind != "hero" and run[0].means(*sentences.OPENS_AN_EVENT)):
            return run
        event = sentences.event_in(run, self._new_context("triggers"))
        if not (event and event[1] and any(sense.get("third") for sense in event[1][0].senses.values())):
            return run
        if any(token.means("this", "it") for token in run[: -len(event[1])]):
            return run
        start, end = run[0].start, run[-1].end
        gift: list[Senses] = [{"give": {}}, {"it": {}}, {"quote": {"value": self.text[start:end]}}]
        return self._as_answered(ability, run, others, [Token(senses, "", start, end) for senses in gift])

    def _as_answered(
        self, ability: _Ability, run: list[Token], others: list[str], about_other: list[Token]
    ) -> list[Token] | None:
        question = build_question(run, 0, ("self", *others), self.blank.shared.answers)
        self.blank.shared.asked[question.key] = question
        if question.answer in (None, BY_HAND):
            self._leave_to_players(ability, run, separate=True)
            return None
        return run if question.answer == "self" else about_other

    def _read_first_clauses(self, run: list[Token]) -> bool:
        """Read all but the last clause.

        In "return a minion to your hand and give it +2/+2", only that needs players.
        """
        ability = self.ability
        joints = [
            at
            for at, token in enumerate(run[:-1])
            if at and token.means("and", "then") and run[at + 1].means(*_CLAUSE_VERBS)
        ]
        if ability is None or ability.rest_is_unread or ability.context.after_unread or not joints:
            return False
        said = folded(self._written(run[0].start, run))
        if cue("reaches_back").search(said) or cue("reaches_on").search(said) or ":" in said:
            return False
        first = run[: joints[-1]]
        while first[1:] and first[-1].means(",", "and"):
            first.pop()
        meaning = sentences.as_effects(first, ability.context)
        # A clause that names no target may share the target of the unread clause, so it is not read.
        if not meaning or getattr(meaning.context.effects[-1:] and meaning.context.effects[-1], "to", "any") == "any":
            return False
        self._accept(ability, meaning, first)
        self._leave_to_players(ability, run[joints[-1] + 1 :], separate=True)
        return True

    def _early_ends(self, run: list[Token]) -> Iterator[int]:
        """Yield each position where a new ability may begin without punctuation before it."""
        for at in paced(range(1, min(len(run), 60))):
            if run[at - 1].means("with", "and", "or", ":", "give", "gain", "have") or not run[at].means(
                *_LABELS, *_KEYWORD_CLASSES
            ):
                continue
            capital = run[at].written[:1].isupper() and (self.blank.on_minion or run[at].means("overload"))
            if (self.blank.on_minion and _label(run[at:])[0]) or (
                capital and sentences.as_keyword_line(run[at:], self.blank)
            ):
                yield at

    def _read_keyword_line(self, run: list[Token]) -> list[Token] | None:
        """Read the keywords that start the run and return the rest, or return None if there are none."""
        if run[0].means("foreign") and (len(run) == 1 or run[1].means(",") or self._starts_new_sentence(run[1:])):
            self._place_unread(run[:1], labelled=False)
            return run[2:] if run[1:] and run[1].means(",") else run[1:]
        listed = all(one.means(",") if at % 2 else one.means("word", *_KEYWORD_CLASSES) for at, one in enumerate(run))
        unknown = run[0].senses.keys() <= {"word", "tribe"} and run[0].means("word")
        if unknown and run[2:] and run[1].means(",") and (listed or sentences.as_keyword_line(run[2:], self.blank)):
            self._place_unread(run[:1], labelled=False)
            return run[2:]
        if not run[0].means(*_KEYWORD_CLASSES, "signed"):
            return None
        for end in range(min(len(run), 16), 0, -1):
            rest = run[end + 1 :] if run[end:] and run[end].means(",") else run[end:]
            # In "Can't attack Sheep", the capital starts no new sentence.
            if run[end:] and run[end].means("tribe") and run[end - 1].means(*_STATE_VERBS):
                continue
            if (not rest or self._starts_new_sentence(rest)) and (
                meaning := sentences.as_keyword_line(run[:end], self.blank)
            ):
                self._add_passives(meaning, run)
                return rest
        return None

    def _starts_new_sentence(self, rest: list[Token]) -> bool:
        """Tell whether the words after a keyword are a new sentence.

        In "Charge while you hold no cards", they aren't.
        """
        first = rest[0]
        if (
            _label(rest)[0]
            or first.means("foreign")
            or (first.means("own", "all") and sentences.as_passive(rest, self.blank))
        ):
            return True
        qualifies = first.means("minion", "this_turn", "next_turn", "until_next_turn", "unless", "for_a_turn")
        if first.means("if", "while", "during_own", "during_enemy"):
            qualifies = not any(token.means(",", "have") for token in rest[2:])
        return (
            first.written[:1].isupper() and not (first.written.isupper() and len(first.written) > 3) and not qualifies
        )

    def _add_passives(self, meaning: Meaning, run: list[Token]) -> None:
        self.before_last_passive = run[0].start, self.passives
        self.passives = self.passives.plus(meaning.passives)
        if self.blank.on_minion:
            self.ability = None

    def _try_sentence(self, run: list[Token], *, labelled: bool) -> bool:
        """Try the run as effects of the open ability, then as a passive ability, then as a trigger."""
        ability = self.ability
        fused = labelled and ability and ability.moments == ["fuse"]
        # A Fuse's bonus lasts while it is damaged, so it must never be read as a one-off gain.
        if ability and fused and (meaning := sentences.as_passive(run, self._new_context("fuse"))):
            ability.first_at = run[0].start if ability.first_at is None else ability.first_at
            self.passives = self.passives.plus(meaning.passives)
            return True
        if (
            fused
            and run[0].means("bonus", "signed", "gain")
            and not any(one.means("this_turn", "crystal") for one in run)
        ):
            return False
        if ability and not ability.rest_is_unread and (meaning := sentences.as_effects(run, ability.context)):
            self._accept(ability, meaning, run)
            return True
        if labelled or (ability and ability.unfinished):
            return False
        context = self._new_context("")
        context.effects = ability.context.effects if ability else ()
        refers_back = ability and ability.context.after_unread and run[0].means("it", "them")
        if not refers_back and (meaning := sentences.as_passive(run, context)):
            self._add_passives(meaning, run)
            return True
        meaning = sentences.as_trigger(run, self._new_context("triggers")) if self.blank.on_minion else None
        return bool(meaning and meaning.trigger and self._accept_trigger(meaning, meaning.trigger, run))

    def _accept(self, ability: _Ability, meaning: Meaning, run: list[Token]) -> None:
        idle = meaning.context.effects == ability.context.effects and (
            meaning.context.target_unused or meaning.context.spends_all
        )
        ability.context, ability.unfinished = meaning.context, run if idle else []
        ability.first_at = run[0].start if ability.first_at is None else ability.first_at
        ability.verbs.update(verb for verb in _RESTATABLE_VERBS if run[0].means(verb))
        ability.rest_is_unread = run[0].means("combo")
        self.before_last_passive = None

    def _accept_trigger(self, meaning: Meaning, trigger: Trigger, run: list[Token]) -> bool:
        moment = meaning.context.moment
        if self.ability and self._is_delay(trigger, run):
            return False
        earlier = next((known for known in self.abilities if known.moments == [moment] != ["triggers"]), None)
        if earlier:
            if earlier.rest_is_unread or (earlier.context.chosen_target and meaning.context.chosen_target):
                return False
            meaning.context.effects = earlier.context.effects + meaning.context.effects
            meaning.context.chosen_target = meaning.context.chosen_target or earlier.context.chosen_target
        self._accept(self._open_for(trigger), meaning, run)
        return True

    def _open_for(self, trigger: Trigger) -> _Ability:
        if (moment := sentences.moment_of(trigger)) != "triggers":
            return self._open([moment])
        self.ability, self.before_last_passive = _Ability([moment], self._new_context(moment), trigger), None
        self.abilities.append(self.ability)
        return self.ability

    def _place_unread(self, run: list[Token], *, labelled: bool, separate: bool = False) -> None:
        """Attach an unread sentence to the ability or event that it belongs to, or else make it a note."""
        said = folded(self._written(run[0].start, run))
        ability = self.ability
        if ability and (labelled or ability.unfinished or not self.blank.on_minion):
            self._leave_to_players(ability, run, separate=separate)
        elif (event := sentences.event_in(run, self._new_context("triggers"))) and not (
            ability and self._is_delay(event[0], run)
        ):
            self._leave_to_players(self._open_for(event[0]), event[1], separate=True)
        elif (
            ability
            and not (run[0].means("foreign") or (len(run) == 1 and run[0].means("word")))
            and (
                not (cue("stands_alone").match(said) or _OTHER_LABEL.match(said))
                or any(token.means("instead") for token in run)
                or self._restates(ability, run)
                or (cue("may_limit").match(said) and not self.text[: run[0].start].endswith("\n"))
            )
        ):
            self._leave_to_players(ability, run, separate=separate)
        elif not separate and self._limits_last_ability(run, said):
            self._leave_to_players(self.abilities[-1], run)
        else:
            start = run[0].start
            if self.before_last_passive and self._limits_passive(run, said, self.before_last_passive[1]):
                start, self.passives = self.before_last_passive
            self.notes.append(self._written(start, run) + "." * (len(run) == 1 and not said.endswith((".", "!", ";"))))
            self.ability = self.before_last_passive = None

    def _limits_last_ability(self, run: list[Token], said: str) -> bool:
        """Tell whether the run limits the ability before a keyword, as in "Entry: … Taunt. Sheep are safe"."""
        if not (self.abilities and self.before_last_passive) or (start := self.abilities[-1].first_at) is None:
            return False
        return not (
            "\n" in self.text[start : run[0].start]
            or _is_separate_action(run, self.text)
            or cue("stands_alone").match(said)
            or _OTHER_LABEL.match(said)
            or self._limits_passive(run, said, self.before_last_passive[1])
        )

    def _limits_passive(self, run: list[Token], said: str, before: Passives) -> bool:
        """Tell whether an unread sentence may limit the passive ability just before it."""
        if cue("stands_alone").match(said):
            return False
        if cue("reaches_back").search(said):
            return True
        if (self.passives.auras, self.passives.prices) != (before.auras, before.prices):
            return not (_is_separate_action(run, self.text) or _OTHER_LABEL.match(said))
        added = set(self.passives.keywords) - set(before.keywords)
        return any(token.senses.get("keyword", {}).get("value") in added for token in run) or any(
            one.means("lose") and following.means("it") for one, following in pairwise(run)
        )

    def _is_delay(self, trigger: Trigger, run: list[Token]) -> bool:
        """Tell whether the event only delays an effect.

        Under a label, "draw a card at the end of your turn" acts once.
        """
        return trigger.on.startswith("turn") and not run[0].means("at_start", "at_end", "at_turn_start")

    def _restates(self, ability: _Ability, run: list[Token]) -> bool:
        """Tell whether the run may replace an effect without saying "instead", as in "Deal 2 damage. Combo: deal 4"."""
        conditional = any(token.means(":") for token in run[:5]) or any(token.means("if", "once") for token in run)
        return conditional and any(token.means(*ability.verbs) for token in run)

    def _leave_to_players(self, ability: _Ability, run: list[Token], *, separate: bool = False) -> None:
        """Add the run as a `Manual` effect. If the run may change the ability's earlier sentences, leave those with it.

        `separate` says that the run is known to be an action of its own.
        """
        if not run:
            return
        context, written = ability.context, self._written(run[0].start, run)
        said = folded(written)
        reaches_back = bool(cue("reaches_back").search(said)) or not (separate or _is_separate_action(run, self.text))
        if ability.first_at is None:
            ability.first_at = run[0].start
        if ability.unfinished or context.spends_all or reaches_back or self._restates(ability, run):
            context.effects, written = (), self._written(ability.first_at, run)
            context.spends_all = context.target_unused = False
            if ability.moments == ["fuse"]:
                self.passives = self.passives._replace(fuse_attack=0, fuse_keywords=())
        elif context.effects and isinstance(last := context.effects[-1], Manual):
            context.effects, written = context.effects[:-1], f"{last.text} {written}"
        context.effects += (Manual(written),)
        context.after_unread, context.topic, ability.unfinished = True, None, []
        context.other_topics, context.player = (), None
        ability.rest_is_unread |= reaches_back or bool(cue("reaches_on").search(said)) or ":" in said or '"' in said
