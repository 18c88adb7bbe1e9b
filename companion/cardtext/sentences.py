"""This module finds one sentence's meaning. It interprets every parse, and accepts the result only if they all agree.

    as_effects(tokens("Draw two cards"), context)  ->  a Meaning whose context.effects ends in Draw(amount=2)
    as_effects(tokens("Sing a song"), context)     ->  None

A parse that makes no sense is dropped before the comparison. The `as_` functions raise `Undecided` if the players must
answer a question first.
"""

import dataclasses
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.cardtext.ambiguities import BY_HAND, Ambiguity, build_question
from companion.cardtext.clauses import amounts, effects, events, passive_abilities, picks, pronouns, rewards
from companion.cardtext.clauses.context import Context, NeedsChoice, Unread, require, require_all_read
from companion.cardtext.clauses.passive_abilities import Passives
from companion.cardtext.clauses.picks import SELF
from companion.cardtext.lexicon import cue
from companion.cardtext.parsing import Draft, drafts
from companion.cardtext.tokens import Token, folded
from companion.engine import cards
from companion.engine.cards import Pick, Trigger, pick_of
from companion.runtime.pacing import paced

# A draft that doesn't fit its effect may raise any of these errors, and each one rejects that parse.
_MISMATCH_ERRORS = (Unread, msgspec.ValidationError, ValueError, KeyError, TypeError)
_MAX_CHOICES = 2
_IT = {"ref": "it"}


class Meaning(NamedTuple):
    """`context` holds the ability's effects so far. If there is a `trigger`, they are that trigger's effects."""

    context: Context
    passives: Passives = Passives()
    trigger: Trigger | None = None


class Undecided(Exception):
    """The sentence has two readings, and nobody has said which is meant."""


Interpreter = Callable[[Draft, Context], Meaning]


def _outcome(meaning: Meaning | None) -> object:
    return meaning and (meaning.context.effects, meaning.passives, meaning.trigger)


def _meaning_with_choices(
    run: list[Token], context: Context, interpret: Interpreter, choices: tuple[str, ...]
) -> Meaning | None:
    found = []
    personal = any(token.means("it") and cue("personal").fullmatch(folded(token.written)) for token in run)
    for draft in paced(drafts(run)):
        try:
            found.append(interpret(draft, dataclasses.replace(context, choices=list(choices), personal=personal)))
        except _MISMATCH_ERRORS:
            continue
    return found[0] if found and all(_outcome(one) == _outcome(found[0]) for one in found) else None


def _meaning_and_questions(
    run: list[Token], context: Context, interpret: Interpreter, choices: tuple[str, ...] = ()
) -> tuple[Meaning | None, tuple[Ambiguity, ...]]:
    """Read the sentence once for each possible choice. The players are asked only if the results differ."""
    try:
        return _meaning_with_choices(run, context, interpret, choices), ()
    except NeedsChoice as doubt:
        if len(choices) == _MAX_CHOICES:
            return None, ()
        ways = {choice: _meaning_and_questions(run, context, interpret, (*choices, choice)) for choice in doubt.choices}
    first, *others = ways.values()
    if all((_outcome(meaning), asked) == (_outcome(first[0]), first[1]) for meaning, asked in others):
        return first
    playable = tuple(choice for choice, (meaning, asked) in ways.items() if meaning or asked)
    question = build_question(run, len(choices) + 1, playable, context.shared.answers)
    meaning, asked = ways.get(question.answer or BY_HAND, (None, ()))
    return meaning, (question, *asked)


def _read_sentence(run: list[Token], context: Context, interpret: Interpreter) -> Meaning | None:
    meaning, asked = _meaning_and_questions(run, context, interpret)
    context.shared.asked.update({question.key: question for question in asked})
    if asked and not meaning:
        raise Undecided
    return meaning


def as_keyword_line(run: list[Token], context: Context) -> Meaning | None:
    return _read_sentence(
        run, context, lambda draft, own: Meaning(own, passive_abilities.keyword_line(draft["keyword_items"], own))
    )


def as_passive(run: list[Token], context: Context) -> Meaning | None:
    return _read_sentence(run, context, _passive)


