"""This module matches a question against the known questions, which are listed in `text/known-questions/`.

Each known question has phrasings in `ask`. A phrasing lists terms that must all be present, in any order:

    a|b    Either term will do.
    a+b    The terms must be adjacent, in this order.
    ?a     The term is optional.
    -a     The term must be absent.
    !a     The term inverts the question, as “lose” does for “keep”.
    !!a    The term inverts the question only if no term of its group without `!!` is present.
    NAME   Any term of that class in `reading/classes.toml` will do.
    / ...  The rest is a pattern, as in `reading/idioms.txt`, for when the order matters.

A term that the phrasing doesn't account for adds doubt to the match, or rules it out: see `reading/classes.toml`.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import msgspec

from companion.engine.cards import Value
from companion.rulebook.entries import TEXT
from companion.rulebook.verdicts import amounts, clauses
from companion.rulebook.verdicts.terms import Terms, matches_pattern
from companion.runtime.pacing import paced

TermGroup = dict[str, int]  # A group maps each alternative, padded with spaces, to its number of `!` marks.
_MOST_DOUBT = 2.5
_DOUBT_IN_A_SITUATION = 0.25
_SIDES = {"i": "own", "my": "own", "own": "own", "he": "enemy", "enemy": "enemy"}


class QuestionEntry(Value, frozen=True):
    """An entry describes one known question, as it is written in a TOML file.

    `en` and `pl` hold the question, and perhaps its opposite. `why` holds one explanation id, or one for yes and one
    for no. `may` lists further terms that the question may contain. `printed` says that the book gives the answer.

    The answer comes from playing `scene`, or from the engine's constant that `most` or `exactly` names. `holds` is the
    answer under the default options, and is used when the entry has none of those. An entry with `each` is repeated for
    every trait in that list, with the trait in place of `{trait}`.
    """

    ask: tuple[str, ...]
    why: tuple[str, ...]
    en: tuple[str, ...]
    pl: tuple[str, ...]
    may: str = ""
    scene: str = ""
    most: str = ""
    exactly: str = ""
    holds: bool = True
    printed: bool = False
    each: str = ""


class KnownQuestion(NamedTuple):
    rule: str
    entry: QuestionEntry
    trait: str


class QuestionMatch(NamedTuple):
    known: KnownQuestion
    inverted: bool
    weight: float = 0
    doubt: float = 0


class _Phrasing(NamedTuple):
    known: KnownQuestion
    needed: list[TermGroup]
    optional: list[TermGroup]
    barred: TermGroup
    allowed: frozenset[str]
    pattern: str


@cache
def all_questions() -> list[KnownQuestion]:
    found = []
    for path in paced(sorted((TEXT / "known-questions").glob("*.toml"))):
        for rule, listed in msgspec.toml.decode(path.read_bytes(), type=dict[str, list[QuestionEntry]]).items():
            found += [KnownQuestion(rule, entry, trait) for entry in listed for trait in entry.each.split() or [""]]
    return found


@cache
def _classes() -> dict[str, str]:
    return msgspec.toml.decode((TEXT / "reading" / "classes.toml").read_bytes(), type=dict[str, str])


def _group(alternatives: list[str]) -> TermGroup:
    found: TermGroup = {}
    for one in alternatives:
        name = one.lstrip("!")
        marks = len(one) - len(name)
        members = _group(_classes()[name].split()) if name.isupper() else {f" {name.replace('+', ' ')} ": 0}
        found |= {member: marks or own for member, own in members.items()}
    return found


@cache
def members(name: str) -> frozenset[str]:
    return frozenset(one.strip() for one in _group([name]))


def _parse_phrasing(known: KnownQuestion, ask: str) -> _Phrasing:
    text, _, pattern = ask.replace("{trait}", known.trait).partition(" / ")
    groups = text.split()
    optional = [_group(group[1:].split("|")) for group in groups if group[0] == "?"]
    may = _group(known.entry.may.split())
    return _Phrasing(
        known,
        needed=[_group(group.split("|")) for group in groups if group[0] not in "?-"],
        optional=optional + [{run: 0} for run in may if " " in run.strip()],
        barred=_group([group[1:] for group in groups if group[0] == "-"]),
        allowed=members("NEUTRAL") | {one.strip() for one in may},
        pattern=pattern,
    )


@cache
def phrasings() -> list[_Phrasing]:
    return [_parse_phrasing(known, ask) for known in paced(all_questions()) for ask in known.entry.ask]


def _inverts(marks: list[int]) -> bool:
    return 1 in marks or (bool(marks) and all(count == 2 for count in marks))


def _doubt(left: set[str], asking: Terms) -> float | None:
    """Return the doubt that the unmatched terms add, or None if one of them could well change the answer."""
    doubt = 0.0
    for term in left:
        mild = term[0] == "~" or term in members("MILD") or "/" in term
        if term not in asking and (mild or term in members("SITUATION")):
            doubt += _DOUBT_IN_A_SITUATION
        elif mild:
            doubt += 1
        else:
            return None
    return doubt


def _sides(terms: Terms) -> set[str]:
    return {_SIDES[term] for term in terms if term in _SIDES}


def _has_one_owner(asking: Terms, situation: Terms) -> bool:
    """Return whether the situation and the question are about the same player.

    A known question ignores owners, so it can't say what one player's card does to the other player.
    """
    described, asked = _sides(situation), _sides(asking)
    if asked and not described and matches_pattern(situation, "intercept|spellpower|lifesteal"):
        return False
    if not asked and described == {"enemy"} and not matches_pattern(asking, "it|minion|buff|KEYWORD"):
        asked = {"own"}  # Polish usually omits “I”.
    return (
        not (described and asked)
        or asked == described
        or (asked == {"own"} and matches_pattern(situation, "^ (he|enemy) . my"))
    )


def _fits_the_situation(phrasing: _Phrasing, terms: Terms, used: set[str], left: set[str]) -> bool:
    """Apply stricter checks when a situation comes first, because its extra words can match by accident."""
    asking, situation = clauses.split(terms)[0], clauses.before(terms)
    if not situation:
        return True
    row = f" {' '.join(asking)} "
    # The terms that decide what is asked, and whether it is inverted, must be in the asking clause.
    asks_it = all(
        any(one in row for one in group) for group in phrasing.needed if 1 in group.values() and 0 in group.values()
    )
    asks_it = asks_it and not used.isdisjoint(set(asking) - {"q", "can", "i", "it"})
    is_left_over = any(term not in members("HARMLESS" if term in asking else "BACKGROUND") for term in left)
    # A card's text overrides the rules, so a situation that cites one can't be answered from them.
    is_left_over = is_left_over or ("text" in situation and "text" not in used)
    # A second event may undo the first, so with “and” or “but” the phrasing must cover the whole situation.
    is_a_chain = bool({"and", "but"} & set(terms)) and not set(situation) <= used | members("NEUTRAL")
    return asks_it and not is_left_over and not is_a_chain and ("enemy" in used or _has_one_owner(asking, situation))


def _match(phrasing: _Phrasing, terms: Terms, row: str, asking: Terms) -> QuestionMatch | None:
    if not all(any(one in row for one in group) for group in phrasing.needed) or any(
        one in row for one in phrasing.barred
    ):
        return None
    present = [
        {one: marks for one, marks in group.items() if one in row} for group in phrasing.needed + phrasing.optional
    ]
    used = {term for group in present for one in group for term in one.split()}
    left = set(terms) - used - phrasing.allowed
    if phrasing.known.entry.most or phrasing.known.entry.exactly:
        left = {term for term in left if not amounts.is_about_amounts(term)}
    if not _fits_the_situation(phrasing, terms, used, left - {"not"}):
        return None
    negated = clauses.negated(terms) if "not" in left else False
    doubt = _doubt(left - {"not"}, asking)
    if negated is None or doubt is None or doubt > min(_MOST_DOUBT, len(phrasing.needed) - 0.25):
        return None
    # An unknown word may be a verb that inverts the question, as in “does it get rid of”.
    hangs_on_a_neutral_term = any(group and {one.strip() for one in group} <= members("NEUTRAL") for group in present)
    verbs = {one.split()[0] for group in phrasing.needed if any(group.values()) for one in group}
    leads_a_verb = any(word[0] == "~" and following in verbs for word, following in pairwise(asking))
    if leads_a_verb or (any(term[0] == "~" for term in asking) and (hangs_on_a_neutral_term or doubt >= 2)):
        return None
    beside_the_point = used.isdisjoint(set(asking) - members("NEUTRAL")) and not set(asking) <= phrasing.allowed | used
    if beside_the_point or (phrasing.pattern and not matches_pattern(terms, phrasing.pattern)):
        return None
    # In “above the limit”, the term that would invert the question only names a bound.
    if any(
        marks and matches_pattern(terms, f"more (than)? {one.strip()}")
        for group in present
        for one, marks in group.items()
    ):
        return None
    # In “I swapped once, can I again?”, the asking clause decides the inversion, and the situation doesn't.
    asked = f" {' '.join(asking)} "
    deciding = [[marks for one, marks in group.items() if one in asked] or list(group.values()) for group in present]
    inverted = (sum(_inverts(marks) for marks in deciding) + negated) % 2 == 1
    return QuestionMatch(phrasing.known, inverted, len(phrasing.needed) + bool(phrasing.pattern) - 2 * doubt, doubt)


def _matches(terms: Terms) -> Iterator[QuestionMatch]:
    row, asking = f" {' '.join(terms)} ", clauses.split(terms)[0]
    return filter(None, (_match(phrasing, terms, row, asking) for phrasing in paced(phrasings())))


def best_matches(terms: Terms) -> list[QuestionMatch]:
    """Return the known question that fits best, or several if their scores are nearly equal."""
    matches = list(_matches(terms))
    most = max((match.weight for match in matches), default=0)
    return [match for match in matches if match.weight > most - 0.5]
