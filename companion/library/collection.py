"""Looking after the library by hand: saving, merging, removing and bringing back cards."""

from companion.cardtext.reading import read_card
from companion.cardtext.summons import summonable
from companion.engine.cards import Card
from companion.library import decks
from companion.problems import Malformed, OverLimit, Stale, Unknown
from companion.storage import cards
from companion.storage.database import Database
from companion.storage.records import KnownCard

MAX_CARDS = 50_000


def known(db: Database, card_id: int) -> KnownCard:
    found = cards.by_id(db, card_id)
    if found is None:
        raise Unknown("The library has no such card.")
    return found


def summon_only(db: Database) -> list[Card]:
    return [entry.card for entry in cards.most_used(db, None, limit=2000)]


def read_text(db: Database, bare: Card, text: str) -> Card:
    """Read a card's text, which may summon the library's summon-only cards by name."""
    return read_card(bare, text, summonable(summon_only(db)))


def require_room(db: Database, more: int) -> None:
    if cards.count(db) + more > MAX_CARDS:
        raise OverLimit("The library holds at most %(limit)s cards.", limit=MAX_CARDS)


def _require_free(db: Database, card: Card, card_id: int | None) -> None:
    twin = cards.by_key(db, card.key)
    if twin and twin.id != card_id:
        raise Stale("The library already has this card. Give it another name, or merge the two.")


def rewrite(db: Database, entry: KnownCard, card: Card, text: str, *, kept: bool) -> None:
    """Change an entry, and follow it in the decks. Games hold their own copies."""
    cards.update(db, entry.id, card, text, kept=kept)
    if not entry.removed and (card.key, card.name) != (entry.card.key, entry.card.name):
        decks.follow(db, entry.card, card)


def save(db: Database, card_id: int | None, card: Card, text: str) -> None:
    with db.writing():
        _require_free(db, card, card_id)
        if card_id is None:
            require_room(db, 1)
            cards.insert(db, card, text, kept=True)
        else:
            rewrite(db, known(db, card_id), card, text, kept=True)


def remove(db: Database, card_id: int) -> None:
    with db.writing():
        cards.set_removed(db, known(db, card_id).id, True)


def bring_back(db: Database, card_id: int) -> None:
    with db.writing():
        _require_free(db, known(db, card_id).card, card_id)
        cards.set_removed(db, card_id, False)


def merge(db: Database, card_id: int, into_id: int) -> None:
    """The first card gives its plays and its places in decks to the second, and is removed."""
    with db.writing():
        double, kept = known(db, card_id), known(db, into_id)
        if double.id == kept.id or double.removed or kept.removed:
            raise Malformed("Choose two different cards that are in the library.")
        cards.move_plays(db, double.id, kept.id)
        cards.set_removed(db, double.id, True)
        cards.keep(db, kept.card.key)
        decks.follow(db, double.card, kept.card)
