"""A column's meaning comes from its cells as well as its heading, and several columns may make up one text."""

import base64
import itertools
import json
import re

import pytest

from companion.library.files import fields
from companion.library.files.reading import MAX_WARNINGS_PER_KIND, read_file
from tests.library.support import card_called, cards_in, faces, warnings_in

DRAW = "Entry: Draw a card."


def table(**columns):
    """Build a file of minions that has these columns after their numbers."""
    rows = zip(*columns.values(), strict=True)
    face = {"cost": 2, "attack": 1, "health": 3}
    records = [{"name": f"Goose {n}", **face, **dict(zip(columns, row, strict=True))} for n, row in enumerate(rows)]
    return json.dumps(records).encode()


def abilities(data, **choices):
    return [
        (*card.keywords, *["entry"] * len(card.entry), *["death"] * len(card.deathrattle), *filter(None, [card.note]))
        for card in cards_in(data, **choices)
    ]


@pytest.mark.parametrize(
    "other",
    [
        ["She guards the gate, and the gate is grateful.", "Never deal with a goose."],
        ["Nikt nie wie, skąd przyszła.", "Ma więcej zdrowia niż rozumu."],
        ["Passive", "Triggered"],
        ["Taunt", "Battlecry"],
        ["NONE", "DrawCard"],
        ["Stout Heart", "Draw card"],
    ],
)
def test_the_real_text_wins_under_any_heading_and_in_any_order(other):
    for real, rival in itertools.permutations(("Text", "Description", "Ability", "Opis", "Co robi"), 2):
        for columns in itertools.permutations([(real, ["Taunt", DRAW]), (rival, other)]):
            data = table(**dict(columns))
            assert (abilities(data), read_file(data).questions) == ([("intercept",), ("entry",)], []), columns


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Taunt": ["x", ""], "hasDivineShield": [False, True]}, [("intercept",), ("shield",)]),
        ({"Szarża": ["tak", "nie"], "Pośmiertnie": ["", "Dobierz kartę."]}, [("charge",), ("death",)]),
        ({"Battlecry": [DRAW, "Draw a card"], "Deathrattle": ["-", "Draw a card"]}, [("entry",), ("entry", "death")]),
        ({"Text": [DRAW, "Charge"], "Battlecry": [True, False], "Charge": [0, 1]}, [("entry",), ("charge",)]),
        ({"Text": [DRAW], "Battlecry": ["Draw a card."]}, [("entry",)]),
        ({"Ability 1": ["Charge", DRAW], "Ability 2": [DRAW, "Rush"]}, [("charge", "entry"), ("rush", "entry")]),
        ({"Ability": ["Charge", ""], "Effect": [DRAW, DRAW]}, [("charge", "entry"), ("entry",)]),
        ({"Text": [DRAW, ""], "Last words": ["", "Deathrattle: Draw a card."]}, [("entry",), ("death",)]),
        ({"Perks": ["Charge|Taunt", "None"], "Text": ["", DRAW]}, [("charge", "intercept"), ("entry",)]),
        ({"mechanics": [["DIVINE_SHIELD"], []], "text": ["", DRAW]}, [("shield",), ("entry",)]),
        ({"Text": ["Entry: Give a minion Taunt."], "referencedTags": [["TAUNT"]]}, [("entry",)]),
        ({"Text": [DRAW], "targetingHint": ["Draw a card."]}, [("entry",)]),
        ({"Keywords": ["Taunt"], "Text": ["Entry: Give a minion Taunt."]}, [("intercept", "entry")]),
        ({"Keywords": ["Battlecry, Rush"], "Text": ["Wejście: dobierz kartę."]}, [("rush", "entry")]),
        ({"Keywords": ["Rush"], "Text": ["Sings to the brush."]}, [("rush", "Sings to the brush.")]),
        ({"Trigger": ["Battlecry", "Deathrattle"], "Effect": ["Draw a card."] * 2}, [("entry",), ("death",)]),
        ({"Keywords": ["Rush"], "Description": ["An old goose who has seen things."]}, [("rush",)]),
        ({"Target": ["All enemy minions"], "Text": ["Entry: Deal 1 damage to all enemy minions."]}, [("entry",)]),
        ({"abilities": [[{"type": "Entry", "text": "Draw a card."}, {"type": "Rush"}]]}, [("rush", "entry")]),
        ({"Trait": ["Farm Bird"], "Text": ["Rush"]}, [("rush",)]),
        ({"Tribe": ["Bird, Charge"]}, [("charge",)]),
    ],
)
def test_several_columns_feed_the_text_and_nothing_is_said_twice(columns, expected):
    assert (abilities(table(**columns)), read_file(table(**columns)).questions) == (expected, [])


def test_an_amount_in_a_column_of_its_own_counts_once():
    data = table(text=["Spell Damage +1", "", "Taunt. Overload: (2)"], spellDamage=[1, 2, 0], overload=[None, 1, 2])
    assert [(card.spell_power, card.overload) for card in cards_in(data)] == [(1, 0), (2, 1), (0, 2)]


def test_a_text_that_starts_late_in_a_long_file_is_found():
    data = table(Text=["Born on a windy day."] * 400, Gimmick=[""] * 399 + [DRAW])
    assert abilities(data)[-2:] == [(), ("entry",)]


