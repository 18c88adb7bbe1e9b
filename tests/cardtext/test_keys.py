"""The pad's keys write a text, and that text reads as exactly what was keyed."""

import random

import pytest
from msgspec.structs import replace

from companion.cardtext import describing
from companion.cardtext.pad import key_effects
from companion.cardtext.pad.keys import BLANK, Keys
from companion.cardtext.pad.text_editing import CHEAPER_SPELLS, Text, is_secret
from companion.cardtext.reading import read_card
from companion.engine import cards
from companion.engine.cards import Aura, Fuse, Manual, ordered

LANGUAGES = ("en", "pl")


def keys_for(kind, language, text="", presses=""):
    keys = Keys(Text(text, BLANK[kind], language, read_card))
    for key in presses.split():
        keys.press(key)
    return keys


@pytest.mark.parametrize(
    ("kind", "presses", "english", "polish"),
    [
        ("spell", "damage:3", "Deal 3 damage.", "Zadaj 3 obrażenia."),
        ("spell", "damage:3 damage:5 to:minion", "Deal 5 damage to a minion.", "Zadaj 5 obrażeń Poddanemu."),
        ("spell", "damage:3 damage:3", "", ""),
        (
            "spell",
            "heal:2 to:own_hero do:draw amount:2",
            "Restore 2 Health to your hero. Draw 2 cards.",
            "Przywróć 2 punkty Zdrowia swojemu Bohaterowi. Dobierz 2 karty.",
        ),
        (
            "spell",
            "do:summon count:2 health:2 with:charge",
            "Summon two 1/2 minions with Charge.",
            "Przywołaj dwóch Poddanych 1/2 z Szarżą.",
        ),
        (
            "minion",
            "moment:deathrattle do:draw panel: keyword:intercept",
            "Intercept. Deathrattle: Draw a card.",
            "Przechwycenie. Pośmiertnie: Dobierz kartę.",
        ),
        ("minion", "moment:entry damage:1 do:draw drop:0", "Entry: Draw a card.", "Wejście: Dobierz kartę."),
        ("minion", "keyword:charge moment:entry damage:1 do:draw panel: moment:entry", "Charge.", "Szarża."),
        ("spell", "do:freeze to:enemy_hero", "Freeze the enemy hero.", "Zamroź wrogiego Bohatera."),
        ("spell", "do:destroy to:enemy_minion", "Destroy an enemy minion.", "Zniszcz wrogiego Poddanego."),
        ("minion", "moment:fuse_bonus attack:3", "Fuse: +3 Attack.", "Zapalnik: +3 do Ataku."),
    ],
)
def test_keys_write_as_a_card_is_printed(kind, presses, english, polish):
    assert [keys_for(kind, language, presses=presses).text.words for language in LANGUAGES] == [english, polish]


@pytest.mark.parametrize(
    ("typed", "presses", "written"),
    [
        ("Sheep. Taunt, Charge. It bleats.", "keyword:intercept", "Sheep. Charge. It bleats."),
        ("Sheep. It bleats", "keyword:charge", "Sheep. Charge. It bleats."),
        ("Charge\nEntry: give a minion Charge", "keyword:charge", "Entry: give a minion Charge."),
        ("Can't be targeted. Szarża.", "keyword:elusive", "Szarża."),
        ("Battlecry: sing. Spell Damage +1", "spell_power:2", "Spell Power +2. Battlecry: sing."),
        ("Taunt, Deathrattle: draw a card", "moment:deathrattle", "Intercept."),
        ("Battlecry and Deathrattle: Draw a card.", "moment:entry", "Deathrattle: Draw a card."),
        ("Secret: Sing.", "keyword:charge", "Secret: Sing. Charge."),
        ("Szarża", "+keyword:charge +keyword:frenzy", "Szarża. Frenzy."),
        ("Entry: deal 2 damage", "+moment:entry +damage:2", "Entry: deal 2 damage"),
        ("Battlecry: sing. Dance. Deathrattle: draw a card.", "moment:entry", "Deathrattle: draw a card."),
    ],
)
def test_a_key_leaves_the_other_typed_words_alone(typed, presses, written):
    assert keys_for("minion", "en", typed, presses).text.words == written


@pytest.mark.parametrize(
    ("typed", "presses", "written"),
    [
        ("Deal 3 damage and gain 3 Armor.", "damage:3", "Deal 3 damage and gain 3 Armor."),
        ("Gain 3 Armor and deal 3 damage.", "damage:4", "Gain 3 Armor and deal 4 damage."),
        (
            "Zadaj dwa obrażenia Bestii i dobierz kartę.",
            "do:draw damage:4",
            "Zadaj 4 obrażenia Bestii i dobierz kartę.",
        ),
        ("Restore 2 Health. Sing.", "heal:5", "Restore 5 Health. Sing."),
        ("Deal 3 damage to a Beast.", "another: damage:3", "Deal 3 damage to a Beast. Deal 3 damage."),
        ("Deal 3 damage to a Beast.", "heal:3", "Deal 3 damage to a Beast. Restore 3 Health."),
    ],
)
def test_a_key_never_repeats_an_effect_that_was_typed(typed, presses, written):
    assert keys_for("spell", "en", typed, presses).text.words == written


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_second_aimed_effect_is_asked_about_unless_it_names_the_same_target(language):
    first, second = keys_for("spell", language, presses="damage:2 another: heal:3").text.card.effects
    assert (first, type(second)) == (cards.Damage("any", 2), Manual)
    assert read_card(BLANK["spell"], second.text).effects == (cards.Heal("any", 3),)
    same = keys_for("spell", language, presses="damage:2 another: heal:3 to:same heal:4").text.card.effects
    assert same[1] == cards.Heal(cards.Pick(ref="target"), 4)


