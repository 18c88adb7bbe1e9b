"""This module turns a question into a list of terms.

A word for a minion, hero, spell or player becomes a mention, which holds the ids of everything that it could mean.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import msgspec

from companion.case_folding import fold
from companion.engine.cards import KEYWORDS
from companion.engine.state import HEROES, OTHER, SEATS, Body, Minion, Seat, State
from companion.rulebook.entries import TEXT
from companion.rulebook.table_questions.names import Case, NameFinder
from companion.runtime.pacing import paced

UNKNOWN = "?"
# Each term for an unnamed spell maps to the kinds of spell on the “May I?” sheet that it may mean.
SPELLS = {"spell": ("damage", "heal", "buff", "destroy"), "damagespell": ("damage",), "healspell": ("heal",)}
TRAITS = frozenset({*KEYWORDS, "silenced", "damaged", "fresh", "again"})
_LONGEST_PHRASE = 3
_PERSONS = frozenset({"i", "one", "me", "he", "opponent", "player"})


@dataclass(eq=False)
class TableMention:
    """`kind` is "minion", "hero", "spell", "it", or a word for a person, whose `ids` are seats."""

    kind: str
    ids: frozenset[str]
    case: Case = "plain"
    named: str = ""  # This is "surely" or "perhaps" when the question uses a name.

    @property
    def is_person(self) -> bool:
        return self.kind in _PERSONS


Term = str | TableMention


@cache
def vocabulary(language: str, file: str) -> dict[str, list[tuple[list[str], str]]]:
    """Return each phrase with its terms, grouped by first letter, with the longest phrases first."""
    tables = msgspec.toml.decode((TEXT / file).read_bytes(), type=dict[str, dict[str, str]])
    listed = [*tables[language].items(), *tables["both"].items()]
    phrases = [(form.split("_"), term) for term, forms in listed for form in forms.split()]
    found: dict[str, list[tuple[list[str], str]]] = {}
    for parts, term in sorted(phrases, key=lambda one: -len(one[0])):
        found.setdefault(parts[0][0], []).append((parts, term))
    return found


def phrase(said: list[str], language: str, file: str = "table-words.toml") -> tuple[int, str]:
    plain = [fold(word) for word in said[:_LONGEST_PHRASE]]
    if language == "pl" and said[0] == "ją":
        return 1, "it"
    for parts, term in vocabulary(language, file).get(plain[0][:1], ()):
        if len(parts) <= len(plain) and all(
            word.startswith(part[:-1]) if part.endswith("*") else word == part
            for part, word in zip(parts, plain, strict=False)
        ):
            return len(parts), term
    return 0, UNKNOWN


def has(body: Body | None, trait: str) -> bool:
    if not isinstance(body, Minion):
        return body is not None and trait in body.keywords
    states = {"silenced": body.silenced, "damaged": body.damage, "fresh": body.just_arrived}
    return bool(states.get(trait, body.attacks_made if trait in ("attacked", "again") else trait in body.keywords))


def side_of(state: State, piece: str) -> Seat | None:
    return body.side if (body := state.body(piece)) else None


def _terms(said: list[str], language: str, names: NameFinder, state: State, asker: Seat) -> Iterator[Term]:
    mine, theirs = [asker], [OTHER[asker]]
    meanings: dict[str, list[str] | list[Seat]] = {
        "i": mine, "me": mine, "he": theirs, "opponent": theirs, "one": list(SEATS), "hero": list(SEATS), "it": [],
        "minion": [minion.id for minion in state.minions()],
    }  # fmt: skip
    taken = 0
    for at, word in paced(enumerate(said)):
        if at < taken:
            continue
        length, terms = phrase(said[at:], language)
        match = names.at(said[at:])
        if match and match.length > length:
            kinds = {"player" if one in HEROES else "minion" if state.minion(one) else "spell" for one in match.of}
            case = match.case if language == "pl" or kinds == {"player"} else "plain"
            named = "surely" if match.is_certain else "perhaps"
            yield TableMention(kinds.pop(), match.of, case, named) if len(kinds) == 1 else UNKNOWN
            taken = at + match.length
            continue
        taken = at + length
        for term in terms.split():
            if term in SPELLS:
                yield TableMention("spell", frozenset({term}))
            elif term in meanings:
                is_a_tool = language == "pl" and word.endswith(("em", "ym", "nim", "nią"))
                is_aimed_at = term == "me" or word in ("go", "niego", "ją", "bohatera", "przeciwnika")
                case = "instrument" if is_a_tool else "object" if is_aimed_at else "plain"
                yield TableMention(term, frozenset(meanings[term]), case)
            elif term != "filler":
                yield term


def _apply_owners(row: list[Term], language: str, state: State, asker: Seat) -> list[Term]:
    """Merge owners such as “my”, “Ola's” and “przeciwnika” into the mentions that they narrow."""

    def within(mention: Term | None, seats: frozenset[str]) -> frozenset[str]:
        is_a_piece = isinstance(mention, TableMention) and mention.kind in ("minion", "hero")
        ids = mention.ids if isinstance(mention, TableMention) and is_a_piece else ()
        return frozenset(one for one in ids if side_of(state, one) in seats)

    sides = {"my": [asker], "his": [OTHER[asker]]}
    kept: list[Term] = []
    for at, term in enumerate(row):
        following = next((one for one in row[at + 1 :] if one not in TRAITS), None)
        owner, owned = frozenset[str](), None
        if isinstance(term, str) and term in sides:
            if following == "heroattack" or getattr(following, "kind", "") in ("opponent", "spell"):
                continue
            owner, owned = frozenset(sides[term]), following
        elif isinstance(term, TableMention) and term.kind in ("player", "opponent"):
            if language == "en" and (term.kind == "opponent" or term.case != "plain"):
                owner, owned = term.ids, following
            elif language == "pl" and term.case == "object" and kept:
                owner, owned = term.ids, kept[-1]
        if isinstance(owned, TableMention) and (ids := within(owned, owner)):
            owned.ids = ids
        else:
            kept.append(UNKNOWN if term in sides else term)
    return kept


def read(said: list[str], language: str, names: NameFinder, state: State, asker: Seat) -> list[Term]:
    return _apply_owners(list(_terms(said, language, names, state, asker)), language, state, asker)