@pytest.mark.parametrize("decoy", ["PowerDamage,9", "Power,Honk", "Attack,Beak"])
def test_attack_is_the_column_that_holds_it(decoy):
    heading, cell = decoy.split(",")
    assert faces(f"Name,Cost,{heading},Damage,Health\nGoose,2,{cell},1,3\n") == [("Goose", 2, 1, 3)]


@pytest.mark.parametrize(
    ("data", "meaning", "keys"),
    [
        (b"name,cost,ATK,Power,health\nGoose,2,1,4,3\n", "attack", ["atk", "power"]),
        (table(text_en=[DRAW], text_pl=["Wejście: dobierz kartę."]), "text", ["text en", "text pl"]),
        (table(Text=[DRAW], Upgraded=["Entry: Deal 2 damage."]), "text", ["text", "upgraded"]),
    ],
)
def test_two_columns_that_fit_equally_are_asked_about(data, meaning, keys):
    (question,) = read_file(data).questions
    assert (question.meaning, [column.key for column in question.columns]) == (meaning, keys)
    assert len(cards_in(data)[0].entry) <= 1
    assert not read_file(data, chosen={keys[0]: "", keys[1]: meaning}).questions


def test_nothing_is_imported_until_the_question_is_answered(site):
    browser = site.browser()
    sent = {"confirmed": base64.b64encode(b"name,cost,ATK,Power,health\nGoose,2,1,4,3\n").decode()}
    assert "Attack: which column is it?" in browser.post("/library/import", data=sent).text
    assert "Goose" not in browser.reads("/library")
    browser.post("/library/import", data=sent | {"which:attack|atk|power": "power"})
    assert "Goose,2,4,3" in browser.get("/library/export.csv").text


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("<b>Rush</b><i>Stealth</i>", "Rush Stealth"),
        ("<b>Entry:</b>Deal<b>2</b>damage.", "Entry: Deal 2 damage."),
        ("<b>Freeze</b>s it, for +<b>1</b>/+<b>1</b>", "Freezes it, for +1/+1"),
        ('<p class="a">Rush</p><p>Draw&nbsp;a card</p>', "Rush\nDraw a card"),
        ("[color=#f00][B]Rush[/B][/color][br][wave amp=5]Stealth[/wave]", "Rush\nStealth"),
        ("<color=red>Rush</color> &lt;b&gt;Stealth&lt;/b&gt;", "Rush Stealth"),
        ('Gain 2 [img]res://icons/mana.png[/img] and 1<img alt="Attack">', "Gain 2 mana and 1 Attack"),
        ("[Taunt] <Rush> <b>if</b> Attack < 3 & Health > 1", "[Taunt] <Rush> if Attack < 3 & Health > 1"),
    ],
)
def test_markup_goes_and_every_word_stays(written, plain):
    assert fields.clean_text(written) == plain == fields.clean_text(plain)


@pytest.mark.parametrize(
    ("token", "playable"),
    [
        ({"collectible": False}, {"collectible": True}),
        ({}, {"collectible": True}),
        ({"type": "Minion (Token)"}, {"type": "Minion"}),
        ({"isToken": True}, {}),
        ({"rarity": "Token"}, {"rarity": "Rare"}),
        ({"cost": None}, {}),
    ],
)
def test_a_token_never_displaces_the_playable_card_of_its_name(token, playable):
    both = [{"cost": 0, "attack": 1, "health": 1} | token, {"cost": 3, "attack": 2, "health": 2} | playable]
    for cards in itertools.permutations(both):
        data = json.dumps([{"name": "Gosling"} | card for card in cards]).encode()
        assert faces(data) == [("Gosling", 3, 2, 2)]
        assert any("Gosling" in message for _, message in warnings_in(data))


def test_a_rare_warning_is_not_lost_among_common_ones(site):
    rows = "name,type,cost\n" + "".join(f"Axe {n},Weapon,1\n" for n in range(500)) + "Gust,Spell,two\nHail,Spell,1\n"
    kinds = read_file(rows.encode()).warnings_by_kind()
    assert [(len(listed), total) for listed, total in kinds] == [(MAX_WARNINGS_PER_KIND, 500), (1, 1)]
    page = site.browser().post("/library/import", data={"rows": rows}).text
    assert ("Like this one: 499 more" in page, "Row 502: The cost" in page) == (True, True)


def test_an_unknown_word_is_a_tribe_only_if_another_card_makes_it_one():
    assert cards_in(table(Text=["Snark"]))[0].tribes == ()
    assert cards_in(table(Text=["Snark"]), tribes={"Snark"})[0].tribes == ("Snark",)
    assert cards_in(table(Text=["Snark", ""], Tribe=["", "Snark"]))[0].tribes == ("Snark",)
    assert cards_in(table(Text=["Snark", "Your other Snarks have +1 Attack."]))[0].tribes == ("Snark",)


def test_a_texts_question_is_answered_in_the_preview_and_the_answer_is_kept(site):
    browser, rows = site.browser(), "name,cost,text\nGrad,1,Zadaj 3 obrażenia przeciwnikowi.\n"
    (field,) = set(re.findall(r'name="(answer-\w+)"', browser.post("/library/import", data={"rows": rows}).text))
    sent = {"confirmed": base64.b64encode(rows.encode()).decode()}
    for form in (sent | {field: "enemy_hero"}, sent):
        browser.post("/library/import", data=form)
        assert [effect.to for effect in card_called(site, "Grad").card.effects] == ["enemy_hero"]
    assert cards_in(browser.get("/library/export.csv").data) == [card_called(site, "Grad").card]
