"""This module loads the tutorial's script from script.toml."""

from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

Words = dict[str, str]  # The keys are languages, and *stars* mark the stressed words.


class Act(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An act is one move. `attack` names a minion, "hero" or "all", and `at` names a minion or a seat."""

    play: str = ""
    attack: str = ""
    at: str = ""
    key: Literal["", "end_turn", "undo"] = ""


class ScriptStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    say: Words
    blue: tuple[Act, ...] = ()
    draws: str = ""
    do: Act | None = None
    refused: Act | None = None
    question: Words = {}
    then: Words = {}
    reading: Words = {}


class Script(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    blue_health: int
    hand: tuple[str, ...]
    steps: tuple[ScriptStep, ...]


@cache
def script() -> Script:
    return msgspec.toml.decode(Path(__file__).with_name("script.toml").read_bytes(), type=Script)
