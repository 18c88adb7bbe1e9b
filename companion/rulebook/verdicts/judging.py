"""This module gives a yes-or-no verdict, either from a known question or by playing the move that is asked about."""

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
    """`yes` answers `question`, which is negated if the player's was. `script` is the scene behind it, if any."""

    question: str
    yes: bool
    why: str
    rule: str
    ruling: bool
    script: str = ""


class SuggestedQuestion(NamedTuple):
    rule: str
    questions: dict[str, str]  # The keys are language codes.


class _Reason(Value, frozen=True):
    when: str
    rule: str
    why: str
    printed: bool = False


@cache
def reasons() -> list[_Reason]:
    text = (entries.TEXT / "reading" / "reasons.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, list[_Reason]])["reason"]


def _features(parsed: move_questions.ParsedMove, scene: scenes.Scene) -> set[str]:
    """Return the features of the move and its outcome, which the `when` fields in reasons.toml are matched against."""
    features = {"yes" if scene.holds else "no", parsed.asked, *parsed.circumstances}
    features |= {f"refused:{scene.refusal.reason.name.lower()}", "refused"} if scene.refusal else {"allowed"}
    if parsed.target or parsed.form != "can" or (parsed.guard and parsed.guard.lead in scene_scripts.PAST):
        features.add("passes")
    parts = [("played" if parsed.playing else "actor", parsed.actor), *(("other", other) for other in parsed.others)]
    for part, mention in [*parts, ("target", parsed.target)]:
        if mention:
            features |= {f"{part}:{feature}" for feature in (mention.noun, mention.side, *mention.traits)}
    return features


def _judge_move(parsed: move_questions.ParsedMove, language: str, options: Options) -> Verdict | None:
    script = scene_scripts.script_for(parsed)
    if (scene := scenes.play(script, options)) is None:
        return None
    # Most moves are allowed, so a misread question tends to get a yes. When vague words were skipped, we therefore
    # answer only if the move was refused or the question gave a detail that matters.
    has_a_point = parsed.circumstances or parsed.others or parsed.actor.traits & {"charge", "rush"}
    if not (parsed.is_whole or scene.refusal or has_a_point):
        return None
    features = _features(parsed, scene)
    for reason in reasons():
        if all(features.intersection(feature.split("|")) for feature in reason.when.split()):
            yes = scene.holds ^ (parsed.form != "can") ^ parsed.negated
            question = restating.question(parsed, language)
            why = explanations.by_id()[reason.why][language]
            return Verdict(question, yes, why, reason.rule, not reason.printed, script)
    return None


def _with_the_trait(text: str, known: known_questions.KnownQuestion, language: str) -> str:
    return text.replace("{trait}", restating.phrases(language).traits[known.trait].name if known.trait else "")


def wordings(known: known_questions.KnownQuestion, language: str) -> list[str]:
    """Return the question's text, followed by its opposite if it has one."""
    return [_with_the_trait(text, known, language) for text in getattr(known.entry, language)]


def _judge_known_question(
    match: known_questions.QuestionMatch, asked: Terms, language: str, options: Options
) -> Verdict | None:
    entry = match.known.entry
    question, *opposite = wordings(match.known, language)
    script, holds = entry.scene.replace("{trait}", match.known.trait), entry.holds
    if constant := entry.most or entry.exactly:
        amount = amounts.judge(asked, getattr(state, constant), is_limit=bool(entry.most))
        if amount is None:
            return None
        question = restating.phrases(language).amounts[amount.form].format(subject=question, number=amount.number)
        holds = amount.holds
    elif script:
        if (scene := scenes.play(script, options)) is None:
            return None
        holds = scene.holds
    if match.inverted and not opposite:
        return None
    why = _with_the_trait(explanations.by_id()[entry.why[0 if holds else -1]][language], match.known, language)
    ruling = not entry.printed or (holds != entry.holds and bool(script))
    return Verdict(
        opposite[0] if match.inverted else question, holds != match.inverted, why, match.known.rule, ruling, script
    )


@cache
def exact_wordings() -> dict[str, known_questions.QuestionMatch]:
    """Map the app's own wording of each known question to its match, so that a suggested question needs no parsing."""
    return {
        loose(question): known_questions.QuestionMatch(known, inverted=bool(inverted))
        for known in paced(known_questions.all_questions())
        if not (known.entry.most or known.entry.exactly)
        for language in entries.LANGUAGES
        for inverted, question in enumerate(wordings(known, language))
    }


@cache
def suggested_questions() -> list[SuggestedQuestion]:
    """Return the questions that the search may suggest. Each of them gets a verdict."""
    known = [
        SuggestedQuestion(one.rule, {language: wordings(one, language)[0] for language in entries.LANGUAGES})
        for one in known_questions.all_questions()
        if not (one.entry.most or one.entry.exactly)
    ]
    text = (entries.TEXT / "reading" / "suggested-questions.toml").read_bytes()
    listed = msgspec.toml.decode(text, type=dict[str, list[dict[str, str]]])
    return [SuggestedQuestion(rule, questions) for rule, some in listed.items() for questions in some] + known


PREPARATIONS: tuple[Callable[[], object], ...] = (
    *(partial(terms.lexicon, one) for one in entries.LANGUAGES),
    terms.idioms,
    reasons,
    explanations.by_id,
    known_questions.phrasings,
    exact_wordings,
)


def _unanimous(verdicts: list[Verdict | None]) -> Verdict | None:
    """Return the first verdict if every reading has one and they all agree, and otherwise None."""
    return verdicts[0] if len({verdict and verdict.yes for verdict in verdicts}) == 1 else None


def _judge_reading(asked: Terms, language: str, options: Options) -> Verdict | None:
    if not terms.wants_yes_or_no(asked):
        return None
    matches = known_questions.best_matches(asked)
    judged = [
        (match, verdict) for match in matches if (verdict := _judge_known_question(match, asked, language, options))
    ]
    known: list[Verdict | None] = [verdict for _, verdict in judged]
    is_sure = any(match.doubt < 1 for match, _ in judged)
    if is_sure and not clauses.split(asked)[1]:
        return _unanimous(known)
    played = [_judge_move(parsed, language, options) for parsed in paced(move_questions.read(asked))]
    if not any(played):
        return _unanimous(known)
    return _unanimous(known + played if is_sure else played)


def judge(question: str, language: str, options: Options) -> Verdict | None:
    """Return a verdict only if the question asks for yes or no, is understood, and all its readings agree."""
    if match := exact_wordings().get(loose(question)):
        return _judge_known_question(match, (), language, options)
    return _unanimous([_judge_reading(asked, language, options) for asked in terms.readings(question)])
