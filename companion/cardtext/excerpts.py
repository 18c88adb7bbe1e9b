"""A prompt quotes only the relevant part of a card's text. This module finds the words of one ability or one mode.

For example:

    ability("Taunt. Entry: Draw a card. Deathrattle: Sing.", "entry")  ->  "Draw a card."
"""

from functools import lru_cache

from companion.cardtext.describing import capitalised
from companion.cardtext.tokens import Token, tidy, tokens

_LABELS = ("entry", "deathrattle", "fuse")
_EVENTS = (
    "whenever", "after", "at_start", "at_end", "at_turn_start", "at_turn_end", "inspire", "after_casting",
    "after_playing",
)  # fmt: skip


def _written(text: str, run: list[Token]) -> str:
    return capitalised(" ".join(text[run[0].start : run[-1].end].split()))


@lru_cache(maxsize=256)
def ability(text: str, moment: str) -> str:
    """Return a minion's ability without its label, or the whole text if that ability can't be singled out."""
    text = tidy(text)
    run, parts = tokens(text), list[tuple[str, list[Token]]]()
    for at, token in enumerate(run):
        label = next((name for name in _LABELS if token.means(name)), "")
        opens = at == 0 or run[at - 1].means(".", "!") or "\n" in text[run[at - 1].end : token.start]
        if label and run[at + 1 : at + 2] and run[at + 1].means(":", "-"):
            parts.append((label, []))
        elif opens and token.means(*_EVENTS):
            parts.append(("event", [token]))
        elif opens and token.means("keyword") and all(one.means(".", ",") for one in run[at + 1 : at + 2]):
            parts.append(("", []))
        elif parts and (parts[-1][1] or not token.means(":", "-")):
            parts[-1][1].append(token)
    wanted = moment if moment in _LABELS else "event"
    fitting = [part for name, part in parts if name == wanted and part]
    return _written(text, fitting[0]) if len(fitting) == 1 and moment != "effects" else " ".join(text.split())


def _split(run: list[Token], *marks: str) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in run:
        if token.means(*marks):
            parts.append([])
        elif parts[-1] or not token.means("or", ":", "-"):
            parts[-1].append(token)
    return [part[:-1] if part[-1].means(",") else part for part in parts if part]


@lru_cache(maxsize=256)
def modes(text: str, count: int) -> tuple[str, ...]:
    """Return the words of each mode of the text's only "Choose one", or () if they don't split into `count` parts."""
    text = tidy(text)
    run = tokens(text)
    starts = [at for at, token in enumerate(run) if token.means("choose_one")]
    if len(starts) != 1:
        return ()
    rest = run[starts[0] + 1 :]
    rest = rest[: next((at for at, token in enumerate(rest) if token.means(".", "!")), None)]
    for marks in ((";",), ("or",), (",", "or")):
        if len(parts := _split(rest, *marks)) == count:
            return tuple(_written(text, part) for part in parts)
    return ()


@lru_cache(maxsize=256)
def has_modes(text: str) -> bool:
    return any(token.means("choose_one") for token in tokens(tidy(text)))
