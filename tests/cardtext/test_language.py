"""These tests read picks, triggers, amounts, conditions and costs. Each expected value is what the text means."""

import msgspec
import pytest

from companion.cardtext.pad import suggested_keys
from companion.cardtext.reading import read_card
from companion.engine import cards
from companion.engine.cards import Card, Manual
from companion.stems import stem
from tests.cardtext.test_card_text import MINION, SPELL, each_text
from tests.support.game import damage, do, draw, heal, minion, spell, summon

TARGET, THAT = {"ref": "target"}, {"ref": "that"}


def pick(side="any", how="all", kind="minion", **where):
    return {"side": side, "kind": kind, "how": how, "where": where}


def count(of, each=1):
    return {"is": "count", "of": of, "each": each}


def stat(of, name):
    return {"is": "stat", "of": of, "stat": name}


def when(number, *then, otherwise=(), **within):
    return do("if", test={"number": number, "within": within or {"least": 1}}, then=then, otherwise=otherwise)


def on(event, who, *effects, **more):
    return {"triggers": [{"on": event, "who": who, "effects": effects, **more}]}


SPELLS = [
    ("Deal 7 damage to a random enemy minion.", "Zadaj 7 obrażeń losowemu wrogiemu Poddanemu.", [damage(7, pick("enemy", "random"))]),
    ("Silence a damaged minion with 4 or less Attack.", "Ucisz rannego Poddanego o ataku 4 lub mniej.", [do("silence", pick(how="chosen", damaged=True, attack={"most": 4}))]),
    ("Heal a minion and its neighbours for 2.", "Ulecz Poddanego i jego sąsiadów o 2.", [heal(2, pick(how="chosen") | {"beside": "too"})]),
    ("Deal 4 damage to a minion and 1 to all other minions.", "Zadaj 4 obrażenia Poddanemu i 1 wszystkim pozostałym Poddanym.", [damage(4, "minion"), damage(1, pick(not_target=True))]),
    ("Deal from 1 to 6 damage.", "zadaj 1-6 obrazen", [damage({"is": "roll", "low": 1, "high": 6})]),
    ("Draw a card for each enemy minion.", "Dobierz kartę za każdego wrogiego Poddanego.", [do("draw", amount=count("enemy_minions"))]),
    ("If you have no minions, draw a card.", "Jeśli nie masz Poddanych, dobierz kartę.", [when(count("own_minions"), draw(), most=0)]),
    ("Deal 2 damage. If you hold no cards, deal 5 instead.", "Zadaj 2 obrażenia. Jeśli nie masz kart, zadaj 5 zamiast tego.", [when(stat("own_hero", "hand"), damage(5), otherwise=[damage(2)], most=0)]),
    ("Deal 3 damage to a minion. If it dies, heal your hero for 3.", "Zadaj 3 obrażenia Poddanemu. Jeśli zginie, ulecz swojego Bohatera o 3.", [damage(3, "minion"), when(count(TARGET | {"where": {"dead": True}}), heal(3, "own_hero"))]),
    ("Choose one: draw a card, heal 4 or deal 2 damage.", "Wybierz jedno: dobierz kartę, ulecz 4 albo zadaj 2 obrażenia.", [do("choose", modes=[[draw()], [heal(4)], [damage(2)]])]),
    ("Choose a minion. Destroy it.", "Wybierz Poddanego. Zniszcz go.", [do("destroy", "minion")]),
    ("A chosen minion can't attack until your next turn.", "Wybrany Poddany nie może atakować do twojej następnej tury.", [do("buff", "minion", keywords=["cannot_attack"], until_next_turn=True)]),
    ('Give a minion "Deathrattle: draw a card."', "Daj Poddanemu „Pośmiertnie: dobierz kartę”.", [do("buff", "minion", deathrattle=[draw()])]),
    ("Summon a 1/1 Ram for your opponent.", "Przywołaj przeciwnikowi Ram 1/1.", [summon(1, 1, name="Ram") | {"to": "enemy_hero"}]),
    ("Your opponent discards a random card.", "Przeciwnik odrzuca losową kartę.", [do("discard", "enemy_hero", amount=1, random=True)]),
    ("Your next minion costs 2 less this turn.", "Następny Poddany, którego zagrasz w tej turze, kosztuje 2 mniej.", [do("price", price={"kind": "minion", "change": -2}, once=True)]),
    ("Silence a random minion for each player.", "Ucisz losowego przyjaznego Poddanego i losowego wrogiego Poddanego.", [do("silence", pick(side, "random")) for side in ("own", "enemy")]),
    ("Summon a 1/1 Ram of the tribe Yak.", "Przywołaj Ram 1/1 typu Yak.", [summon(1, 1, name="Ram", tribes=["Yak"])]),
    ("Draw a card for each of your minions.", "Dobierz kartę za każdego swojego Poddanego.", [do("draw", amount=count("own_minions"))]),
    ("Silence a 2-Cost minion.", "Ucisz Poddanego o koszcie 2.", [do("silence", pick(how="chosen", cost={"least": 2, "most": 2}))]),
    ("Lose a crystal.", "Tracisz Kryształ Mocy.", [do("crystals", amount=-1, lasting=True)]),
    ("Both players gain a crystal.", "Obaj gracze zyskują Kryształ.", [do("crystals", to, amount=1, lasting=True, filled=True) for to in ("own_hero", "enemy_hero")]),
]  # fmt: skip
MINIONS = [
    ("Shield, Rush. Can't attack heroes.", "Tarcza, Zryw. Nie może atakować bohatera przeciwnika.", {"keywords": ["shield", "rush", "spares_heroes"]}),
    ("Fuse: +2 Attack\nIntercept", "Zapalnik: +2 do ataku\nPrzechwycenie", {"fuse": {"attack": 2}, "keywords": ["intercept"]}),
    ("Entry: give a friendly\nMinion +1/+1 and\nCharge", "Wejście: daj swojemu\nPoddanemu +1/+1 i\nSzarżę", {"entry": [do("buff", "own_minion", attack=1, health=1, keywords=["charge"])]}),
    ("Murloc. Charge", "Murloc, Szarża", {"tribes": ["Murloc"], "keywords": ["charge"]}),
    ("Adjacent minions have +1 Health.", "Sąsiadujący Poddani dostają +1 do Zdrowia.", {"auras": [{"to": {"kind": "minion", "ref": "self", "beside": "only"}, "health": 1}]}),
    ("Has Intercept during your opponent's turn.", "Ma Przechwycenie w turze przeciwnika.", {"auras": [{"to": "self", "keywords": ["intercept"], "test": {"number": stat("enemy_hero", "on_turn")}}]}),
    ("Your spells cost 2 less.", "Twoje zaklęcia są tańsze o 2.", {"prices": [{"kind": "spell", "change": -2}]}),
    ("Whenever another friendly minion dies, draw a card.", "Gdy inny twój Poddany zostanie pokonany, dobierz kartę.", on("died", "other_own_minions", draw())),
    ("After you use the Hero Attack, draw a card.", "Po użyciu Ataku Bohatera dobierz kartę.", on("hero_attack", "own_hero", draw(), after=True)),
    ("Whenever your opponent plays a minion, freeze it.", "Ilekroć przeciwnik zagra Poddanego, zamroź go.", on("played", "enemy_minions", do("buff", THAT, keywords=["frozen"]))),
    ("Whenever this deals damage, heal your hero for that much.", "Gdy ten Poddany zada obrażenia, ulecz swojego Bohatera o tyle samo.", on("damaged", "everyone", heal({"is": "recalled"}, "own_hero"), by="self")),
    ("At the end of your opponent's turn, draw a card.", "Na koniec tury przeciwnika dobierz kartę.", on("turn_end", "enemy_hero", draw())),
    ("At the end of the turn, draw a card.", "Na koniec tury dobierz kartę.", {"turn_end": [draw()]}),
    ("Combo: draw a card.", "Kombinacja: dobierz kartę.", {"entry": [when({"is": "played"}, draw())]}),
]  # fmt: skip


