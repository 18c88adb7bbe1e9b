"""These tests read whole card texts of our own. Each expected value is what the text means under the rules."""

import random

import msgspec
import pytest

from companion.cardtext.clauses.summons import summonable
from companion.cardtext.reading import read_card
from companion.engine.cards import MOMENTS, Card, Manual
from tests.support.game import damage, do, draw, heal, minion, spell, summon

MINION = Card(kind="minion", cost=0, attack=1, health=1)
SPELL = Card(kind="spell", cost=0)


def buff(to, **bonus):
    return do("buff", to, **bonus)


def crystals(amount, to="own_hero", lasting=False):
    return do("crystals", to, amount=amount, lasting=lasting)


SPELLS = [
    ("Deal 3 damage.", "Zadaj 3 pkt. obrażeń.", [damage(3)]),
    ("deal two damage to a minion", "zadaj dwa obrazenia poddanemu", [damage(2, "minion")]),
    ("Deal 1 damage to an enemy minion.", "Zadaj 1 obrażenie wybranemu wrogiemu Poddanemu.", [damage(1, "enemy_minion")]),
    ("Deal 2 damage to all enemy minions", "Zadaj 2 obrażenia wszystkim wrogim Poddanym", [damage(2, "enemy_minions")]),
    ("Deal 5 damage to the enemy hero.", "Zadaj pięć obrażeń Bohaterowi przeciwnika.", [damage(5, "enemy_hero")]),
    ("Deal 1 damage to ALL characters!", "Zadaj 1 pkt obrażeń WSZYSTKIM postaciom!", [damage(1, "everyone")]),
    ("Deal 2 damage to each enemy.", "Zadaj po 2 obrażenia wszystkim wrogom.", [damage(2, "enemies")]),
    ("Deal 4 damage to a minion or hero.", "Zadaj 4 obrażenia Poddanemu lub Bohaterowi.", [damage(4)]),
    ("Restore 6 Health.", "Przywróć 6 punktów zdrowia.", [heal(6)]),
    ("Heal your hero for 4.", "Ulecz swojego Bohatera o 4.", [heal(4, "own_hero")]),
    ("Restore 2 Health to all friendly characters.", "Przywróć 2 pkt. życia wszystkim przyjaznym postaciom.", [heal(2, "allies")]),
    ("Destroy an enemy minion.", "Zniszcz wrogiego stronnika.", [do("destroy", "enemy_minion")]),
    ("Destroy all minions.", "Zniszcz wszystkich Poddanych.", [do("destroy", "all_minions")]),
    ("Give a minion +2/+3 and Taunt.", "Daj Poddanemu +2/+3 i Prowokację.", [buff("minion", attack=2, health=3, keywords=["intercept"])]),
    ("Give a minion +1/+1. (+1 Attack/+1 Health)", "+1 do ataku i +1 do zdrowia", [buff("minion", attack=1, health=1)]),
    ("An enemy minion gets −2 Attack.", "Zmniejsz atak wrogiego Poddanego o 2.", [buff("enemy_minion", attack=-2)]),
    ("Give your minions +2 Attack until end of turn.", "Twoi Poddani otrzymują +2 do ataku w tej turze.", [buff("own_minions", attack=2, this_turn=True)]),
    ("Set a minion's Attack to 1.", "Zmień atak Poddanego na 1.", [do("set", "minion", attack=1)]),
    ("Draw three cards.", "Dobierz trzy karty.", [draw(3)]),
    ("Each player draws a card.", "Każdy gracz dobiera kartę.", [draw(), do("draw", "enemy_hero", amount=1)]),
    ("Gain 2 Mana Crystals this turn only.", "Zyskujesz 2 Kryształy Mocy w tej rundzie.", [crystals(2)]),
    ("Gain an empty crystal.", "Otrzymujesz pusty kryształ many.", [crystals(1, lasting=True)]),
    ("Your opponent loses 1 crystal next turn.", "Przeciwnik traci 1 Kryształ w następnej turze.", [crystals(-1, "enemy_hero")]),
    ("Summon a 2/3 Ram with Intercept.", "Przywołaj Ram 2/3 z Przechwyceniem.", [summon(2, 3, name="Ram", keywords=["intercept"])]),
    ("Deal 2 damage. Draw a card.", "Zadaj 2 obrażenia, a następnie dobierz kartę.", [damage(2), draw()]),
    ("Deal 1 damage to a minion and give it +3 Attack.", "Zadaj 1 obrażenie Poddanemu i daj mu +3 do ataku.", [damage(1, "minion"), buff("minion", attack=3)]),
    ("Deal 5 damage to a minion and 2 damage to your hero.", "Zadaj 5 obrażeń Poddanemu oraz 2 obrażenia swojemu Bohaterowi.", [damage(5, "minion"), damage(2, "own_hero")]),
    ("Silence a minion.", "Ucisz Poddanego.", [do("silence", "minion")]),
    ("Return an enemy minion to its owner's hand.", "Cofnij wrogiego Poddanego do ręki właściciela.", [do("return_to_hand", "enemy_minion")]),
]  # fmt: skip
MINIONS = [
    ("Intercept. Deathrattle: draw a card.", "Przechwycenie. Pośmiertnie: dobierz kartę.", {"keywords": ["intercept"], "deathrattle": [draw()]}),
    ("Charge Windfury Taunt", "Szarża Furia wichru Prowokacja", {"keywords": ["charge", "intercept", "frenzy"]}),
    ("Frenzy (It attacks twice a turn.)", "Szalony atak (może zaatakować dwukrotnie)", {"keywords": ["frenzy"]}),
    ("<b>Spell Damage +2</b>", "Moc czaru +2", {"spell_power": 2}),
    ("Spell Power", "Obrażenia zaklęć +1", {"spell_power": 1}),
    ("Enrage: +2 Attack", "Zapalnik: +2 do ataku", {"fuse": {"attack": 2}}),
    ("Has +1 Attack and Frenzy while damaged.", "Szał: Szalony atak i +1 do ataku.", {"fuse": {"attack": 1, "keywords": ["frenzy"]}}),
    ("Fuse: draw a card.", "Zapalnik: dobierz kartę.", {"fuse": {"effects": [draw()]}}),
    ("Taunt Battlecry: Deal 1 damage Deathrattle: Draw a card", "Prowokacja Okrzyk bojowy: Zadaj 1 obrażenie Agonia: Dobierz kartę", {"keywords": ["intercept"], "entry": [damage(1)], "deathrattle": [draw()]}),
    ("Entry and Deathrattle: draw a card.", "Wejście i Pośmiertnie: dobierz kartę.", {"entry": [draw()], "deathrattle": [draw()]}),
    ("Entry: gain +1/+1. Charge.", "Wejście: otrzymuje +1/+1. Szarża.", {"entry": [buff("self", attack=1, health=1)], "keywords": ["charge"]}),
    ("Entry: deal 1 damage to all other minions.", "Wejście: zadaj 1 obrażenie wszystkim pozostałym Poddanym.", {"entry": [damage(1, "other_minions")]}),
    ("Your other minions have +1 Attack.", "Twoi pozostali Poddani mają +1 do ataku.", {"auras": [{"to": "other_own_minions", "attack": 1}]}),
    ("At the end of your turn, draw a card.", "Na koniec twojej tury dobierz kartę.", {"turn_end": [draw()]}),
    ("At the start of your turn, gain +1 Health.", "Otrzymuje +1 do zdrowia na początku twojej tury.", {"turn_start": [buff("self", health=1)]}),
]  # fmt: skip
# The reader must leave each of these texts wholly to the players.
MISLEADING_SPELLS = [
    "Zadaj 3 obrażenia przeciwnikowi.",
    "Deal 2 damage to two minions.",
    "Zadaj 2 obrażenia dwóm Poddanym.",
    "Summon a random 2/2 Goat.",
    "Przywołaj losową Kozę 2/2.",
    "Summon a 1/1 Lamb with Deathrattle: draw a card.",
    "Summon a damaged 3/3 Bull.",
    "Summon a Wolf.",
    "Przywołaj Wilka.",
    "Zadaj 2 obrażenia. Jeśli nie masz kart, zadaj 4.",
    "Deal 4 damage. It can only target minions.",
    "Zadaj 4 obrażenia. Celem może być tylko Poddany.",
    "Toss a coin. On heads, draw a card. Gain 1 crystal.",
    "Rzuć monetą. Dobierz kartę.",
    "Deal 2 damage or draw a card.",
    "Zadaj 2 obrażenia albo dobierz kartę.",
    "Give your hero +2 Attack this turn.",
    "Daj swojemu Bohaterowi +2 do ataku w tej turze.",
    "Zadaj 1 obrażenie wszystkim innym Poddanym.",
    "Gain 2 crystals next turn.",
    "Zyskujesz 2 Kryształy w następnej turze.",
    "Zadaj 3 obrażenia (podzielone między wrogów).",
]
MISLEADING_MINIONS = [
    "Charge (only while you hold no cards)",
    "Frenzy: draw a card.",
    "Entry: deal 1 damage. Combo: deal 2 damage.",
    "Wejście: dobierz kartę. Jeśli masz 7 Kryształów, zamiast tego dwie.",
    "Deal 2 damage.",
    "Zapalnik: +1/+1",
]


