"""No earlier state of a card is lost, whatever is done to the library and in whatever order."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from companion.engine.cards import Card
from companion.library import card_editing, edit_conflicts, learning, rereading, restoring
from companion.library.files import importing
from companion.library.files.reading import FileCard, read_file
from companion.problems import Problem
from companion.storage import stored_cards, stored_versions

NAMES = ("Ram", "Ewe", "Yak", "Ibex", "Tup")
TEXTS = ("", "Charge.", "Taunt.", "Battlecry: Deal 2 damage.")


def states(db):
    ids = [*stored_cards.matching_ids(db), *stored_cards.matching_ids(db, removed=True)]
    return {one.id: (one.card, one.text, one.removed) for one in stored_cards.each(db, ids)}


def held(db):
    return {card_id: state for card_id, state in states(db).items() if not state[2]}


class Player:
    def __init__(self, db, table_id, seed):
        self.db, self.table_id, self.dice, self.seq = db, table_id, random.Random(seed), 0

    def pick(self):
        return card_editing.require_card(self.db, self.dice.choice([*states(self.db)] or [0]))

    def card(self):
        roll, text = self.dice.randint, self.dice.choice(TEXTS)
        bare = Card(name=self.dice.choice((*NAMES, None)), kind="minion", cost=roll(1, 3), attack=roll(1, 3), health=1)
        if roll(0, 5) == 0:
            bare, text = replace(bare, kind="spell", attack=None, health=None), "Deal 1 damage."
        return card_editing.read_text(self.db, bare, text), text

    def add(self):
        card_editing.save(self.db, None, *self.card())

    def edit(self):
        card_editing.save(self.db, self.pick().id, *self.card())

    def name(self):
        card_editing.give_name(self.db, self.pick().id, self.dice.choice(NAMES))

    def remove(self):
        card_editing.remove(self.db, self.pick().id)

    def bring_back(self):
        card_editing.bring_back(self.db, self.pick().id)

    def repair(self):
        self.seq += 1
        with self.db.writing():
            stored_cards.keep(self.db, (known := self.pick()).id)
            learning.repair(self.db, learning.SourceMove(self.table_id, self.seq, "phone"), known.card, *self.card())

    def reread(self):
        rereading.accept(self.db, list(rereading.changes(self.db, [*held(self.db)])))

    def version(self):
        known = self.pick()
        if found := stored_versions.of_card(self.db, known.id):
            version = self.dice.choice(found)
            was = stored_cards.by_version(self.db, version.id)
            restoring.bring_back(self.db, known.id, version.id)
            assert held(self.db)[known.id] == (was.card, was.text, False)

    def undo(self):
        if found := stored_versions.changes(self.db, 10):
            restoring.undo(self.db, self.dice.choice(found).id)

    def merge(self):
        card_editing.merge(self.db, self.pick().id, self.pick().id)

    def scan(self):
        importing.store(self.db, [FileCard(*self.card()) for _ in range(3)], cause="scan")

    def costs_file(self):
        before = held(self.db)
        rows = "".join(f"\n{name},{self.dice.randint(1, 9)}" for name in self.dice.sample(NAMES, 2))
        file = read_file(f"name,cost{rows}".encode())
        importing.complete_from_library(self.db, file, {})
        importing.store(self.db, file.cards())
        after = held(self.db)
        for card_id, (card, text, _) in before.items():
            assert (replace(after[card_id][0], cost=card.cost), after[card_id][1]) == (card, text)

    def undone_at_once(self):
        before, earlier = held(self.db), stored_versions.changes(self.db, 1)
        self.dice.choice((self.merge, self.scan, self.costs_file))()
        if (latest := stored_versions.changes(self.db, 1)) != earlier:
            after = held(self.db)
            assert restoring.undo(self.db, latest[0].id) == 0
            assert held(self.db) == before
            if self.dice.random() < 0.5:
                restoring.undo(self.db, stored_versions.changes(self.db, 1)[0].id)
                assert held(self.db) == after

    def edit_then_undo(self):
        found, known = stored_versions.changes(self.db, 3), self.pick()
        if found and known.card.name and not known.removed:
            self.seq += 1
            card_editing.save(self.db, known.id, replace(known.card, cost=100 + self.seq), known.text)
            restoring.undo(self.db, self.dice.choice(found).id)
            assert held(self.db)[known.id][0].cost == 100 + self.seq


ACTIONS = [name for name in vars(Player) if name[0] != "_" and name not in ("pick", "card")]


@pytest.mark.parametrize("seed", range(12))
def test_every_state_that_a_card_has_had_can_be_brought_back(site, seed):
    (phone := site.browser()).open_table()
    db, player, seen = site.db, Player(site.db, phone.table_id, seed), set()
    for _ in range(80):
        with suppress(Problem):
            getattr(player, player.dice.choice(ACTIONS))()
        # A card learned only from play is deleted when that play is undone, so it is marked as kept.
        with db.writing():
            db.execute("update cards set kept = 1")
        seen |= {(card_id, card, text) for card_id, (card, text, _) in states(db).items()}
    kept = {(card_id, card, text) for card_id, (card, text, _) in states(db).items()}
    for card_id in states(db):
        earlier, _ = restoring.earlier_versions(db, card_editing.require_card(db, card_id), 1000, 0)
        kept |= {(card_id, was.card, was.text) for _, was in earlier}
    assert len(seen) > 10
    assert seen <= kept


@pytest.mark.parametrize("seed", range(5))
def test_an_edit_is_saved_or_shown_and_never_dropped(seed):
    dice = random.Random(seed)
    for _ in range(100):
        seen, mine, theirs = ({field: dice.choice("012") for field in "abc"} for _ in range(3))
        values, clashes = edit_conflicts.merge_fields(seen, mine, theirs)
        shown = {clash.field: (clash.mine, clash.theirs) for clash in clashes}
        for field in seen:
            edits = {mine[field], theirs[field]} - {seen[field]}
            assert set(shown.get(field, [values[field]])) == (edits or {seen[field]})
