"""An effect is left to the players if words that the reader doesn't understand may restrict it."""

import pytest

from companion.cardtext.ambiguities import with_answer
from companion.cardtext.reading import read, read_card
from companion.engine.cards import Buff, Damage, Manual, Summon
from tests.cardtext.test_card_text import MINION, SPELL
from tests.cardtext.test_every_word import shown


@pytest.mark.parametrize(
    "text",
    [
        "Summon a 1/1 rat nearby.",
        "Summon a 2/2 wolf asleep.",
        "Summon a 1/1 flying rat.",
        "Summon a 1/1 Rat Instead.",
        "Zadaj 2 obrażenia wszystkim poddanym. Owce są bezpieczne.",
        "Deal 4 damage to a minion. Half to Dragons.",
        "Draw 3 cards. You need 2 Sheep to play this.",
        "Zadaj 5 obrażeń. Rzuć monetą, czy trafi.",
        "Sacrifice a goat. Draw 2 cards.",
        "Zapłać 2 życia. Dobierz kartę.",
        "Give Your Best Minion +1/+1.",
        "Zniszcz Małego poddanego.",
    ],
)
def test_a_spell_that_unread_words_may_limit_is_left_whole(text):
    assert read_card(SPELL, text).effects == (Manual(text),)


@pytest.mark.parametrize(
    "text",
    [
        "Taunt (must be attacked first by flying minions)",
        "Charge (can attack minions immediately)",
        "Szalony atak (może zaatakować dwukrotnie tego samego smoka)",
        "Can't attack Sheep.",
        "Taunt. Loses it when damaged.",
        "Twoje owce mają +1 ataku. Czarne nie.",
    ],
)
def test_a_lasting_ability_that_unread_words_may_limit_is_a_note(text):
    card = read_card(MINION, text)
    assert (card.note, card.keywords, card.auras) == (text, (), ())


@pytest.mark.parametrize("limit", ["Your Sheep are safe.", "Can't hurt Sheep.", "Taunt. Sheep survive."])
def test_a_limit_after_an_entry_leaves_the_entry(limit):
    text = f"Deal 2 damage to all minions. {limit}"
    assert read_card(MINION, f"Entry: {text}").entry == (Manual(text),)


@pytest.mark.parametrize(
    "action", ["Gain 3 Armor.", "Shuffle your deck.", "If you are holding a Dragon, gain 3 Armor."]
)
def test_an_unread_action_lets_the_effect_before_it_run(action):
    assert read_card(SPELL, f"Deal 2 damage. {action}").effects == (Damage("any", 2), Manual(action))


def test_the_hero_that_was_attacked_may_be_the_one_who_discards():
    assert shown(read_card(MINION, "Gdy zaatakuje bohatera, odrzuca kartę.")) == "odrzuca kartę."


@pytest.mark.parametrize(
    "text",
    [
        "Wejście: przywołaj Wilka 2/2. Na koniec twojej tury otrzymuje +1/+1.",
        "Entry: Summon a 2/2 Wolf. At the end of your turn, gains +1/+1.",
    ],
)
def test_an_ability_with_no_subject_after_a_summon_is_asked_about(text):
    card, (question,) = read(MINION, text)
    assert question.choices == ("self", "summoned", "by_hand")
    assert isinstance(card.entry[0], Summon)
    assert not card.turn_end

    growth = (Buff("self", 1, 1),)
    assert read_card(with_answer(MINION, question.key, "self"), text).turn_end == growth
    wolfs = read_card(with_answer(MINION, question.key, "summoned"), text)
    assert not wolfs.turn_end
    assert wolfs.entry[1].to.ref == "affected"
    assert [(one.on, one.effects) for one in wolfs.entry[1].triggers] == [("turn_end", growth)]
    assert read_card(MINION, text.replace("2/2. ", "2/2.\n").replace("Wolf. ", "Wolf.\n")).turn_end == growth


def test_the_target_may_still_be_meant_after_the_minion_itself_gained():
    (question,) = read(MINION, "Entry: Deal 1 damage to a minion and gain +1/+1. Freeze it.").questions
    assert question.choices == ("self", "target", "by_hand")
