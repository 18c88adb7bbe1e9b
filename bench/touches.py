"""This part counts the touches that commit a9e186c needs for the recorded game.

tests/browser/test_touches.py must need fewer.
"""

from collections.abc import Iterator
from typing import Any

from playwright.sync_api import sync_playwright

from bench import fixtures
from tests.support import chromium, whole_game
from tests.support.phone import Phone, key
from tests.support.server import JsonTable
from tests.support.whole_game import PRINTED, TYPED, Player

BASELINE = "a9e186c"
# These are the fewest keys that enter each card at that commit, after the crystal and a minion's two numbers.
_KEYS = {
    "Autumn Drive": "tab=other do=summon known count+ count+ another do=buff buff_attack+ buff_health+ to=own_minions",
    "Bold Lambkin": "more=yes keywords=shield",
    "Brown Bear": "keywords=intercept",
    "Cheesemaker": "more=yes @turn_end do=heal number=1 to=allies add",
    "Cross Gander": "more=yes @fuse_bonus buff_attack+ buff_attack+ buff_attack+ add",
    "Dawn Bell": "tab=other do=buff buff_attack+ buff_health+ to=own_minion",
    "Golden Fleece": "more=yes @entry do=buff buff_keywords=shield to=other_own_minions add"
    " @entry do=draw number=1 add",
    "Great Serpent": "more=yes keywords=elusive",
    "Hoarfrost": "tab=damage amount=1 to=enemy_minion another do=buff buff_keywords=frozen to=enemy_minion",
    "Hollow Willow": "keywords=intercept more=yes keywords=cannot_attack",
    "Lambing Time": "tab=other do=summon summon_attack=1 summon_health=1 count+ another do=heal number=2 to=own_hero",
    "Lantern Thief": "more=yes @deathrattle do=summon known add",
    "Marsh King": "more=yes @entry do=summon known count+ add @deathrattle number=1 to=enemies add",
    "Mother Ewe": "more=yes @entry do=summon known add",
    "Old Sheepdog": "keywords=intercept more=yes keywords=shield",
    "Reed Stalker": "more=yes keywords=stealth",
    "Stampede": "tab=damage amount=2 to=enemy_minion another do=buff buff_attack+ to=own_minions",
    "Wool Cloak": "tab=other do=buff buff_attack+ buff_health+ buff_health+ buff_keywords=intercept",
}
_NAMED = {"add": "#pad-go", "another": "#another-effect", "known": 'label:has(> [name="summoned"])'}


def _selector(word: str) -> str:
    if word.startswith("@"):
        return f'[data-add="{word[1:]}"]'
    if word.endswith("+"):
        return f'.stepper:has([name="{word[:-1]}"]) [data-step="1"]'
    return _NAMED.get(word) or str(key(*word.split("=")))


def _enter(player: Player, name: str) -> None:
    card = PRINTED[name].card
    if card.kind == "minion":
        player.tap(key("attack", card.attack), key("health", card.health))
    if name in TYPED:
        player.tap(key("more", "yes") if card.kind == "minion" else key("tab", "other"))
        player.type("#card-text", whole_game.typed_text(name))
    else:
        player.tap(*map(_selector, _KEYS[name].split()))
        if card.tribes:
            player.type("#card-text", whole_game.typed_text(name))
    player.tap("#pad-go")


def _enter_move(player: Player, turn: dict[str, Any], _table: JsonTable, decks: bool) -> int:
    kind, subject, target = turn["moves"][0]
    if kind == "attack":
        player.tap(f"#{subject}")
    else:
        player.tap(f"#crystal-{PRINTED[subject].card.cost}")
        if decks:
            player.tap(f'.known:has-text("{subject}")')
        else:
            _enter(player, subject)
    if target:
        player.tap(f"#{target}")
    return 1


def of_the_baseline() -> Iterator[str]:
    with sync_playwright() as playwright, fixtures.checkout(BASELINE) as root:
        browser = chromium.launch(playwright)
        for decks, library in ((True, "decks picked"), (False, "an empty library")):
            with fixtures.data_folder() as folder, whole_game.server_for(folder, root) as server:
                count = whole_game.play(Phone(browser, server), Phone(browser, server), _enter_move, decks=decks)
            yield f"{BASELINE}, {library}: {count}"
