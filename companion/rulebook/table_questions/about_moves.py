"""This module lists every move on the table that a question could be asking about. Each such move is a reading.

An unknown word, or a description that the table contradicts, leaves no reading. A name, a pronoun or a word order that
fits several moves leaves several readings, and a verdict is given only if they all agree.
"""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from companion.engine.state import HEROES, OTHER, SEATS, Seat, State
from companion.rulebook.entries import LANGUAGES
from companion.rulebook.table_questions import mentions, names
from companion.rulebook.table_questions.mentions import TRAITS, UNKNOWN, TableMention, Term, has, side_of

ANYONE = "anyone"
HERO = "hero"
_OPENERS = frozenset({"can", "will", "must"})
_OUTCOMES = frozenset({"die", "survive"})
_VERBS = _OUTCOMES | {"attack", "kill", "cast", "ignore", "guard"}
_PASSIVE = {"attacked": "attack", "killed": "kill", "targeted": "cast"}
_BARE = ({"can", "i", "attack"}, {"can", "i", "heroattack"})
_SITUATION_TERMS = TRAITS | {"be", "have", "and", "if", "with", "now", "attacked"}


class AskedMove(NamedTuple):
    """`asks` is "attack", "kill", "die", "survive", "must", "ignore", or "has"."""

    asks: str
    seat: Seat
    actor: str  # The actor is a minion's id, a spell's key, HERO, or ANYONE of that seat.
    target: str = ""
    about: str = ""  # This is the minion that would die or survive, or the trait that is asked about.


class TableQuestion(NamedTuple):
    minions: frozenset[str]  # These are the minions that the question certainly names.
    readings: tuple[AskedMove, ...] = ()
    when: str = ""  # This is "now" or "later" if the question says so.
    asks_permission: bool = False  # The question says “can it”, and not “would it”.
    is_open: bool = False  # An open question, such as “why can't it”, names a move but can't be answered by yes or no.


def _mentions(row: list[Term]) -> list[TableMention]:
    return [term for term in row if isinstance(term, TableMention)]


def _minions(row: list[Term]) -> list[TableMention]:
    return [one for one in _mentions(row) if one.kind == "minion"]


def _narrow_by_traits(row: list[Term], state: State) -> bool:
    """Narrow each mention to the minions that fit its description. Return False if a description fits none."""
    for at, term in enumerate(row):
        if isinstance(term, str) and (term in TRAITS or term == "attacked"):
            before, after = _minions(row[:at])[-1:], _minions(row[at:])[:1]
            leads = at == 0 or row[at - 1] not in ("be", "have", "with") or not before
            described = after if leads and row[at + 1 : at + 2] == list(after) and after else before or after
            if not described:
                return False
            described[0].ids = frozenset(one for one in described[0].ids if has(state.body(one), term))
            if not described[0].ids:
                return False
    return True


def _split(row: list[Term]) -> tuple[list[Term], list[Term]]:
    """Return the clause that asks, and the remaining terms, which describe the situation."""
    start = next((at for at, term in enumerate(row) if term in _OPENERS), 0)
    end = next((at for at in range(start + 1, len(row)) if row[at] == "if"), len(row))
    return row[start:end], [*row[:start], "if", *row[end:]]


def _outcome_moves(row: list[Term], state: State) -> Iterator[AskedMove]:
    """Read “If X attacks Y, does it die?”. Unless the words say who attacks, the active player does."""
    verbs = [term for term in row if term in _VERBS]
    outcomes, pair = [verb for verb in verbs if verb in _OUTCOMES], _minions(row)
    sets = list(dict.fromkeys(one.ids for one in pair))
    unused_terms = {"heroattack", "aside", "must", "killed", "targeted"}.intersection(row) or set(verbs) - _OUTCOMES - {
        "attack"
    }
    if (
        len(outcomes) != 1
        or len(sets) != 2
        or unused_terms
        or any(one.kind in ("spell", "hero") for one in _mentions(row))
    ):
        return
    at = row.index(outcomes[0])
    who = None
    for subject in _minions(row[:at][-1:]):
        # In “if it attacks the Elk dies”, the Elk may belong to either verb.
        is_repeated = any(one.ids == subject.ids for one in _minions(row[: at - 1]))
        who = subject.ids if at == 1 or row[at - 2] in _OPENERS or is_repeated else None
    striker = row[row.index("attack") - 1] if "attack" in row[1:] else None
    for one, other in [*product(*sets), *product(*sets[::-1])]:
        seat = side_of(state, one)
        strikes = one in striker.ids if isinstance(striker, TableMention) and striker in pair else seat == state.active
        if seat and strikes and seat != side_of(state, other):
            whose = (piece for piece in (one, other) if who is None or piece in who)
            yield from (AskedMove(str(outcomes[0]), seat, one, other, piece) for piece in whose)