def key_an_effect(keys, rng, *, may_aim):
    """Press random keys for one effect, and return the effect that they stand for."""
    moment = keys.moment
    if moment in key_effects.BONUSES:
        effect = key_effects.BONUSES[moment]
    else:
        verb = rng.choice(list(key_effects.VERBS))
        keys.press("another:")
        keys.press(f"do:{verb}")
        effect = key_effects.initial_effect(verb, moment)
    for _ in range(rng.randrange(4)):
        assert keys.effect == effect, keys.text.words
        fixed = key_effects.verb_of(effect) == "freeze"
        numbers = [] if fixed else ["attack"] if moment == "fuse_bonus" else key_effects.numbers_of(effect)
        choices = [(name, str(rng.randint(2, 9))) for name in numbers]
        choices = [(name, value) for name, value in choices if key_effects.numbers_of(effect)[name] != int(value)]
        choices += [("switch", name) for name in key_effects.switches_of(effect, moment)]
        choices += [("to", rng.choice(keys.targets))] if keys.targets else []
        choices += [("with", rng.choice(key_effects.GIFTS))] if key_effects.keywords_of(effect) is not None else []
        name, value = rng.choice(choices)
        keys.press(f"{name}:{value}")
        effect = key_effects.after_key(effect, moment, name, value)
    if cards.aimed((effect,)) and not may_aim:
        keys.press(f"drop:{keys.text.indexes_of(moment)[-1]}")
        return ()
    return (effect,)


def with_moment(card, moment, effects):
    fuse = card.fuse or Fuse()
    if moment in key_effects.TRIGGERS:
        bare = key_effects.TRIGGERS[moment]
        others = tuple(one for one in card.triggers if replace(one, effects=()) != bare)
        return replace(card, triggers=others + (replace(bare, effects=effects),) * bool(effects))
    if moment == "auras":
        return replace(card, auras=tuple(Aura(one.to, one.attack, one.health, one.keywords) for one in effects))
    if moment == "fuse_bonus":
        fuse = Fuse(*((effects[0].attack, effects[0].keywords) if effects else (0, ())), fuse.effects)
    elif moment == "fuse":
        fuse = replace(fuse, effects=effects)
    else:
        return replace(card, **{moment: effects})
    return replace(card, fuse=None if fuse == Fuse() else fuse)


def key_a_moment(keys, rng):
    effects = ()
    for _ in range(1 if keys.moment in key_effects.BONUSES else rng.randint(1, 3)):
        effects += key_an_effect(keys, rng, may_aim=not cards.aimed(effects))
    return effects


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", BLANK)
def test_any_keys_give_a_text_that_reads_as_the_keyed_card(kind, language):
    for seed in range(40):
        rng, keys, card = random.Random(seed), keys_for(kind, language), BLANK[kind]
        if kind == "spell":
            card = replace(card, effects=key_a_moment(keys, rng))
        for _ in range(rng.randint(1, 5)):
            keys.press("panel:more")
            what = rng.choice(("keyword", "overload", "spell_power", "cheaper_spells", "moment", "moment", "moment"))
            if what == "overload" or (what, kind) == ("spell_power", "minion"):
                keys.press(f"{what}:{(number := rng.randint(1, 2))}")
                card = replace(card, **{what: 0 if getattr(card, what) == number else number})
            elif what == "keyword":
                keyword = rng.choice(key_effects.GIFTS if kind == "minion" else cards.SPELL_KEYWORDS)
                keys.press(f"keyword:{keyword}")
                card = replace(card, keywords=ordered(tuple({*card.keywords} ^ {keyword})))
            elif (what, kind) == ("cheaper_spells", "minion"):
                keys.press("cheaper_spells:")
                card = replace(card, prices=() if card.prices else (CHEAPER_SPELLS,))
            elif kind == "minion":
                keys.press(f"moment:{(moment := rng.choice(key_effects.MOMENTS))}")
                card = with_moment(card, moment, key_a_moment(keys, rng) if keys.moment else ())
            read = read_card(BLANK[kind], keys.text.words)
            assert read == card, (seed, keys.text.words, describing.text(read, "en"), describing.text(card, "en"))


@pytest.mark.parametrize(
    ("text", "kind", "secret"),
    [
        ("Secret: When attacked, draw a card.", "spell", True),
        (" <b>SEKRET</b> gdy wróg zaatakuje", "spell", True),
        ("Sekret. Dobierz kartę.", "minion", True),
        ("Secret cards cost 1 less.", "minion", False),
        ("sekret gdy wróg atakuje, zniszcz go", "minion", True),
        ("Secret when attacked, draw a card", "minion", True),
        ("Deal 2 damage. Secret: When attacked, draw a card.", "spell", True),
        ("Szarża\nSekret: gdy wróg atakuje, zniszcz go", "minion", True),
        ("Entry: Destroy a Secret. Secrets cost 1 more.", "minion", False),
        ("Secretly draw a card.", "spell", False),
        ("Destroy a Secret.", "spell", False),
    ],
)
def test_a_secret_is_known_by_its_first_word(text, kind, secret):
    assert is_secret(text, kind) is secret
