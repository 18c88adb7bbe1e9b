"""A deck is a list of library cards. It may also list names whose cards the library doesn't have yet."""

from collections import Counter
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from companion.case_folding import fold
from companion.engine.cards import MAX_NAME, Card, name_key, summoned_by
from companion.engine.state import DECK_SIZE
from companion.library import card_editing, deck_lists, rereading
from companion.library.files import uploaded
from companion.problems import Malformed, OverLimit, Unknown
from companion.storage import stored_cards, stored_decks
from companion.storage.card_keys import loose_key
from companion.storage.database import Database
from companion.storage.records import Deck, DeckLine, KnownCard

MAX_DECKS = 500
MAX_LINES = deck_lists.MAX_LINES


@dataclass
class DeckCheck:
    """A deck check only gives warnings. The deck can be played whatever the check finds."""

    size: int
    doubled: list[DeckLine]
    summon_only: list[DeckLine]
    unknown: list[DeckLine]

    @property
    def legal(self) -> bool:
        return self.size == DECK_SIZE and not (self.doubled or self.summon_only or self.unknown)


def check(deck: Deck) -> DeckCheck:
    """Check a deck against the rules. Its lines must have their cards, as `fill_in_cards` gives them."""
    copies = Counter(loose_key(line.key) if line.card is None else line.key for line in deck.lines)
    distinct = {loose_key(line.key) if line.card is None else line.key: line for line in deck.lines}
    return DeckCheck(
        len(deck.lines),
        [line for key, line in distinct.items() if copies[key] > 1],
        [line for line in distinct.values() if line.card and line.card.cost is None],
        [line for line in distinct.values() if line.card is None],
    )


def _require_deck(db: Database, deck_id: int) -> Deck:
    deck = stored_decks.by_id(db, deck_id)
    if deck is None:
        raise Unknown("The library has no such deck.")
    return deck


def _by_key(db: Database, key: str) -> KnownCard | None:
    return stored_cards.by_name(db, key) or stored_cards.by_alias(db, loose_key(key))


def _entries(db: Database, lines: tuple[DeckLine, ...]) -> list[KnownCard | None]:
    """Return the library's current card for each line, or None where it has none."""
    direct = stored_cards.by_ids(db, [line.id for line in lines])
    return [
        entry
        if (entry := direct.get(line.id)) and not entry.removed
        else (entry and stored_cards.current_card(db, entry.id)) or _by_key(db, entry.card.key if entry else line.key)
        for line in lines
    ]


def _rejoin_divided_names(db: Database, deck: Deck) -> tuple[Deck, list[KnownCard | None]]:
    """Join unknown neighbours such as "Hide" and "Seek" into one line once the library has "Hide and Seek".

    Return the deck and the library's card for each of its lines.
    """
    lines, entries = list(deck.lines), _entries(db, deck.lines)
    wholes = {
        at: lines_of(deck_lists.as_one_name(lines[at].name, lines[at + 1].name))
        for at in range(len(lines) - 1)
        if not (entries[at] or entries[at + 1] or lines[at].id or lines[at + 1].id)
    }
    held = stored_cards.held_keys(db, {line.key for some in wholes.values() for line in some}) if wholes else set()
    for at in reversed(wholes):
        if not entries[at + 1] and (whole := next((line for line in wholes[at] if line.key in held), None)):
            lines[at : at + 2], entries[at : at + 2] = [whole], [stored_cards.by_key(db, whole.key)]
    return replace(deck, lines=tuple(lines)), entries


def fill_in_cards(db: Database, deck: Deck) -> Deck:
    """Give each line its library card and sort the lines by cost. Two cards that were merged count as one."""
    deck, entries = _rejoin_divided_names(db, deck)
    former = stored_cards.former_keys(db, {entry.id for entry in entries if entry} | {line.id for line in deck.lines})
    first_listed_as: dict[int, int] = {}
    lines = []
    for line, entry in zip(deck.lines, entries, strict=True):
        if entry is None:
            lines.append(line)
        elif not line.id or first_listed_as.setdefault(entry.id, line.id) == line.id:
            keys = tuple({*former.get(entry.id, ()), *former.get(line.id, ())})
            lines.append(replace(line_for(entry.card), card=entry.card, id=entry.id, former=keys))
    lines.sort(key=lambda line: (line.card is None, (line.card and line.card.cost) or 0, fold(line.name)))
    return replace(deck, lines=tuple(lines))


def with_cards(db: Database, deck_id: int) -> Deck:
    return fill_in_cards(db, _require_deck(db, deck_id))


def current_version(db: Database, deck: Deck | None) -> Deck | None:
    """Return the library's current version of a deck picked at a table, or the table's copy if it was deleted."""
    return deck and fill_in_cards(db, stored_decks.by_id(db, deck.id) or deck)


def single_copies(db: Database, deck: Deck | None) -> frozenset[str]:
    """Return the keys of the named cards of which a picked deck has exactly one copy."""
    now = current_version(db, deck)
    copies = Counter(line.key for line in now.lines if line.name) if now else {}
    return frozenset(key for key, held in copies.items() if held == 1)


def line_for(card: Card) -> DeckLine:
    return DeckLine(card.key, (card.name or "").strip())