def each_text(cases):
    return [(text, *rest) for english, polish, *rest in cases for text in (english, polish)]


def acted_on(card):
    effects = [effect for moment in MOMENTS for effect in card.at(moment) if not isinstance(effect, Manual)]
    fuse = card.fuse and (card.fuse.attack or card.fuse.keywords)
    return effects or card.keywords or card.spell_power or card.auras or fuse


def left_text(card):
    texts = [effect.text for moment in MOMENTS for effect in card.at(moment) if isinstance(effect, Manual)]
    return " ".join([*texts, card.note or ""]).strip()


@pytest.mark.parametrize(("text", "effects"), each_text(SPELLS))
def test_spells(text, effects):
    assert read_card(SPELL, text) == msgspec.convert(spell(*effects), Card)


@pytest.mark.parametrize(("text", "abilities"), each_text(MINIONS))
def test_minions(text, abilities):
    assert read_card(MINION, text) == msgspec.convert(minion(**abilities), Card)


@pytest.mark.parametrize(
    ("bare", "text"),
    [(SPELL, text) for text in MISLEADING_SPELLS] + [(MINION, text) for text in MISLEADING_MINIONS],
)
def test_misleading_texts_are_left_whole(bare, text):
    card = read_card(bare, text)
    assert not acted_on(card)
    assert left_text(card).rstrip(".") in text
    assert len(left_text(card)) >= len(text.split(": ", 1)[-1].rstrip("."))


