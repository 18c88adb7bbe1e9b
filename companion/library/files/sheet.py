"""The shape that every kind of card file is first brought to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from companion.library.files.faults import Fault


class Row(NamedTuple):
    number: int
    cells: list[str]


class Uncalculated(str):
    """A formula that has no stored result."""


@dataclass
class Sheet:
    """Only the rows that hold something."""

    name: str = ""
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)  # of rows that couldn't be split into cells
    separator: str = ""
    hidden: bool = False