def read_list(db: Database, text: str) -> deck_lists.DeckList:
    def cost_of(name: str) -> int | None:
        entry = _by_key(db, name_key(name))
        return entry.card.cost if entry else None

    return uploaded.deck_list(text, lambda name: _by_key(db, name_key(name)) is not None, cost_of)


def lines_of(names: list[str]) -> list[DeckLine]:
    return [DeckLine(name_key(name), name) for name in names]


def _link_lines(db: Database, lines: list[DeckLine]) -> list[DeckLine]:
    """Give the lines their cards' ids. Each card is marked as `kept`, so that undoing its plays won't delete it."""
    linked = []
    for line, entry in zip(lines, _entries(db, tuple(lines)), strict=True):
        if entry:
            stored_cards.keep(db, entry.id)
        linked.append(replace(line_for(entry.card), id=entry.id) if entry else line)
    return linked


def tidy_name(name: str) -> str:
    if not name.strip():
        raise Malformed("Give the deck a name.")
    return " ".join(name.split())[:MAX_NAME]


def too_many_decks() -> OverLimit:
    return OverLimit("The library holds at most %(limit)s decks.", limit=MAX_DECKS)


def require_room(db: Database) -> None:
    if stored_decks.count(db) >= MAX_DECKS:
        raise too_many_decks()


def create(db: Database, name: str, lines: list[DeckLine]) -> int:
    """Store a deck and return its id. An identical deck is reused, so that a double tap doesn't make two."""
    deck_lists.require_size(len(lines))
    with db.writing():
        linked = tuple(_link_lines(db, lines))
        for deck in stored_decks.called(db, tidy_name(name)):
            if deck.lines == linked:
                return deck.id
        require_room(db)
        return stored_decks.insert(db, tidy_name(name), linked)


def create_from_cards(db: Database, name: str, played: list[Card], pins: tuple[str, ...] = ()) -> int:
    """Make a deck of the cards played in a game.

    `pins` come from the game's result. They give the library id of each card that was nameless when it was played,
    because several cards may once have been the same nameless 2/2.
    """
    nameless = {key: pin for pin in pins if (key := stored_cards.unpinned(pin)[1]).startswith("#")}
    with db.writing():
        found = (
            (card.key in nameless and stored_cards.by_pin(db, nameless[card.key])) or _entry_for(db, card)
            for card in played[: deck_lists.MAX_LINES]
        )
        entries = {entry.id: entry for entry in found}
        return create(db, name, [line_for(entry.card) for entry in entries.values()])


def _entry_for(db: Database, played: Card) -> KnownCard:
    """Find or store a played card. If a different card has its name, it is stored under a name like "Ram (2)"."""
    card, numbers = played, count(2)
    while not (entry := card_editing.find_original(db, card)):
        if stored_cards.by_key(db, card.key):
            card = replace(played, name=f"{(played.name or '').strip()[: MAX_NAME - 8]} ({next(numbers)})")
        else:
            card_editing.require_room(db, 1, stored_cards.weight(card, ""))
            stored_cards.insert(db, card, "", kept=True)
    return entry


def edit(db: Database, deck_id: int, *, name: str | None, add: list[DeckLine], drop: str | None) -> list[DeckLine]:
    """Rename a deck, add cards that it lacks, or drop one copy. Return the added lines that it already had."""
    with db.writing():
        deck, entries = _rejoin_divided_names(db, _require_deck(db, deck_id))
        keys = [entry.card.key if entry else line.key for line, entry in zip(deck.lines, entries, strict=True)]
        lines = list(deck.lines)
        if drop in keys:
            dropped = lines.pop(at := keys.index(drop))
            # Cards that were merged into this one were shown as the same line, so they are dropped too.
            others = zip(lines, keys[:at] + keys[at + 1 :], strict=True)
            lines = [line for line, key in others if key != drop or not line.id or line.id == dropped.id]
        added = _link_lines(db, add)
        lines += [line for line in added if line.key not in keys]
        deck_lists.require_size(len(lines))
        stored_decks.update(db, Deck(deck.id, deck.name if name is None else tidy_name(name), tuple(lines)))
        return [line for line in added if line.key in keys]


def keep_one_of_each(db: Database, deck_id: int) -> None:
    with db.writing():
        deck = _require_deck(db, deck_id)
        stored_decks.update(db, replace(deck, lines=tuple(dict.fromkeys(deck.lines))))


def to_print(db: Database, deck: Deck) -> list[KnownCard]:
    """Return the deck's cards and four of each minion that they summon. The deck's lines must have their cards."""
    known = stored_cards.by_ids(db, [line.id for line in deck.lines if line.card])
    printed = [rereading.current(db, known[line.id]) for line in deck.lines if line.card]
    summoned: dict[str, KnownCard] = {}
    waiting = [entry.card for entry in printed]
    while waiting and len(summoned) < MAX_LINES:
        for card in summoned_by(waiting.pop(0).all_effects()):
            if card.key not in summoned:
                summoned[card.key] = KnownCard(0, card, card_editing.printed_text(db, card))
                waiting.append(card)
    return printed + [entry for entry in summoned.values() for _ in range(4)]


def delete(db: Database, deck_id: int) -> None:
    with db.writing():
        stored_decks.remove(db, deck_id)


def bring_back(db: Database, deck_id: int) -> None:
    with db.writing():
        if stored_decks.by_id(db, deck_id) is None:
            require_room(db)
            stored_decks.bring_back(db, deck_id)
        _require_deck(db, deck_id)
