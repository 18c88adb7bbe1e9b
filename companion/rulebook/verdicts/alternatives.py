"""This module runs a parser once for each way of reading an ambiguous question.

The parser calls `Choices.choose` wherever the words leave something open, and `try_all` reruns it for every option.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

_Option = TypeVar("_Option")
_Result = TypeVar("_Result")
_MOST_READINGS = 24


class Unclear(Exception):
    """The parser can't follow the words, so the question must not be judged as a move."""


class Implausible(Exception):
    """The current choices give a reading that nobody would mean. Only this reading is dropped."""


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
    """Return every plausible reading. Raise `Unclear` if any reading is unclear, or if there are too many."""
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
