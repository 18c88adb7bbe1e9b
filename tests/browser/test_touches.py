"""The recorded game's touches are compared with those that commit a9e186c needs. See docs/performance.md."""

from itertools import takewhile

import pytest

from tests.support import whole_game
from tests.support.phone import pad_keys
from tests.support.whole_game import PRINTED, TYPED

# `python -m bench touches` recomputes these counts.
BASELINE_WITH_DECKS = 170
BASELINE_WITH_NO_CARDS = 379
KEYS = {
    "Autumn Drive": "do:summon count:3 do:buff to:own_minions",
    "Bold Lambkin": "panel:more keyword:shield",
    "Brown Bear": "keyword:intercept",
    "Cheesemaker": "panel:more moment:turn_end heal:1 expand to:allies",
    "Cross Gander": "panel:more moment:fuse_bonus attack:3",
    "Dawn Bell": "do:buff to:own_minion",
    "Golden Fleece": "moment:entry do:buff with:shield attack:1 health:1 to:other_own_minions do:draw",
    "Great Serpent": "panel:more keyword:elusive",
    "Hoarfrost": "damage:1 to:enemy_minion another: do:freeze to:same",
    "Hollow Willow": "keyword:intercept panel:more keyword:cannot_attack",
    "Lambing Time": "do:summon count:2 another: heal:2 to:own_hero",
    "Lantern Thief": "moment:deathrattle do:summon",
    "Marsh King": "moment:entry do:summon count:2 back moment:deathrattle damage:1 expand to:enemies",
    "Mother Ewe": "moment:entry do:summon",
    "Old Sheepdog": "keyword:intercept panel:more keyword:shield",
    "Reed Stalker": "panel:more keyword:stealth",
    "Stampede": "damage:2 to:enemy_minion do:buff health:1 to:own_minions",
    "Wool Cloak": "do:buff health:2 with:intercept",
}


@pytest.fixture
def server(tmp_path):
    with whole_game.server_for(tmp_path / "data") as running:
        yield running


def attack(player, turn, table):
    """The player uses All whenever it would send exactly the recorded attackers."""
    _, attacker, target = turn["moves"][0]
    run = [move[1] for move in takewhile(lambda move: move[::2] == ["attack", target], turn["moves"])]
    state = table.state()
    ready = [one["id"] for one in state["seats"][state["active"]]["minions"] if one["attacks_left"]]
    target_falls = target.startswith("m") and f"{target}:" not in turn["leaves"]
    if len(run) > 1 and (set(run) == set(ready) or (target_falls and run == ready[: len(run)])):
        player.drag("#attack-all", f"#{target}")
        return len(run)
    player.drag(f"#{attacker}", f"#{target}")
    return 1


def enter(player, name):
    card = PRINTED[name].card
    if card.kind == "minion":
        for selector in player.phone.number_keys(card.attack, card.health):
            player.tap(selector)
    else:
        player.tap(*pad_keys("kind:spell"))
    if typed := whole_game.typed_text(name):
        player.type("#card-text", typed)
    if name not in TYPED:
        player.tap(*pad_keys(KEYS[name]))
    player.phone.sees("The app plays all of this", "#pad-reading")


def touch_in(player, turn, table, decks):
    kind, name, target = turn["moves"][0]
    if kind == "attack":
        return attack(player, turn, table)
    crystal = f"#crystal-{PRINTED[name].card.cost}"
    card = f'#suggestions .known:has(b:text-is("{name}"))' if decks else "#pad-go"
    if decks and not target:
        player.drag(crystal, card)
        return 1
    player.tap(crystal)
    if not decks:
        enter(player, name)
    player.drag(card, f"#{target}") if target else player.tap(card)
    return 1


@pytest.mark.usefixtures("server")
@pytest.mark.parametrize(
    ("decks", "most"),
    [(True, 0.7 * BASELINE_WITH_DECKS), (False, 0.75 * BASELINE_WITH_NO_CARDS)],
    ids=["decks picked", "an empty library"],
)
def test_a_whole_game_takes_fewer_touches(phone, decks, most):
    count = whole_game.play(phone(), phone(), touch_in, decks=decks)
    print(count)
    assert count.touches <= most
