"""This view gathers what a question finds in the rulebook, the card library, the house rules and the position."""

from typing import NamedTuple

from companion.engine.state import Options
from companion.rulebook import entries, house_rules, named_cards, search
from companion.rulebook.app_help import HelpTopic
from companion.rulebook.table_questions import about_sides
from companion.runtime.pacing import pause
from companion.storage.records import KnownCard
from companion.web.common import group_access, language
from companion.web.common.language import _
from companion.web.common.site import site
from companion.web.views.rules import move_answer, side_answer
from companion.web.views.viewer import Viewer
from companion.web.words import question_words


class Reply(NamedTuple):
    results: list[search.SearchResult]
    nearest: list[str]
    topic: HelpTopic | None
    cards: list[KnownCard]
    house_rules: list[str]
    lists_house_rules: bool = False
    live: move_answer.TableAnswer | None = None

    @property
    def basis(self) -> str | None:
        """Say what the first answer is based on, where the player might assume something else."""
        if self.live:
            return _("On the table now, by the book") if self.house_rules else _("On the table now")
        has_a_verdict = bool(self.results) and self.results[0].verdict is not None
        if has_a_verdict and self.cards:
            return _("By the book, for the card as printed")
        return _("By the book") if has_a_verdict and self.house_rules else None


def options_of(viewer: Viewer | None) -> Options:
    return viewer.table.state.options if viewer else search.USUAL_OPTIONS


def _named(question: str, viewer: Viewer | None) -> list[named_cards.NamedCard]:
    """Seated players search the table's library. Anyone else searches their own, if they may see one."""
    if viewer and viewer.own:
        return named_cards.in_question(site().registry.db.within(viewer.table.record.group), question)
    return named_cards.in_question(site().db, question) if group_access.has_access() else []


def _about_cards(question: str, named: list[named_cards.NamedCard], options: Options) -> search.SearchFindings:
    """Give a verdict only if the cards' keywords settle the question, and list the rules that the cards use."""
    cards, words = [one.known.card for one in named], language.current()
    found = search.find(named_cards.in_general_terms(question, named)[: search.MAX_QUESTION], words, options)
    judged = [one for one in found.results if one.verdict is not None and all(map(named_cards.is_plain, cards))]
    used = dict.fromkeys(rule for card in cards for rule in named_cards.rules_used(card))
    others = [search.rule_summary(rule, words, options) for rule in used if all(rule != one.rule for one in judged)]
    return search.SearchFindings(judged + others, [])


def _from_the_position(live: move_answer.TableAnswer) -> Reply:
    is_ruling = entries.book(language.current()).rules[live.rule].answer_is_ruling
    result = search.SearchResult(
        live.rule, " ".join(live.lines), is_ruling, live.question, live.verdict, is_direct=True
    )
    return Reply([result], [], None, [], [], live=live)


def _about_the_table(
    question: str, viewer: Viewer, named: list[named_cards.NamedCard], rule: str | None
) -> Reply | None:
    """A minion that stands on the table is never judged by its printed card, even if the question can't be read."""
    state, words = viewer.table.state, language.current()
    spells = {one.known.card.key: one.known.card for one in named if one.known.card.kind == "spell"}
    if state.phase == "playing" and (of_a_side := about_sides.read(question, viewer.seat or state.active)):
        return _from_the_position(live) if (live := side_answer.answer(of_a_side, viewer)) else None
    if (asked := move_answer.question_in(question, viewer, spells)) is None:
        return None
    if live := move_answer.answer(asked, viewer, spells):
        return _from_the_position(live)
    minions = [minion for minion in state.minions() if minion.id in asked.minions]
    if not minions:
        return None
    lines = list(dict.fromkeys(question_words.minion_details(minion, viewer.names) for minion in minions))
    in_force = [one for minion in minions for one in named_cards.rules_in_force(minion)]
    used = sorted(dict.fromkeys(in_force), key=lambda one: one != rule)
    live = move_answer.TableAnswer(None, None, used[0], lines, minions[0].side, minions[0].id)
    results = [search.rule_summary(one, words, state.options) for one in used]
    return Reply(results, [], None, [one.known for one in named], [], live=live)


def _in_general(
    question: str, found: search.SearchFindings, named: list[named_cards.NamedCard], options: Options
) -> Reply:
    meant = [one for one in named if not one.is_a_game_term or not found.results]
    if meant:
        found = _about_cards(question, meant, options)
    elif found.results and found.results[0].verdict is not None:
        named = []
    return Reply(*found, [one.known for one in meant or named], [])


def ask(question: str, viewer: Viewer | None) -> Reply:
    """Every reply carries all the house rules, since no search can tell which of them matters."""
    options, agreed = options_of(viewer), viewer.table.record.house_rules if viewer else ()
    if not question:
        return Reply([], [], None, [], list(agreed))
    found = search.find(question, language.current(), options)
    rule = found.results[0].rule if found.results else None
    if house_rules.are_asked_for(question):
        results = [search.rule_summary("agreements", language.current(), options)]
        return Reply(results, [], None, [], house_rules.likeliest_first(question, rule, agreed), lists_house_rules=True)
    named = _named(question, viewer)
    live = _about_the_table(question, viewer, named, rule) if viewer else None
    reply = live or _in_general(question, found, named, options)
    pause()
    rule = reply.results[0].rule if reply.results else None
    return reply._replace(house_rules=house_rules.likeliest_first(question, rule, agreed))