def as_effects(run: list[Token], context: Context) -> Meaning | None:
    return _read_sentence(run, context, _effects)


def as_trigger(run: list[Token], context: Context) -> Meaning | None:
    return _read_sentence(run, context, _trigger)


def _passive(draft: Draft, context: Context) -> Meaning:
    require(draft.keys() <= {"effects", "number", "mostly_many"})
    return Meaning(context, passive_abilities.sentence(draft["effects"], context))


def _effects(draft: Draft, context: Context) -> Meaning:
    before, has_sentence = context.effects, context.has_sentence
    require(not draft.pop("goes_on", False) or (before and not context.after_unread))
    if chosen := draft.pop("chosen", None):
        context.topic, context.target_unused = picks.pick(chosen, context), True
        require(context.topic.how == "chosen")
    if "event" in draft:
        _grant(draft, context)
    elif draft.pop("otherwise", False):
        last = before[-1] if before else None
        if not isinstance(last, cards.If) or last.otherwise:
            raise Unread
        context.effects = (*before[:-1], replace(last, otherwise=effects.add_effects(draft.pop("effects"), context)))
    elif "effects" in draft:
        found = effects.add_effects(draft.pop("effects"), context)
        require(not context.target_unused)
        if has_sentence and before and context.effects == before + found:
            joints: list[rewards.Joint] = ["apart"] * (len(found) + 2)
            joints[1] = "sentence"
            context.effects = before[:-1] + rewards.link_rewards(
                before[-1:] + found, joints, on_minion=context.on_minion
            )
    require_all_read(draft)
    context.last_effect_count, context.letters = len(context.effects) - len(before), {}
    context.has_sentence = True
    return Meaning(context)


def _grant(draft: Draft, context: Context) -> None:
    """Give a "whenever" ability to the minion that the text names, or to the player's hero for this turn."""
    this_turn = draft["event"].pop("this_turn", False)
    about_it = _IT in (draft["event"].get("who"), draft["event"].get("by")) and context.topic != SELF
    require((context.target_unused or about_it or not context.on_minion) and "unsaid" not in draft["event"])
    receiver = amounts.OWN_HERO if this_turn and not context.chosen_target else pronouns.pronoun(context)
    require(this_turn or receiver.kind == "minion" or receiver.ref in ("target", "affected"))
    bearer = cards.Card(kind="minion", cost=None, attack=1, health=1)
    inner = Context(
        context.card if receiver.kind == "hero" else bearer, "triggers", context.shared, context.read_quote, topic=SELF,
        granted=context.on_minion and receiver.kind != "hero", personal=context.personal, choices=context.choices,
    )  # fmt: skip
    meaning = _trigger(draft, inner)
    assert meaning.trigger
    trigger = replace(meaning.trigger, effects=inner.effects, for_giver=receiver.kind != "hero")
    if trigger.on.startswith("turn"):
        # The text means one turn, but a trigger repeats. It is accepted only if it destroys its own minion.
        require(trigger.effects == (cards.Destroy("self"),))
    if (trigger.on, trigger.who) == ("died", "self"):
        gift = cards.Buff(receiver, this_turn=this_turn, deathrattle=trigger.effects)
    else:
        gift = cards.Buff(receiver, this_turn=this_turn, triggers=(trigger,))
    last = context.effects[-1] if context.effects else None
    lasts = isinstance(last, cards.Buff) and not (this_turn or last.this_turn or last.until_next_turn or last.inner())
    if isinstance(last, cards.Buff) and lasts and last.to == gift.to:
        # "Give a minion +2/+2. When it dies, ..." becomes a single Buff.
        context.effects = (*context.effects[:-1], replace(last, deathrattle=gift.deathrattle, triggers=gift.triggers))
    else:
        context.effects += (gift,)


_OPPOSITES_NEIGHBOURS = Pick(ref="opposite", beside="only")


