"""What the reader's process says to the one that started it, as a line of JSON each."""

from typing import Literal

import msgspec

from companion.scan.pictures import Picture

NUMBERS = ("cost", "attack", "health")


class Reading(msgspec.Struct, frozen=True, tag=True):
    """One card. A number that is None and not `unsure` is known not to be on the card."""

    name: str = ""
    cost: int | None = None
    attack: int | None = None
    health: int | None = None
    text: str = ""
    tribe: str = ""
    unsure: tuple[str, ...] = ()
    crop: bytes = b""  # the whole card, straightened
    picture: Picture | None = None  # its illustration


class Progress(msgspec.Struct, frozen=True, tag=True):
    page: int = 1
    pages: int = 1
    card: int = 0
    cards: int = 0  # on this page; 0 while they are being looked for

    @property
    def share(self) -> float:
        return (self.page - 1 + (0.4 + 0.6 * self.card / self.cards if self.cards else 0.1)) / self.pages


class BlankPage(msgspec.Struct, frozen=True, tag=True):
    page: int


class Unreadable(msgspec.Struct, frozen=True, tag=True):
    why: Literal["picture", "pdf", "password", "pages"]


Report = Reading | Progress | BlankPage | Unreadable
MAX_PAGES = 70
