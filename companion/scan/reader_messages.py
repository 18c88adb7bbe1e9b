"""The reader's process sends these messages to its parent, each as one line of JSON.

Each class name is its message's tag, and `Reading` is also stored in the database, so they must not be renamed.
"""

from typing import Literal

import msgspec

from companion.scan.pictures import Picture

NUMBERS = ("cost", "attack", "health")


class Reading(msgspec.Struct, frozen=True, tag=True):
    """A reading is one scanned card. A number that is None and not in `unsure` is known to be absent from the card."""

    name: str = ""
    cost: int | None = None
    attack: int | None = None
    health: int | None = None
    text: str = ""
    tribe: str = ""
    unsure: tuple[str, ...] = ()
    crop: bytes = b""  # The crop shows the whole card, straightened.
    picture: Picture | None = None  # The picture is the card's illustration.


class Progress(msgspec.Struct, frozen=True, tag=True):
    page: int = 1
    pages: int = 1
    card: int = 0
    cards: int = 0  # This counts the page's cards, and is 0 until they have been found.

    @property
    def share(self) -> float:
        return (self.page - 1 + (0.4 + 0.6 * self.card / self.cards if self.cards else 0.1)) / self.pages


class BlankPage(msgspec.Struct, frozen=True, tag=True):
    page: int


class StrayText(msgspec.Struct, frozen=True, tag=True):
    """These words lie outside every card that was found on a page, so a card may have been missed."""

    words: str


class Unreadable(msgspec.Struct, frozen=True, tag=True):
    why: Literal["picture", "pdf", "password", "pages"]


Report = Reading | Progress | BlankPage | StrayText | Unreadable
MAX_PAGES = 70
