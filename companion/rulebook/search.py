"""The search takes a question in the player's own words and finds a verdict, rules, or help with the app."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from companion.case_folding import loose
from companion.engine.state import Options
from companion.problems import Malformed
from companion.rulebook import app_help, direct_answers, entries
from companion.rulebook.concepts import lexicon
from companion.rulebook.ranking import LabelledQuestion, RuleIndex
from companion.rulebook.verdicts import judging, terms
from companion.runtime.pacing import paced, pause
from companion.runtime.tasks import Semaphore

MAX_QUESTION = 500
USUAL_OPTIONS = Options()
_MOST_NEAREST = 3
_preparing = Semaphore()


class SearchResult(NamedTuple):
    """A result is one rule that was found. With a verdict, `answer` explains it and `script` may hold its scene."""

    rule: str
    answer: str
    ruling: bool
    question: str | None = None
    verdict: bool | None = None
    script: str = ""
    is_direct: bool = False  # A direct result answers what was asked, and is not merely the nearest rule.


class SearchFindings(NamedTuple):
    results: list[SearchResult]
    nearest: list[str]  # These questions are suggested when a yes-or-no question gets no verdict.
    topic: app_help.HelpTopic | None = None


def _sentences() -> Iterator[LabelledQuestion]:
    for language in entries.LANGUAGES:
        for rule, words in paced(entries.book(language).rules.items()):
            for line in (words.title, words.answer, *words.printed, *words.ruling):
                yield LabelledQuestion(rule, line)


@cache
def _quotable() -> list[LabelledQuestion]:
    worked = [
        LabelledQuestion(rule, words.example.replace("[", "").replace("]", ""))
        for language in entries.LANGUAGES
        for rule, words in entries.book(language).rules.items()
    ]
    return [
        LabelledQuestion(line.rule, loose(text))
        for line in paced([*_sentences(), *worked])
        for text in dict.fromkeys([line.question, *line.question.split(". ")])
    ]


def _quoted(question: str) -> list[str]:
    """Return at most one rule whose title is the question, or whose text contains it word for word."""
    words = loose(question)
    is_long = words.count(" ") > 2
    whole = [line.rule for line in _quotable() if line.question == words]
    return (whole or [line.rule for line in _quotable() if is_long and words in line.question])[:1]


def examples() -> Iterator[LabelledQuestion]:
    yield from (
        LabelledQuestion(answer.rule, question) for answer in direct_answers.all_answers() for question in answer.ask
    )
    yield from (LabelledQuestion(name, question) for name, topic in app_help.topics().items() for question in topic.ask)
    yield from _sentences()
    for number, suggestion in enumerate(judging.suggested_questions()):
        yield from (LabelledQuestion(suggestion.rule, question, number) for question in suggestion.questions.values())
    rows = (line.split("\t") for line in (entries.TEXT / "questions.tsv").read_text("utf-8").splitlines())
    yield from (LabelledQuestion(row[0], row[1]) for row in rows if not row[0].startswith("#"))


@cache
def _build_index() -> RuleIndex:
    steps: list[Callable[[], object]] = [
        lexicon,
        direct_answers.all_answers,
        app_help.topics,
        _quotable,
        *judging.PREPARATIONS,
    ]
    for step in paced(steps):
        step()
    samples = list(paced(examples()))
    # The shared lexicon must learn these words before they are indexed, or it would correct some of them as typos.
    lexicon().add_known_words(sample.question for sample in paced(samples))
    return RuleIndex(samples)


def load_index() -> RuleIndex:
    """Return the index. The first call reads all the texts, and lets other requests run while it does."""
    with _preparing:
        return _build_index()


def rule_summary(rule: str, language: str, options: Options) -> SearchResult:
    words = entries.book(language).rules[rule]
    return SearchResult(rule, words.at(options), words.answer_is_ruling)


def _direct(rule: str, concepts: list[str], language: str, options: Options) -> SearchResult:
    if answer := direct_answers.closest(rule, concepts):
        return SearchResult(rule, answer.at(options, language), answer.ruling, is_direct=True)
    return rule_summary(rule, language, options)._replace(
        is_direct=direct_answers.is_answered_by_summary(rule, concepts)
    )


def _nearest(concepts: list[str], rules: list[str], language: str) -> list[str]:
    close = [one for one in load_index().alike(concepts) if one.suggestion is not None and one.rule in rules[:2]]
    numbers = list(dict.fromkeys(one.suggestion for one in close if one.suggestion is not None))
    return [judging.suggested_questions()[number].questions[language] for number in numbers[:_MOST_NEAREST]]


def find(question: str, language: str, options: Options = USUAL_OPTIONS) -> SearchFindings:
    if len(question) > MAX_QUESTION:
        raise Malformed("That question is too long. Keep it under %(limit)s characters.", limit=MAX_QUESTION)
    index, concepts = load_index(), lexicon().concepts(question)
    ranked = index.rank(concepts)
    topic = app_help.topics().get(ranked[0]) if ranked else None
    pause()
    verdict = judging.judge(question, language, options)
    quoted = _quoted(question)
    if verdict and quoted not in ([], [verdict.rule]) and not question.endswith("?"):
        verdict = None
    first = [verdict.rule] if verdict else quoted
    if topic and first and first != [topic.rule]:
        topic = None
    if topic and not first:
        return SearchFindings([rule_summary(topic.rule, language, options)] if topic.rule else [], [], topic)
    rules = [rule for rule in dict.fromkeys(first + ranked) if rule in entries.rules()]
    results = [_direct(rule, concepts, language, options) for rule in paced(rules)]
    if verdict:
        results[0] = SearchResult(
            verdict.rule, verdict.why, verdict.ruling, verdict.question, verdict.yes, verdict.script
        )
    unsure = not verdict and not quoted and terms.wants_yes_or_no(terms.read(question))
    # Only a verdict answers a yes-or-no question directly, because concepts alone don't say who does what to whom.
    results = [
        one._replace(is_direct=at == 0 and (verdict is not None or (one.is_direct and not unsure)))
        for at, one in enumerate(results)
    ]
    return SearchFindings(results, _nearest(concepts, rules, language) if unsure else [], topic)


def search(question: str, language: str, options: Options = USUAL_OPTIONS) -> list[SearchResult]:
    """Return the results, best first. The list is empty when the rules don't cover the question."""
    return find(question, language, options).results
