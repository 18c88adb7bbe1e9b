"""The rulebook's entries, read from `text/`."""

from functools import cache
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from companion.engine.cards import Value
from companion.engine.state import Option, Options

TEXT = Path(__file__).with_name("text")
LANGUAGES = ("en", "pl")
Prose = Annotated[str, Meta(min_length=1)]


def is_switched(options: Options, option: Option) -> bool:
    return bool(getattr(options, option) != getattr(Options(), option))


class Rule(Value, frozen=True):
    """What holds in every language. `section` is in the printed book, which is Polish."""

    related: tuple[str, ...]
    section: str = ""


class Wording(Value, frozen=True):
    """`example` marks each result that the engine must agree with as `[3]`."""

    title: Prose
    answer: Prose
    example: Prose
    printed: tuple[Prose, ...] = ()
    ruling: tuple[Prose, ...] = ()
    answer_is_ruling: bool = False
    switched: dict[Option, Prose] = msgspec.field(default_factory=dict)

    def at(self, options: Options) -> str:
        """The one-line answer at a table with these options."""
        return next((text for option, text in self.switched.items() if is_switched(options, option)), self.answer)


class Point(Value, frozen=True):
    text: Prose
    rule: str
    ruling: bool = False


class Book(Value, frozen=True):
    rules: dict[str, Wording]
    turn: tuple[Point, ...]
    hearthstone: tuple[Point, ...]


@cache
def rules() -> dict[str, Rule]:
    return msgspec.toml.decode((TEXT / "rules.toml").read_bytes(), type=dict[str, Rule])


@cache
def book(language: str) -> Book:
    return msgspec.toml.decode((TEXT / f"{language}.toml").read_bytes(), type=Book)