@pytest.mark.parametrize(("text", "effects"), each_text(SPELLS))
def test_spells(text, effects):
    assert read_card(SPELL, text) == msgspec.convert(spell(*effects), Card)


@pytest.mark.parametrize(("text", "abilities"), each_text(MINIONS))
def test_minions(text, abilities):
    assert read_card(MINION, text) == msgspec.convert(minion(**abilities), Card)


@pytest.mark.parametrize("text", ["Your Goblins have +1 Attack.", "Twoje Gobliny mają +1 do ataku."])
def test_an_invented_tribe_is_known_in_any_form(text):
    (aura,) = read_card(MINION, text).auras
    assert (aura.to.side, aura.to.how, stem(aura.to.where.tribe)) == ("own", "all", stem("Goblin"))


def test_a_card_may_name_itself():
    card = read_card(msgspec.structs.replace(MINION, name="Tur"), "Gdy Tur zginie, dobierz kartę.")
    assert card.deathrattle == (cards.Draw(amount=1),)


def test_a_bonus_for_a_card_in_hand_is_left_to_the_players():
    card = read_card(SPELL, "Return a friendly minion to your hand and give it +3/+3.")
    assert card.effects == (cards.ReturnToHand("own_minion"), Manual("give it +3/+3."))


@pytest.mark.parametrize("text", ["Draw a card. It costs 4 less.", "Dobierz kartę. Ta karta kosztuje 4 mniej."])
def test_a_drawn_cards_price_is_not_the_spells_own(text):
    card = read_card(SPELL, text)
    assert not card.prices
    assert isinstance(card.effects[-1], Manual)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Whenever your opponent casts a spell, sing.", "sing."),
        ("Za każdym razem, gdy przeciwnik rzuca zaklęcie, zaśpiewaj.", "zaśpiewaj."),
        ("Sing whenever your opponent casts a spell.", "Sing whenever your opponent casts a spell."),
    ],
)
def test_an_unread_whenever_waits_for_its_event(text, left):
    assert read_card(MINION, text).triggers == (cards.Trigger("cast", "enemy_hero", (Manual(left),)),)
    assert suggested_keys.events(text) == {"cast"}


def test_an_event_with_an_unread_restriction_is_a_note():
    text = "Whenever a minion with a hat dies, draw a card."
    assert read_card(MINION, text) == msgspec.structs.replace(MINION, note=text)


@pytest.mark.parametrize(
    "text",
    [
        "Toss a coin: deal 3 damage to the loser, or draw 2 cards and give a goat +1/+2.",
        "Rzuć monetą: zadaj 3 obrażenia przegranemu albo dobierz 2 karty i daj kozie +1/+2.",
    ],
)
def test_an_unread_texts_numbers_are_offered(text):
    assert suggested_keys.offers(text) == (cards.Damage("any", 3), cards.Draw(amount=2), cards.Buff("minion", 1, 2))


def test_only_a_spell_that_goes_on_acting_looks_lasting():
    assert suggested_keys.is_lasting("Dopóki ta karta leży na Poddanym, beczy on co turę.")
    assert not suggested_keys.is_lasting("Look at the top card of your deck.")


@pytest.mark.parametrize(
    "phrase", ["a minion next to ", "give it +1/+1 and Charge, ", '"Deathrattle: give it ', "(((draw "]
)
def test_a_text_too_complex_to_parse_is_left(phrase):
    assert isinstance(read_card(SPELL, "Destroy " + phrase * 25).effects[-1], Manual)
