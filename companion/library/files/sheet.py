"""Every kind of card file is first converted to these sheets, rows and columns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.library.files.faults import Fault
from companion.library.files.headings import IRRELEVANT, LOOSEST


class Row(NamedTuple):
    number: int
    cells: list[str]


class Uncalculated(str):
    """This cell is a formula that has no stored result."""


class Absent(str):
    """This cell stands for a key that a JSON object lacks. Unlike an empty cell, it doesn't clear the card's value."""


@dataclass
class Sheet:
    """A sheet keeps only the rows that aren't empty."""

    name: str = ""
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)  # These rows couldn't be split into cells.
    separator: str = ""
    hidden: bool = False
    too_wide: bool = False  # The sheet has content beyond the last column that is read.


@dataclass(eq=False)
class Column:
    key: str  # The key is the same in every sheet that has this heading.
    label: str
    cells: dict[int, str]  # This is a sample of the non-empty cells, by row index.
    headed: str = ""  # The heading alone suggests this meaning.
    looseness: int = LOOSEST
    meaning: str = ""
    guessed: bool = False

    @property
    def sample(self) -> str:
        return next(iter(self.cells.values()), "")[:60]

    @property
    def is_free(self) -> bool:
        """Tell whether the column's meaning may still be guessed from its cells."""
        return bool(self.cells) and not self.meaning and self.label != "#" and not IRRELEVANT.search(self.key)

    def some(self, most: int) -> dict[int, str]:
        return dict(list(self.cells.items())[:: len(self.cells) // most + 1])

    def share(self, fits: Callable[[str], bool], most: int = 1000) -> float:
        cells = self.some(most).values()
        return sum(map(fits, cells)) / (len(cells) or 1)


class ColumnQuestion(NamedTuple):
    """The player is asked to choose among columns that fit one meaning equally well."""

    meaning: str
    columns: list[Column]