def _trigger(draft: Draft, context: Context) -> Meaning:
    if draft.pop("cleaves", False):
        context.effects = (cards.Damage(_OPPOSITES_NEIGHBOURS, cards.Stat(SELF, "attack")),)
        return Meaning(context, trigger=Trigger("attacks", SELF, (), cards.Pick(kind="minion")))
    if draft.pop("on_hit", False):
        draft["event"] = {"on": "damaged", "who": draft.pop("who"), "by": draft.pop("by", {"ref": "self"})}
        action: Draft = {"do": "destroy"} if draft.pop("destroys", False) else {"do": "buff", "keywords": ["frozen"]}
        draft["effects"] = [action | {"to": [{"ref": "that"}]}]
        draft.pop("freezes", None)
    draft["event"].pop("unsaid", None)
    trigger = events.trigger(draft.pop("event"), context)
    context.moment = moment_of(trigger)
    context.meets_a_hero = bool(trigger.by and "hero" in (pick_of(trigger.who).kind, pick_of(trigger.by).kind))
    if draft.pop("event_last", False):
        # The event is written after the effects, so their pronouns can't refer to anything that it names.
        context.topic = context.topic if context.topic == SELF else None
        context.other_topics, context.player, context.player_is_subject, context.event_subject = (), None, False, None
    if "test" in draft:
        require(not trigger.test)
        trigger = replace(trigger, test=effects.condition(draft, context))
        context.moment = moment_of(trigger)
    context.last_effect_count = len(effects.add_effects(draft.pop("effects"), context))
    require_all_read(draft)
    context.has_sentence = True
    return Meaning(context, trigger=trigger)


def moment_of(trigger: Trigger) -> str:
    """Return the card's field for this trigger.

    The commonest triggers have fields of their own, such as "deathrattle".
    """
    if trigger == Trigger(trigger.on, trigger.who, ()):
        who = pick_of(trigger.who)
        if who == (amounts.OWN_HERO if trigger.on.startswith("turn") else SELF):
            return {"died": "deathrattle", "played": "entry"}.get(trigger.on) or (
                trigger.on if trigger.on in cards.MOMENTS else "triggers"
            )
    return "triggers"


def _event_alone(draft: Draft, context: Context) -> Meaning:
    require(draft.pop("alone"))
    draft["event"].pop("unsaid", None)
    return Meaning(context, trigger=events.trigger(draft["event"], context))


def event_in(run: list[Token], context: Context) -> tuple[Trigger, list[Token]] | None:
    """Find the event of a sentence that is otherwise unread. Return its trigger and the words to show when it fires."""
    start = next((at for at, token in enumerate(run) if token.means(*OPENS_AN_EVENT)), None)
    if start is None:
        return None
    for end in paced([len(run)] if start else range(min(len(run) - 1, 14), 0, -1)):
        meaning, _ = _meaning_and_questions(run[start:end], context, _event_alone)
        if not (meaning and meaning.trigger):
            continue
        rest = run[end:]
        if start or rest[0].means(",", ":", "if", *VERBS):
            return meaning.trigger, run if start else rest[rest[0].means(",", ":") :]
        if not _narrows(rest):
            return meaning.trigger, run
    return None


def _narrows(rest: list[Token]) -> bool:
    """Tell whether the words after an event may still belong to it, as in "at the end of your turn in exile, draw"."""
    for before, token in pairwise(rest):
        if verb := next((name for name in VERBS if token.means(name)), None):
            if not (before.means("and", "then", "or") or token.senses[verb].get("third")):
                return True
            break
    return rest[0].means(*_CONTINUES_AN_EVENT) or any(token.means(",", ":") for token in rest[:4])


VERBS = (
    "deal", "heal", "give", "gain", "draw", "summon", "destroy", "discard", "return", "transform", "copy_verb", "lose",
    "silence", "freeze", "set", "swap", "double", "take_control", "choose", "resummon",
)  # fmt: skip
OPENS_AN_EVENT = (
    "whenever", "after", "once", "at_start", "at_end", "at_turn_start", "at_turn_end", "inspire",
    "after_casting", "after_playing", "ondeath", "onplay",
)  # fmt: skip
_CONTINUES_AN_EVENT = ("with", "which", "and", "or", "of", "to", "from", "on", "minion", "spell", "card", "costing")