def test_what_is_understood_stays_beside_what_is_not():
    card = read_card(MINION, "Taunt. Entry: deal 2 damage. Shuffle your deck. Can't be healed.")
    expected = minion(
        keywords=["intercept"], entry=[damage(2), do("manual", text="Shuffle your deck.")], note="Can't be healed."
    )
    assert card == msgspec.convert(expected, Card)


def test_a_second_target_is_left_because_aimed_effects_share_one():
    card = read_card(SPELL, "Deal 2 damage to a minion. Restore 2 Health.")
    assert card.effects[1] == Manual("Restore 2 Health.")


@pytest.mark.parametrize(
    ("name", "text"),
    [("Jagnię", "Przywołaj dwa Jagnięta."), ("Baranek", "Przyzwij 2 Baranki 1/1"), ("Wolf", "Summon two Wolves.")],
)
def test_a_summon_finds_its_card_by_any_form_of_the_name(name, text):
    known = Card(name=name, kind="minion", cost=None, attack=1, health=1, keywords=("charge",))
    (effect,) = read_card(SPELL, text, summonable([known])).effects
    assert (effect.card, effect.count) == (known, 2)


@pytest.mark.parametrize("seed", range(10))
def test_a_strange_word_in_a_sentence_stops_it_being_read(seed):
    rng = random.Random(seed)
    for text, _ in each_text(SPELLS):
        one_clause = not any(joint in text for joint in (" and give", " i daj", "następnie"))
        if (
            one_clause
            and "ummon" not in text
            and "Przyw" not in text
            and "." not in text.replace("pkt.", "").rstrip(".")
        ):
            words = text.rstrip(".!").split()
            words.insert(rng.randint(0, len(words)), rng.choice(("sometimes", "czasem", "maybe", "if", "chyba")))
            assert not acted_on(read_card(SPELL, " ".join(words))), words


@pytest.mark.parametrize("seed", range(10))
def test_any_text_gives_a_card(seed):
    rng = random.Random(seed)
    words = " ".join([text for text, _ in each_text(SPELLS + MINIONS)] + MISLEADING_SPELLS + MISLEADING_MINIONS).split()
    words += [*'.,:;!"()[]/+-', "999", "0", "0/0", "1000", "٣", "½", "İ", "ß", "\x00", "💥", "+999/+999"]
    for _ in range(300):
        bare = rng.choice((MINION, SPELL))
        card = read_card(bare, rng.choice((" ", " ", "")).join(rng.choices(words, k=rng.choice((1, 3, 6, 12, 300)))))
        assert msgspec.json.decode(msgspec.json.encode(card), type=Card) == card
