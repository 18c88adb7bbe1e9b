"""A frame put back into a plain question, so that the asker sees what we understood."""

from functools import cache

import msgspec

from companion.engine.cards import Value
from companion.engine.state import Seat
from companion.rulebook.entries import TEXT
from companion.rulebook.verdicts.mentions import Mention
from companion.rulebook.verdicts.move_questions import Frame

# A phrase is `subject form|object form|instrument form`; the last one given stands for those after it.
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


def _is_going_past(frame: Frame) -> bool:
    return bool(frame.guard and not frame.target and frame.guard.lead in ("bypass", "behind"))


def _doing(frame: Frame, words: QuestionPhrases) -> str:
    kind = frame.actor.noun
    verb = "play" if frame.playing else kind if kind in words.verbs else "spell"
    alone, at_target = words.verbs[verb].split("|")
    if frame.target:
        return f"{at_target} {_thing(frame.target, _OBJECT, words)}"
    return words.verbs["bypass"] if _is_going_past(frame) else alone


def _template(frame: Frame) -> str:
    if frame.form == "stop" and frame.guard and not (frame.negated or frame.target):
        return "stop_anywhere"
    if frame.form != "can" and not frame.negated and frame.asked == "legal" and (frame.guard or frame.form == "wait"):
        return frame.form
    is_ruled_out = (frame.form != "can") != frame.negated
    return f"not_{frame.asked}" if is_ruled_out else frame.asked


def _when(frame: Frame, words: QuestionPhrases, *, names_the_guard: bool) -> str:
    when = [phrase for name, phrase in words.circumstances.items() if name in frame.circumstances]
    standing = [other for other in frame.others if not (names_the_guard and other is frame.guard)]
    if standing and all(other.traits == {"no_intercept"} and other.side == "enemy" for other in standing):
        when.append(words.grammar["unguarded"])
    elif standing:
        things = words.grammar["and"].join(_thing(other, _SUBJECT, words) for other in standing)
        when.append(words.grammar["standing"].format(things))
    return "".join(when)


def question(frame: Frame, language: str) -> str:
    words, guard, template = phrases(language), frame.guard, _template(frame)
    is_plain = guard is not None and guard.traits == {"intercept"} and guard.side == "enemy"
    says_intercept = template == "stop_anywhere" or (frame.asked == "legal" and _is_going_past(frame))
    return words.questions[template].format(
        actor=_thing(frame.actor, _SUBJECT, words, sided=False),
        actor_by=_thing(frame.actor, _INSTRUMENT, words, sided=False),
        doing=_doing(frame, words),
        target=_thing(frame.target or Mention(noun="hero", side="enemy"), _OBJECT, words),
        guard=_thing(guard, _SUBJECT, words) if guard else "",
        guard_object=_thing(guard, _OBJECT, words) if guard else "",
        when=_when(frame, words, names_the_guard=template in ("stop", "must") or (is_plain and says_intercept)),
    )
