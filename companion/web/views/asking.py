"""Everything that a question finds, for this browser and its table."""

from typing import NamedTuple

from companion.engine.state import Options
from companion.pacing import pause
from companion.rulebook import house_rules, named_cards, search
from companion.rulebook.how_to import Topic
from companion.storage.records import KnownCard
from companion.web.plumbing import language, visitor
from companion.web.plumbing.site import site
from companion.web.views.viewer import Viewer


class Reply(NamedTuple):
    results: list[search.Result]
    nearest: list[str]
    topic: Topic | None
    cards: list[KnownCard]
    house_rules: list[str]
    lists_house_rules: bool = False


def options_of(viewer: Viewer | None) -> Options:
    return viewer.table.state.options if viewer else search.USUAL_OPTIONS


def _named(question: str, viewer: Viewer | None) -> list[named_cards.Named]:
    """A table's cards are for those who sit at it. Anyone else asks about their own library, if they may see one."""
    if viewer and viewer.own:
        return named_cards.in_question(site().hall.db.within(viewer.table.record.group), question)
    return named_cards.in_question(site().db, question) if visitor.has_pass() else []


def _about_cards(question: str, named: list[named_cards.Named], options: Options) -> search.Found:
    """A verdict only where the cards' keywords settle it; otherwise the rules that the cards use."""
    cards, words = [one.known.card for one in named], language.current()
    found = search.find(named_cards.in_general_terms(question, named)[: search.MAX_QUESTION], words, options)
    judged = [one for one in found.results if one.verdict is not None and all(map(named_cards.is_plain, cards))]
    used = dict.fromkeys(rule for card in cards for rule in named_cards.rules_used(card))
    others = [search.of_rule(rule, words) for rule in used if all(rule != one.rule for one in judged)]
    return search.Found(judged + others, [])


def ask(question: str, viewer: Viewer | None) -> Reply:
    options, agreed = options_of(viewer), viewer.table.record.house_rules if viewer else ()
    if not question:
        return Reply([], [], None, [], list(agreed))
    found = search.find(question, language.current(), options)
    if house_rules.are_asked_for(question):
        results = [search.of_rule("agreements", language.current())]
        return Reply(results, [], None, [], list(agreed), lists_house_rules=True)
    named = _named(question, viewer)
    meant = [one for one in named if not one.is_a_game_term or not found.results]
    if meant:
        found = _about_cards(question, meant, options)
    elif found.results and found.results[0].verdict is not None:
        named = []
    pause()
    rule = found.results[0].rule if found.results else None
    bearing = house_rules.bearing_on(question, rule, agreed)
    return Reply(*found, [one.known for one in meant or named], bearing)
