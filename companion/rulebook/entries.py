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


def _as_switched(usual: str, switched: dict[Option, str], options: Options) -> str:
    return next((text for option, text in switched.items() if is_switched(options, option)), usual)


class RuleEntry(Value, frozen=True):
    """What holds in every language. `section` is in the printed book, which is Polish."""

    related: tuple[str, ...]
    section: str = ""


class RuleWording(Value, frozen=True):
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
        return _as_switched(self.answer, self.switched, options)


class SummaryLine(Value, frozen=True):
    """A line that leads to a rule. `step` is its number among the steps of a turn."""

    text: Prose
    rule: str
    ruling: bool = False
    step: int | None = None
    switched: dict[Option, Prose] = msgspec.field(default_factory=dict)

    def at(self, options: Options) -> str:
        return _as_switched(self.text, self.switched, options)


class Book(Value, frozen=True):
    rules: dict[str, RuleWording]
    overview: tuple[SummaryLine, ...]
    hearthstone: tuple[SummaryLine, ...]


@cache
def rules() -> dict[str, RuleEntry]:
    return msgspec.toml.decode((TEXT / "rules.toml").read_bytes(), type=dict[str, RuleEntry])


@cache
def book(language: str) -> Book:
    return msgspec.toml.decode((TEXT / f"{language}.toml").read_bytes(), type=Book)
