"""Trying every reading: a reader calls `choose` where the words leave something open, and runs once for each way."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

_Option = TypeVar("_Option")
_Result = TypeVar("_Result")
_MOST_READINGS = 24


class Unclear(Exception):
    """The words may mean something that we can't follow, so no reading of them is safe."""


class Implausible(Exception):
    """These choices give a reading that nobody would mean. The other readings stand."""


def require(condition: object) -> None:
    if not condition:
        raise Unclear


class Choices:
    def __init__(self, taken: list[int]) -> None:
        self._taken, self._made = taken, 0
        self.untried: list[list[int]] = []

    def choose(self, options: Sequence[_Option]) -> _Option:
        if not options:
            raise Implausible
        if self._made == len(self._taken):
            self.untried += [[*self._taken, other] for other in range(1, len(options))]
            self._taken.append(0)
        self._made += 1
        return options[self._taken[self._made - 1]]


def try_all(reader: Callable[[Choices], _Result]) -> list[_Result]:
    """Raises `Unclear` if any one reading is, or if there are too many."""
    found: list[_Result] = []
    waiting: list[list[int]] = [[]]
    for _ in range(_MOST_READINGS):
        choices = Choices(waiting.pop(0))
        with suppress(Implausible):
            found.append(reader(choices))
        waiting += choices.untried
        if not waiting:
            return found
    raise Unclear
