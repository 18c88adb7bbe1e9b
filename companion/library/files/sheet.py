"""The shape that every kind of card file is first brought to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.library.files.faults import Fault
from companion.library.files.headings import IRRELEVANT, LOOSEST


class Row(NamedTuple):
    number: int
    cells: list[str]


class Uncalculated(str):
    """A formula that has no stored result."""


class Absent(str):
    """The cell of a key that a JSON object lacks. Unlike an empty one, it clears nothing."""


@dataclass
class Sheet:
    """Only the rows that hold something."""

    name: str = ""
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)  # of rows that couldn't be split into cells
    separator: str = ""
    hidden: bool = False
    too_wide: bool = False  # something stands beyond the columns that are read


@dataclass(eq=False)
class Column:
    key: str  # the same in every sheet that has this heading
    label: str
    cells: dict[int, str]  # a sample of those that hold something, by their row's place
    headed: str = ""  # the meaning that its heading suggests
    looseness: int = LOOSEST
    meaning: str = ""
    guessed: bool = False

    @property
    def sample(self) -> str:
        return next(iter(self.cells.values()), "")[:60]

    @property
    def is_free(self) -> bool:
        """Whether its cells may yet give it a meaning."""
        return bool(self.cells) and not self.meaning and self.label != "#" and not IRRELEVANT.search(self.key)

    def some(self, most: int) -> dict[int, str]:
        return dict(list(self.cells.items())[:: len(self.cells) // most + 1])

    def share(self, fits: Callable[[str], bool], most: int = 1000) -> float:
        cells = self.some(most).values()
        return sum(map(fits, cells)) / (len(cells) or 1)


class ColumnQuestion(NamedTuple):
    """Columns that fit one meaning equally well."""

    meaning: str
    columns: list[Column]
