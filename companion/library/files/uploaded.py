"""Card files and deck lists that players send are parsed in a child process, so that no game waits for them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import cache

from companion.engine.cards import Card, name_key
from companion.library import deck_lists
from companion.library.deck_lists import CostOf, DeckList, IsKnown
from companion.library.files import reading
from companion.library.files.reading import CardFile, FindCard
from companion.library.files.rows import RowCard
from companion.runtime import child_main
from companion.runtime.child_processes import Runner

RUNNER = Runner(at_once=2, megabytes=512, cpu_seconds=120, result_megabytes=64)
_SAMPLED_CELLS = 100
_SAMPLED_LETTERS = 60


def card_file(data: bytes, encoding: str, chosen: Mapping[str, str], keys: set[str], find_card: FindCard) -> CardFile:
    """Parse a card file. The caller must call `learn_names` on the result.

    `keys` are those of the library's cards, so that the child asks the server only about cards that exist.
    """
    with closing(RUNNER.stream(_pieces, data, encoding, dict(chosen), keys, answer=find_card)) as pieces:
        file = next(pieces)
        assert isinstance(file, CardFile)
        file.entries.extend(piece for piece in pieces if isinstance(piece, RowCard))
    return file


def _pieces(data: bytes, encoding: str, chosen: Mapping[str, str], keys: set[str]) -> Iterator[CardFile | RowCard]:
    """Yield the file and then its entries one by one, so that the server can serve other requests between them."""

    def find_card(name: str) -> Card | None:
        return child_main.ask(name) if name_key(name) in keys else None

    file = reading.entries_in(data, encoding, chosen, find_card)
    for column in {*file.columns.values(), *(one for question in file.questions for one in question.columns)}:
        column.cells = {at: cell[:_SAMPLED_LETTERS] for at, cell in column.some(_SAMPLED_CELLS).items()}
    yield replace(file, entries=[])
    yield from file.entries


def list_text(data: bytes) -> str:
    return RUNNER.run(deck_lists.text_of, data)


def deck_list(text: str, known: IsKnown, cost_of: CostOf = lambda _: None) -> DeckList:
    if not text:
        return DeckList([], "", [])
    return RUNNER.run(_deck_list, text, answer=lambda name: (known(name), cost_of(name)))


def _deck_list(text: str) -> DeckList:
    asked: Callable[[str], tuple[bool, int | None]] = cache(child_main.ask)
    return deck_lists.read(text, lambda name: asked(name)[0], lambda name: asked(name)[1])
