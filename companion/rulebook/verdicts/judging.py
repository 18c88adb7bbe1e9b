"""The straight answer to a question, at a table with these options."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import msgspec

from companion.case_folding import loose
from companion.engine import state
from companion.engine.cards import Value
from companion.engine.state import Options
from companion.rulebook import entries
from companion.rulebook.verdicts import (
    amounts,
    clauses,
    explanations,
    known_questions,
    move_questions,
    restating,
    scene_scripts,
    scenes,
    terms,
)
from companion.rulebook.verdicts.terms import Terms
from companion.runtime.pacing import paced


class Verdict(NamedTuple):
    """`yes` answers `question`, which keeps the asker's polarity. `script` is the scene behind it, if it has one."""

    question: str
    yes: bool
    why: str
    rule: str
    ruling: bool
    script: str = ""


class SuggestedQuestion(NamedTuple):
    rule: str
    questions: dict[str, str]  # by language


class _Reason(Value, frozen=True):
    when: str
    rule: str
    why: str
    printed: bool = False


@cache
def reasons() -> list[_Reason]:
    text = (entries.TEXT / "reading" / "reasons.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, list[_Reason]])["reason"]


def _signs(frame: move_questions.Frame, scene: scenes.Scene) -> set[str]:
    """What reasons.toml chooses its sentence by."""
    signs = {"yes" if scene.holds else "no", frame.asked, *frame.circumstances}
    signs |= {f"refused:{scene.refusal.reason.name.lower()}", "refused"} if scene.refusal else {"allowed"}
    if frame.target or frame.form != "can" or (frame.guard and frame.guard.lead in scene_scripts.PAST):
        signs.add("passes")
    parts = [("played" if frame.playing else "actor", frame.actor), *(("other", other) for other in frame.others)]
    for part, mention in [*parts, ("target", frame.target)]:
        if mention:
            signs |= {f"{part}:{sign}" for sign in (mention.noun, mention.side, *mention.traits)}
    return signs


def _about_a_move(frame: move_questions.Frame, language: str, options: Options) -> Verdict | None:
    script = scene_scripts.script_for(frame)
    if (scene := scenes.perform(script, options)) is None:
        return None
    # Most moves are allowed, so a misreading tends to end in a yes. A refusal shows that we caught the point.
    has_a_point = frame.circumstances or frame.others or frame.actor.traits & {"charge", "rush"}
    if not (frame.is_whole or scene.refusal or has_a_point):
        return None
    signs = _signs(frame, scene)
    for reason in reasons():
        if all(signs.intersection(sign.split("|")) for sign in reason.when.split()):
            yes = scene.holds ^ (frame.form != "can") ^ frame.negated
            question = restating.question(frame, language)
            why = explanations.every()[reason.why][language]
            return Verdict(question, yes, why, reason.rule, not reason.printed, script)
    return None


def _with_the_trait(text: str, known: known_questions.KnownQuestion, language: str) -> str:
    return text.replace("{trait}", restating.phrases(language).traits[known.trait].name if known.trait else "")


def words_of(known: known_questions.KnownQuestion, language: str) -> list[str]:
    """The question, and perhaps its opposite."""
    return [_with_the_trait(text, known, language) for text in getattr(known.claim, language)]


def _about_a_claim(
    match: known_questions.QuestionMatch, asked: Terms, language: str, options: Options
) -> Verdict | None:
    claim = match.known.claim
    question, *opposite = words_of(match.known, language)
    script, holds = claim.scene.replace("{trait}", match.known.trait), claim.holds
    if constant := claim.most or claim.exactly:
        amount = amounts.judge(asked, getattr(state, constant), is_limit=bool(claim.most))
        if amount is None:
            return None
        question = restating.phrases(language).amounts[amount.form].format(subject=question, number=amount.number)
        holds = amount.holds
    elif script:
        if (scene := scenes.perform(script, options)) is None:
            return None
        holds = scene.holds
    if match.turned and not opposite:
        return None
    why = _with_the_trait(explanations.every()[claim.why[0 if holds else -1]][language], match.known, language)
    ruling = not claim.printed or (holds != claim.holds and bool(script))
    return Verdict(
        opposite[0] if match.turned else question, holds != match.turned, why, match.known.rule, ruling, script
    )


@cache
def by_heart() -> dict[str, known_questions.QuestionMatch]:
    """Our own wordings, which the search offers as nearest questions, and which must then be answered as they stand."""
    return {
        loose(question): known_questions.QuestionMatch(known, turned=bool(turned))
        for known in paced(known_questions.every())
        if not (known.claim.most or known.claim.exactly)
        for language in entries.LANGUAGES
        for turned, question in enumerate(words_of(known, language))
    }


@cache
def offers() -> list[SuggestedQuestion]:
    """Questions that we are sure to answer."""
    known = [
        SuggestedQuestion(one.rule, {language: words_of(one, language)[0] for language in entries.LANGUAGES})
        for one in known_questions.every()
        if not (one.claim.most or one.claim.exactly)
    ]
    text = (entries.TEXT / "reading" / "offers.toml").read_bytes()
    listed = msgspec.toml.decode(text, type=dict[str, list[dict[str, str]]])
    return [SuggestedQuestion(rule, questions) for rule, some in listed.items() for questions in some] + known


PREPARATIONS: tuple[Callable[[], object], ...] = (
    *(partial(terms.lexicon, one) for one in entries.LANGUAGES),
    terms.idioms,
    reasons,
    explanations.every,
    known_questions.ways,
    by_heart,
)


def _agreed(verdicts: list[Verdict | None]) -> Verdict | None:
    """The first, if every one was reached and they all say the same."""
    return verdicts[0] if len({verdict and verdict.yes for verdict in verdicts}) == 1 else None


def _about_a_reading(asked: Terms, language: str, options: Options) -> Verdict | None:
    if not terms.wants_yes_or_no(asked):
        return None
    matches = known_questions.best(asked)
    claimed = [(match, verdict) for match in matches if (verdict := _about_a_claim(match, asked, language, options))]
    known: list[Verdict | None] = [verdict for _, verdict in claimed]
    is_sure = any(match.doubt < 1 for match, _ in claimed)
    if is_sure and not clauses.split(asked)[1]:
        return _agreed(known)
    played = [_about_a_move(frame, language, options) for frame in paced(move_questions.read(asked))]
    if not any(played):
        return _agreed(known)
    return _agreed(known + played if is_sure else played)


def judge(question: str, language: str, options: Options) -> Verdict | None:
    """None unless the question asks for yes or no, we understood it, and every reading of it agrees."""
    if match := by_heart().get(loose(question)):
        return _about_a_claim(match, (), language, options)
    return _agreed([_about_a_reading(asked, language, options) for asked in terms.readings(question)])
