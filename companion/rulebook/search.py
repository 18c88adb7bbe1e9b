"""What a question in the player's own words finds: a verdict, rules, or help with the app."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from companion.case_folding import loose
from companion.engine.state import Options
from companion.problems import Malformed
from companion.rulebook import app_help, direct_answers, entries
from companion.rulebook.ranking import Example, Index
from companion.rulebook.search_terms import lexicon
from companion.rulebook.verdicts import judging, terms
from companion.runtime.pacing import paced, pause
from companion.runtime.tasks import Semaphore

MAX_QUESTION = 500
USUAL_OPTIONS = Options()
_MOST_NEAREST = 3
_preparing = Semaphore()


class SearchResult(NamedTuple):
    """With a verdict, `answer` says why, and `script` may hold the position that shows it."""

    rule: str
    answer: str
    ruling: bool
    question: str | None = None
    verdict: bool | None = None
    script: str = ""
    is_direct: bool = False  # it answers what was asked, and is not just the nearest rule


class Found(NamedTuple):
    results: list[SearchResult]
    nearest: list[str]  # in place of a verdict that we aren't sure of
    topic: app_help.Topic | None = None


def _sentences() -> Iterator[Example]:
    for language in entries.LANGUAGES:
        for rule, words in paced(entries.book(language).rules.items()):
            for line in (words.title, words.answer, *words.printed, *words.ruling):
                yield Example(rule, line)


@cache
def _quotable() -> list[Example]:
    worked = [
        Example(rule, words.example.replace("[", "").replace("]", ""))
        for language in entries.LANGUAGES
        for rule, words in entries.book(language).rules.items()
    ]
    return [
        Example(line.rule, loose(text))
        for line in paced([*_sentences(), *worked])
        for text in dict.fromkeys([line.question, *line.question.split(". ")])
    ]


def _quoted(question: str) -> list[str]:
    """The rule whose title this is, or whose text holds these very words."""
    words = loose(question)
    is_long = words.count(" ") > 2
    whole = [line.rule for line in _quotable() if line.question == words]
    return (whole or [line.rule for line in _quotable() if is_long and words in line.question])[:1]


def examples() -> Iterator[Example]:
    yield from (Example(answer.rule, question) for answer in direct_answers.every() for question in answer.ask)
    yield from (Example(name, question) for name, topic in app_help.topics().items() for question in topic.ask)
    yield from _sentences()
    for number, offer in enumerate(judging.offers()):
        yield from (Example(offer.rule, question, number) for question in offer.questions.values())
    rows = (line.split("\t") for line in (entries.TEXT / "questions.tsv").read_text("utf-8").splitlines())
    yield from (Example(row[0], row[1]) for row in rows if not row[0].startswith("#"))


@cache
def _built() -> Index:
    steps: list[Callable[[], object]] = [
        lexicon,
        direct_answers.every,
        app_help.topics,
        _quotable,
        *judging.PREPARATIONS,
    ]
    for step in paced(steps):
        step()
    return Index(paced(examples()))


def prepared() -> Index:
    """The first call reads all the texts, in slices. Start-up doesn't wait for that."""
    with _preparing:
        return _built()


def of_rule(rule: str, language: str, options: Options) -> SearchResult:
    words = entries.book(language).rules[rule]
    return SearchResult(rule, words.at(options), words.answer_is_ruling)


def _direct(rule: str, ideas: list[str], language: str, options: Options) -> SearchResult:
    if answer := direct_answers.closest(rule, ideas):
        return SearchResult(rule, answer.at(options, language), answer.ruling, is_direct=True)
    return of_rule(rule, language, options)._replace(is_direct=direct_answers.is_the_topic(rule, ideas))


def _nearest(ideas: list[str], rules: list[str], language: str) -> list[str]:
    close = [one for one in prepared().alike(ideas) if one.offer is not None and one.rule in rules[:2]]
    numbers = list(dict.fromkeys(one.offer for one in close if one.offer is not None))
    return [judging.offers()[number].questions[language] for number in numbers[:_MOST_NEAREST]]


def find(question: str, language: str, options: Options = USUAL_OPTIONS) -> Found:
    if len(question) > MAX_QUESTION:
        raise Malformed("That question is too long. Keep it under %(limit)s characters.", limit=MAX_QUESTION)
    index, ideas = prepared(), lexicon().ideas(question)
    ranked = index.rank(ideas)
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
        return Found([of_rule(topic.rule, language, options)] if topic.rule else [], [], topic)
    rules = [rule for rule in dict.fromkeys(first + ranked) if rule in entries.rules()]
    results = [_direct(rule, ideas, language, options) for rule in paced(rules)]
    if verdict:
        results[0] = SearchResult(
            verdict.rule, verdict.why, verdict.ruling, verdict.question, verdict.yes, verdict.script
        )
    unsure = not verdict and not quoted and terms.wants_yes_or_no(terms.read(question))
    # A yes-or-no question is answered by a verdict or not at all: its words alone don't tell who does what to whom.
    results = [
        one._replace(is_direct=at == 0 and (verdict is not None or (one.is_direct and not unsure)))
        for at, one in enumerate(results)
    ]
    return Found(results, _nearest(ideas, rules, language) if unsure else [], topic)


def search(question: str, language: str, options: Options = USUAL_OPTIONS) -> list[SearchResult]:
    """Best first; empty when the rules don't cover the question."""
    return find(question, language, options).results