def _trait_questions(ask: list[Term], situation: list[Term], state: State) -> Iterator[AskedMove]:
    """Read a question such as “Does it still have Intercept?”."""
    traits = [term for term in ask if isinstance(term, str) and term not in ("will", "be", "have", "now")]
    subjects = _mentions(ask) or _minions(situation)
    if (
        ask[0] in ("will", "be")
        and len(traits) == len(subjects) == 1
        and traits[0] in TRAITS - {"fresh", "damaged", "again"}
    ):
        for minion in state.minions():
            if any(minion.id in one.ids for one in (_minions(situation) if subjects[0].kind == "it" else subjects)):
                yield AskedMove("has", minion.side, minion.id, about=traits[0])


def _verb(ask: list[Term]) -> tuple[str, list[Term]] | None:
    """Return the verb that is asked about, and the clause without the minions that the move would bypass."""
    if "must" in ask and "aside" in ask:
        # “Before I go face” adds nothing to “must I attack it first?”
        end = ask.index("aside")
        if all(getattr(term, "kind", term) in ("i", "can", "attack", "hero") for term in ask[end + 1 :]):
            ask = ask[:end]
    verbs = [term for term in ask if isinstance(term, str) and term in _VERBS]
    if "ignore" in verbs and len(verbs) > 1:
        verbs.remove("ignore")
        ask = ["aside" if term == "ignore" else term for term in ask]
    for at in reversed([at for at, term in enumerate(ask) if term == "aside"]):
        passed = next((term for term in ask[at + 1 :] if term not in TRAITS), None)
        if not isinstance(passed, TableMention) or passed.kind == "spell":
            return None
        ask = [term for term in ask if term is not passed]
    if not verbs and "heroattack" in ask:
        verbs = ["attack"]
    if verbs in (["attack", "kill"], ["cast", "kill"]):
        verbs = ["kill"]
    if len(verbs) != 1 or ("and" in ask and "aside" not in ask and verbs != ["kill"]):
        return None
    if "must" in ask:
        return ("must", ask) if verbs[0] in ("attack", "kill") and "can" not in ask else None
    return verbs[0], ask


def _roles(ask: list[Term], language: str, passive: bool) -> list[tuple[TableMention, str]]:
    """Give each mention a role: "actor", "target", "player" (who makes the move), or "either" (actor or target)."""
    verb = next((at for at, term in enumerate(ask) if term in _VERBS or term == "heroattack"), 0)
    roles: dict[TableMention, str] = {}
    for at, one in enumerate(ask):
        if isinstance(one, TableMention):
            lead = next((term for term in reversed(ask[:at]) if term not in TRAITS), None)
            if one.kind == "spell" or one.case == "instrument" or lead == "by" or (lead, language) == ("with", "en"):
                roles[one] = "actor"
            elif one.case == "object" or (passive and at < verb):
                roles[one] = "target"
            elif one.kind in ("i", "one") or (one.is_person and at < verb):
                roles[one] = "player"
    for at, one in enumerate(ask):
        if isinstance(one, TableMention) and one not in roles:
            taken = set(roles.values())
            if language == "pl" and "player" in taken and one.kind == "minion":
                roles[one] = "either"
            elif at < verb:
                roles[one] = "target" if "actor" in taken and language == "pl" else "actor"
            else:
                roles[one] = "actor" if "target" in taken and language == "pl" else "target"
    return list(roles.items())


def _moves(ask: list[Term], situation: list[Term], state: State, language: str, passive: bool) -> Iterator[AskedMove]:
    if (found := _verb(ask)) is None:
        return
    described = frozenset[str]().union(*(one.ids for one in _minions(situation)))
    passed = frozenset[str]().union(*(one.ids for one in _minions(ask) if one not in found[1]))
    asks, ask = found
    roles = _roles(ask, language, passive)
    if not passive and "heroattack" not in ask and all(role == "target" for _, role in roles):
        subjects = _mentions(situation)
        last = subjects[-1] if subjects and situation[situation.index(subjects[-1]) + 1] == "if" else None
        if last and len(subjects) == 1:
            roles.append((last, "player" if last.is_person else "actor"))
        else:
            roles.append((TableMention("it", described), "actor"))
    options: list[list[tuple[str, str]]] = []
    for one, role in roles:
        parts = ("actor", "target") if role == "either" else (role,)
        options.append(list(product(parts, sorted(described | passed if one.kind == "it" else one.ids))))
        if one.kind == "he" and role == "player":
            options[-1] += [("actor", piece) for piece in sorted(described)]
    for chosen in product(*options) if len(options) <= 3 else ():
        by_role = dict(chosen)
        if len(by_role) == len(chosen):
            for reading in _move(asks, by_role, "heroattack" in ask, state):
                # “I have a Kestrel, can I attack?” is about the Kestrel.
                meant = [
                    one for one in sorted(described) if reading.actor == ANYONE and side_of(state, one) == reading.seat
                ]
                yield from [reading._replace(actor=one) for one in meant] or [reading]


