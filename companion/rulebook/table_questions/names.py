"""The name finder recognises the minions, spells and players of a table, even by an inflected or partial name."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from companion.case_folding import fold, loose
from companion.rulebook.concepts import lexicon
from companion.stems import stem

Case = Literal["plain", "object", "instrument"]
_WORD = re.compile(r"\d+/\d+|[^\W_]+")
# Foreign and neuter names add these endings to the whole word, as in “Chamoisem” and “Jagnięciem”.
_ADDED = frozenset({"s", "a", "u", "em", "iem", "owi", "cia", "ciem"})
_SHORTEST_PART = 3
_SHORTEST_WITH_A_TYPO = 5


class TableName(NamedTuple):
    text: str
    of: str  # This is the minion's id, the seat or the spell's key that the name stands for.
    in_part: bool = True  # One word of the name is enough to match it.


class NameMatch(NamedTuple):
    length: int
    of: frozenset[str]
    case: Case
    is_certain: bool  # A match is uncertain for words like “3/2”, which a general question may also use.


def words(text: str) -> list[str]:
    """Split the text into lower-case words. Diacritics are kept, because they tell “Kozica” from “Kozicą”."""
    return _WORD.findall(re.sub("['’‘ʼ`´]", "", text.lower()))


def _is_a_form(said: str, word: str) -> bool:
    if said == word or not (said.isalpha() and word.isalpha()):
        return said == word
    softened = word.endswith("ka") and said == word[:-2] + "ce"
    return softened or stem(said) == stem(word) or (said.startswith(word) and said[len(word) :] in _ADDED)


def _is_a_typo(said: str, word: str) -> bool:
    """A word that the lexicon knows is never a typo, so “block” doesn't match a Black Sheep."""
    is_near = len(said) >= _SHORTEST_WITH_A_TYPO and said[0] == word[:1] and OSA.distance(said, word) < 2
    return is_near and said.isalpha() and lexicon().concept(said).startswith("~")


def _case(said: Sequence[str], name: Sequence[str]) -> Case:
    changed = [(one, word) for one, word in zip(said, name, strict=True) if fold(one) != word or one.endswith("ą")]
    if any(fold(one).endswith("e") for one, _ in changed):
        return "object"
    if any(one.endswith(("ą", "em", "ym", "im")) for one, _ in changed):
        return "instrument"
    return "object" if changed else "plain"


class NameFinder:
    def __init__(self, names: Iterable[TableName]) -> None:
        self._runs: list[tuple[list[str], str, bool]] = []
        for name in names:
            parts = [loose(word) for word in words(name.text)]
            self._runs += [(parts, name.of, True)] * bool(parts)
            if name.in_part and len(parts) > 1:
                self._runs += [([part], name.of, False) for part in parts if len(part) >= _SHORTEST_PART]

    def at(self, said: Sequence[str]) -> NameMatch | None:
        """Return the longest name that these words begin with. Typos are tried only if nothing matches as typed."""
        return self._at(said, _is_a_form) or self._at(said, lambda *pair: _is_a_form(*pair) or _is_a_typo(*pair))

    def _at(self, said: Sequence[str], fits: Callable[[str, str], bool]) -> NameMatch | None:
        found = [
            (parts, of, is_whole)
            for parts, of, is_whole in self._runs
            if len(parts) <= len(said) and all(fits(loose(one), part) for one, part in zip(said, parts, strict=False))
        ]
        if not found:
            return None
        best = max((len(parts), is_whole) for parts, _, is_whole in found)
        found = [one for one in found if (len(one[0]), one[2]) == best]
        cases = {_case(said[: best[0]], parts) for parts, *_ in found}
        case = cases.pop() if len(cases) == 1 else "plain"
        is_certain = "/" not in said[0] and (best[1] or lexicon().concept(loose(said[0])).startswith("~"))
        return NameMatch(best[0], frozenset(of for _, of, _ in found), case, is_certain)
