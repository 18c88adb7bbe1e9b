"""This module words a parsed move as a plain question, so that the player sees what was understood."""

from functools import cache

import msgspec

from companion.engine.cards import Value
from companion.engine.state import Seat
from companion.rulebook.entries import TEXT
from companion.rulebook.verdicts.mentions import Mention
from companion.rulebook.verdicts.move_questions import ParsedMove

# A phrase is written `subject form|object form|instrument form`. A missing form falls back to the last one given.
_SUBJECT, _OBJECT, _INSTRUMENT = range(3)


class Trait(Value, frozen=True):
    name: str = ""
    having: str = ""
    lacking: str = ""


class QuestionPhrases(Value, frozen=True):
    cast: dict[Seat, tuple[str, ...]]
    grammar: dict[str, str]
    nouns: dict[str, str]
    adjectives: dict[str, str]
    traits: dict[str, Trait]
    verbs: dict[str, str]
    circumstances: dict[str, str]
    questions: dict[str, str]
    amounts: dict[str, str]


@cache
def phrases(language: str) -> QuestionPhrases:
    return msgspec.toml.decode((TEXT / "reading" / f"{language}.toml").read_bytes(), type=QuestionPhrases)


def _form(phrase: str, case: int) -> str:
    forms = phrase.split("|")
    return forms[min(case, len(forms) - 1)]


def _thing(mention: Mention, case: int, words: QuestionPhrases, *, sided: bool = True) -> str:
    side = mention.side if sided else ""
    if mention.noun != "minion":
        return _form(words.nouns.get(f"{side}_{mention.noun}") or words.nouns[mention.noun], case)
    adjectives = [_form(phrase, case) for name, phrase in words.adjectives.items() if name in {*mention.traits, side}]
    having = [trait.having for name, trait in words.traits.items() if name in mention.traits and trait.having]
    lacking = [trait.lacking for name, trait in words.traits.items() if f"no_{name}" in mention.traits]
    parts = [
        *adjectives,
        _form(words.nouns["minion"], case),
        mention.stats,
        words.grammar["and"].join(having + lacking),
    ]
    phrase = " ".join(filter(None, parts))
    return words.grammar["before_vowel" if phrase[0] in "aeiou" else "before_consonant"] + phrase


def _is_going_past(parsed: ParsedMove) -> bool:
    return bool(parsed.guard and not parsed.target and parsed.guard.lead in ("bypass", "behind"))


def _doing(parsed: ParsedMove, words: QuestionPhrases) -> str:
    kind = parsed.actor.noun
    verb = "play" if parsed.playing else kind if kind in words.verbs else "spell"
    alone, at_target = words.verbs[verb].split("|")
    if parsed.target:
        return f"{at_target} {_thing(parsed.target, _OBJECT, words)}"
    return words.verbs["bypass"] if _is_going_past(parsed) else alone


def _template(parsed: ParsedMove) -> str:
    if parsed.form == "stop" and parsed.guard and not (parsed.negated or parsed.target):
        return "stop_anywhere"
    if (
        parsed.form != "can"
        and not parsed.negated
        and parsed.asked == "legal"
        and (parsed.guard or parsed.form == "wait")
    ):
        return parsed.form
    is_ruled_out = (parsed.form != "can") != parsed.negated
    return f"not_{parsed.asked}" if is_ruled_out else parsed.asked


def _when(parsed: ParsedMove, words: QuestionPhrases, *, names_the_guard: bool) -> str:
    when = [phrase for name, phrase in words.circumstances.items() if name in parsed.circumstances]
    standing = [other for other in parsed.others if not (names_the_guard and other is parsed.guard)]
    if standing and all(other.traits == {"no_intercept"} and other.side == "enemy" for other in standing):
        when.append(words.grammar["unguarded"])
    elif standing:
        things = words.grammar["and"].join(_thing(other, _SUBJECT, words) for other in standing)
        when.append(words.grammar["standing"].format(things))
    return "".join(when)


def question(parsed: ParsedMove, language: str) -> str:
    words, guard, template = phrases(language), parsed.guard, _template(parsed)
    is_plain = guard is not None and guard.traits == {"intercept"} and guard.side == "enemy"
    says_intercept = template == "stop_anywhere" or (parsed.asked == "legal" and _is_going_past(parsed))
    return words.questions[template].format(
        actor=_thing(parsed.actor, _SUBJECT, words, sided=False),
        actor_by=_thing(parsed.actor, _INSTRUMENT, words, sided=False),
        doing=_doing(parsed, words),
        target=_thing(parsed.target or Mention(noun="hero", side="enemy"), _OBJECT, words),
        guard=_thing(guard, _SUBJECT, words) if guard else "",
        guard_object=_thing(guard, _OBJECT, words) if guard else "",
        when=_when(parsed, words, names_the_guard=template in ("stop", "must") or (is_plain and says_intercept)),
    )