def _move(asks: str, by_role: dict[str, str], by_hero: bool, state: State) -> Iterator[AskedMove]:
    actor, target = by_role.get("actor", ""), by_role.get("target", "")
    if asks == "guard":
        guard, guarded = state.minion(actor), state.body(target)
        if guard and not by_hero and (not guarded or (guarded.side == guard.side and not guarded.keywords)):
            yield AskedMove("must", OTHER[guard.side], ANYONE, actor)
        return
    is_a_spell = bool(actor) and state.body(actor) is None
    if (asks == "cast" and not (is_a_spell or by_hero)) or (by_hero and actor and actor not in HEROES):
        return
    lacks_a_target = (asks in ("must", "ignore") and not state.minion(target)) or (asks == "kill" and not target)
    if lacks_a_target or (actor and actor == target):
        return
    for seat in SEATS:
        if by_role.get("player", seat) == seat and side_of(state, actor) in (seat, None):
            if is_a_spell and "player" not in by_role and seat != state.active:
                continue
            means = HERO if by_hero or actor in HEROES else actor or ANYONE
            yield AskedMove("attack" if asks == "cast" else asks, seat, means, target)


def _readings(row: list[Term], state: State, language: str) -> list[AskedMove]:
    row = [term for term in row if term not in ("later", "first", "not")]
    if _OUTCOMES.intersection(row):
        return list(_outcome_moves(row, state)) if _narrow_by_traits(row, state) else []
    ask, situation = _split(row)
    passive = any(one == "be" and other in (*_PASSIVE, *_VERBS) for one, other in pairwise(ask))
    if passive:
        ask = [_PASSIVE.get(term, term) if isinstance(term, str) else term for term in ask]
    ask = [("by" if passive else "aside") if term == "through" else term for term in ask]
    if not ask or any(term not in _SITUATION_TERMS for term in situation if isinstance(term, str)):
        return []
    if any(one.kind == "spell" for one in _mentions(situation)):
        return []
    if not _VERBS.intersection(ask) and "heroattack" not in ask:
        return list(_trait_questions(ask, situation, state)) if _narrow_by_traits(situation, state) else []
    if {"have", *_PASSIVE}.intersection(ask) or not _narrow_by_traits([*situation, "if", *ask], state):
        return []
    found = list(_moves(ask, situation, state, language, passive))
    # When a name fits minions on both sides, we assume that the enemy's is the target.
    hostile = [one for one in found if side_of(state, one.target) != one.seat]
    return hostile or found


def _with_its_verb(row: list[Term]) -> list[Term]:
    """Add the verb “attack” where it is implied, as in “Mogę w twarz?” and “Kozica może jeszcze raz?”."""
    said = [getattr(term, "kind", term) for term in row if term not in ("will", "now")]
    if said == ["can", "i", "hero"]:
        at = row.index(_mentions(row)[-1])
        return [*row[:at], "attack", *row[at:]]
    return [*row, "attack"] if said in (["minion", "can", "again"], ["can", "minion", "again"]) else row


def read(question: str, known: names.NameFinder, state: State, asker: Seat) -> TableQuestion | None:
    """Read the question in the language that knows most of its words. Return None if it isn't about this table."""
    said = names.words(question)
    rows = {language: mentions.read(said, language, known, state, asker) for language in LANGUAGES}
    language = min(rows, key=lambda one: rows[one].count(UNKNOWN))
    row = _with_its_verb(rows[language])
    named = [one for one in _mentions(row) if one.named and one.kind != "spell"]
    minions = frozenset[str]().union(*(one.ids for one in named if one.named == "surely" and one.kind == "minion"))
    kinds = {one.kind for one in _mentions(row)}
    # A question with no name in it is about this game only if it is like “can I go face?” or “can I attack?”.
    is_personal = "i" in kinds and not kinds & {"minion", "spell", "it"} and ("now" in row or "hero" in kinds)
    is_personal = is_personal and ("now" in row or bool(state.sides[asker].minions))
    is_bare = "i" in kinds and {getattr(term, "kind", term) for term in row} - {"will"} in _BARE
    is_personal = is_personal or is_bare
    is_about_this_table = named or (is_personal and state.phase == "playing")
    readings = _readings(row, state, language) if is_about_this_table and UNKNOWN not in row else []
    if not readings:
        return TableQuestion(minions) if minions else None
    when = "later" if "later" in row else "now" if "now" in row else ""
    is_open = "not" in row or ("can" not in row and readings[0].asks == "attack")
    return TableQuestion(minions, tuple(dict.fromkeys(readings)), when, "can" in row, is_open)
