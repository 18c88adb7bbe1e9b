"""These tests compare texts that use pronouns, implied subjects, tribes, mana and prices with plainer wordings."""

import msgspec
import pytest
from msgspec.structs import replace

from companion.cardtext import lexicon
from companion.cardtext.ambiguities import BY_HAND, with_answer
from companion.cardtext.clauses.summons import summonable
from companion.cardtext.reading import read, read_card
from companion.cardtext.tribes import tribes_used
from companion.engine.cards import Manual
from tests.cardtext.test_card_text import MINION, SPELL
from tests.cardtext.test_every_word import shown
from tests.support.game import Game

PLAIN = [
    (MINION, "At the end of your opponent's turn, deal 2 damage to them.", "At the end of your opponent's turn, deal 2 damage to the enemy hero."),
    (MINION, "Na początku tury rywala zadaj mu 1 obrażenie.", "At the start of your opponent's turn, deal 1 damage to the enemy hero."),
    (MINION, "Gdy przeciwnik rzuci zaklęcie, dobiera kartę.", "Whenever your opponent casts a spell, your opponent draws a card."),
    (MINION, "Gdy przeciwnik rzuci zaklęcie, dobierz kartę.", "Whenever your opponent casts a spell, you draw a card."),
    (MINION, "Gdy przeciwnik rzuci zaklęcie, otrzymuje +1/+1.", "Whenever your opponent casts a spell, give this minion +1/+1."),
    (MINION, "Gdy przeciwnik dobierze kartę, otrzymuje 1 obrażenie.", "Whenever your opponent draws a card, deal 1 damage to the enemy hero."),
    (MINION, "Whenever your opponent plays a minion, they discard a card.", "Whenever your opponent plays a minion, your opponent discards a card."),
    (MINION, "Whenever your opponent plays a minion, they take 1 damage.", "Whenever your opponent plays a minion, deal 1 damage to the enemy hero."),
    (MINION, "When this kills a minion, it gains +1/+1.", "When this kills a minion, give this minion +1/+1."),
    (MINION, "Whenever this attacks a minion, it gains +1 Attack.", "Whenever this attacks a minion, give this minion +1 Attack."),
    (MINION, "Whenever this attacks a minion, silence it.", "Whenever this attacks a minion, silence the other piece."),
    (MINION, "Whenever a minion attacks this, it takes 2 damage.", "Whenever a minion attacks this, deal 2 damage to that piece."),
    (MINION, "Whenever another minion dies, it gains +1 Attack.", "Whenever another minion dies, give this minion +1 Attack."),
    (MINION, "Whenever you cast a spell, it gains +1 Attack.", "Whenever you cast a spell, give this minion +1 Attack."),
    (MINION, "Entry: Summon two 1/1 Rats. They have Taunt.", "Entry: Summon two 1/1 Rats with Taunt."),
    (MINION, "Entry: Give a minion +2/+2. When it dies, draw a card.", 'Entry: Give a minion +2/+2 and "Deathrattle: Draw a card."'),
    (MINION, "Deathrattle: it deals 2 damage to all enemies.", "Deathrattle: deal 2 damage to all enemies."),
    (MINION, "Przy wejściu: dobierz kartę.", "Entry: draw a card."),
    (MINION, "Entry: Destroy a Sheep and gain +1/+1.", "Entry: Destroy a Sheep. If you do, gain +1/+1."),
    (MINION, "Wejście: zniszcz swojego Poddanego. Otrzymuje +2/+2.", "Entry: Destroy a friendly minion. If you do, gain +2/+2."),
    (MINION, "Entry: Discard a card and gain +2/+2.", "Entry: If you have at least 1 card in hand, discard a card, then gain +2/+2."),
    (MINION, "Entry: Destroy a Sheep, then gain +1/+1.", "Entry: Destroy a Sheep. If you do, gain +1/+1."),
    (MINION, "Entry: Destroy a friendly Sheep. Draw 2 cards.", "Entry: Destroy a friendly Sheep. If you do, draw 2 cards."),
    (MINION, "Ilekroć zaatakuje wrogiego bohatera, zadaj mu 2 obrażenia.", "Whenever this attacks the enemy hero, deal 2 damage to the enemy hero."),
    (MINION, "Entry: Deal 2 damage to a minion. If it dies, it gains +1/+1.", "Entry: Deal 2 damage to a minion. If it dies, gain +1/+1."),
    (MINION, "Wejście: wybierz Poddanego. Otrzymuje +2/+2.", "Entry: Give a minion +2/+2."),
    (SPELL, "Summon a 1/1 Rat. It has Charge.", "Summon a 1/1 Rat with Charge."),
    (SPELL, "Przeciwnik dobiera kartę. Potem odrzuca kartę.", "Your opponent draws a card. Your opponent discards a card."),
    (SPELL, "Your opponent summons a 1/1 Rat and draws a card.", "Summon a 1/1 Rat for your opponent. Your opponent draws a card."),
    (SPELL, "Each player draws a card and discards a card.", "Each player draws a card. Each player discards a card."),
    (SPELL, "Zadaj sobie 2 obrażenia.", "Deal 2 damage to your hero."),
    (SPELL, "Odrzuć kartę z ręki.", "Discard a card."),
    (SPELL, "Gain 1 mana.", "Gain 1 crystal this turn."),
    (SPELL, "Przeciwnik traci 2 punkty many.", "Your opponent loses 2 crystals next turn."),
    (SPELL, "Gain 1 mana permanently.", "Gain an empty crystal."),
]  # fmt: skip
DOUBTFUL = [
    (SPELL, "Zadaj 3 obrażenia przeciwnikowi.", {"enemy_hero": "Deal 3 damage to the enemy hero.", "any_enemy": "Deal 3 damage to an enemy."}),
    (MINION, "Wejście: zadaj sobie 2 obrażenia.", {"own_hero": "Entry: deal 2 damage to your hero.", "self": "Entry: deal 2 damage to itself."}),
    (MINION, "Pośmiertnie: przywołaj Golem 5/5. Nie może atakować.", {"self": "Can't attack. Deathrattle: summon a 5/5 Golem.", "summoned": "Deathrattle: summon a 5/5 Golem with Can't attack."}),
    (MINION, "Wejście: daj Poddanemu +2/+2. Gdy zginie, dobierz kartę.", {"self": "Entry: give a minion +2/+2. Deathrattle: draw a card.", "target": 'Entry: give a minion +2/+2 and "Deathrattle: draw a card."'}),
    (MINION, "Ilekroć zagrasz Poddanego, otrzymuje +1/+1.", {"self": "Whenever you play a minion, gain +1/+1.", "that": "Whenever you play a minion, give it +1/+1."}),
    (MINION, "Whenever this attacks a minion, it takes 1 damage.", {"opposite": "Whenever this attacks a minion, deal 1 damage to the other piece.", "self": "Whenever this attacks a minion, deal 1 damage to this minion."}),
    (MINION, "Na początku tury przeciwnika dobiera kartę.", {"enemy_hero": "At the start of your opponent's turn, your opponent draws a card.", "own_hero": "At the start of your opponent's turn, draw a card."}),
]  # fmt: skip


@pytest.mark.parametrize(("bare", "text", "plain"), PLAIN)
def test_what_fits_one_thing_is_read(bare, text, plain):
    assert read(bare, text) == (read_card(bare, plain), ())
    assert not shown(read_card(bare, plain))


@pytest.mark.parametrize(("bare", "text", "ways"), DOUBTFUL)
def test_what_fits_two_things_is_asked_and_left_until_answered(bare, text, ways):
    reading = read(bare, text)
    (question,) = reading.open_questions
    assert question.choices == (*ways, BY_HAND)
    assert text.split()[-1] in shown(reading.card)
    for language in lexicon.LANGUAGES:
        assert question.sentence in text
        assert question.sentence in question.asked(language)
        assert len(set(question.labels(language).values())) == len(question.choices)
    for choice, plain in ways.items():
        settled = read(with_answer(bare, question.key, choice), text)
        assert not settled.open_questions
        assert not shown(settled.card)
        assert replace(settled.card, answers=()) == read_card(bare, plain)
        assert [(one.question, one.choice) for one in settled.card.answers] == [(question.key, choice)]
    by_hand = read(with_answer(bare, question.key, BY_HAND), text)
    assert not by_hand.open_questions
    assert replace(by_hand.card, answers=()) == reading.card


def test_an_answer_outlives_a_changed_number_but_not_changed_words():
    (question,) = read(SPELL, "Zadaj 3 obrażenia przeciwnikowi.").questions
    bare = with_answer(SPELL, question.key, "enemy_hero")
    assert not read(bare, "Dobierz kartę. Zadaj 4 obrażenia przeciwnikowi.").open_questions
    other = read(bare, "Przywróć 3 zdrowia przeciwnikowi.")
    assert other.open_questions
    assert not other.card.answers


def test_an_answer_that_is_no_choice_is_ignored():
    text = "Zadaj 3 obrażenia przeciwnikowi."
    (question,) = read(SPELL, text).questions
    assert read(with_answer(SPELL, question.key, "self"), text) == read(SPELL, text)


@pytest.mark.parametrize(
    "text",
    [
        "Entry: Draw a card. It has Charge.",
        "Entry: Destroy a minion. Deathrattle: Resummon it.",
        "Entry: Give a minion +2/+2. At the end of your turn, destroy it.",
        "Whenever another minion dies, give it +1/+1.",
        "Wejście: zamroź wszystkich wrogich Poddanych. Nie mogą atakować.",
        "Entry: Deal 2 damage to the enemy hero. It can't attack.",
        "Gdy gracz rzuci zaklęcie, dobiera kartę.",
        "Gdy przeciwnik rzuci zaklęcie, niszczy swojego Poddanego.",
    ],
)
def test_what_fits_nothing_playable_is_left(text):
    assert shown(read_card(MINION, text)).endswith(" ".join(text.split()[-2:]))


@pytest.mark.parametrize("word", ["Trample", "Regeneracja", "Goblin"])
@pytest.mark.parametrize("form", ["{}. Charge", "{}, Charge", "{}\nCharge"])
def test_an_unknown_word_is_a_note_unless_a_card_makes_it_a_tribe(word, form):
    text, charging = form.format(word), replace(MINION, keywords=("charge",))
    assert read_card(MINION, text) == replace(charging, note=f"{word}.")
    assert read_card(MINION, text, tribes={word}) == replace(charging, tribes=(word,))
    assert read_card(replace(MINION, tribes=(word,)), text) == replace(charging, tribes=(word,))


def test_a_word_that_the_text_uses_as_a_tribe_is_a_tribe():
    assert tribes_used("Your other Goblins have Trample.") == {"Goblin"}
    assert read_card(MINION, "Goblin. Your other Goblins have +1 Attack.").tribes == ("Goblin",)


def test_an_unknown_word_alone_in_a_sentence_is_no_tribe():
    text = "If you have Trample, draw a card."
    assert read_card(SPELL, text).effects == (Manual(text),)
    assert not shown(read_card(SPELL, "Destroy a Goblin.", tribes={"Gobliny"}))


@pytest.mark.parametrize(
    "price", ["Destroy a Sheep", "Return a friendly Sheep to your hand", "Destroy a random friendly Sheep"]
)
@pytest.mark.parametrize(("tribe", "stats"), [("Sheep", (2, 2)), ("Wolf", (1, 1))])
def test_a_reward_is_given_only_when_its_price_is_paid(price, tribe, stats):
    game = Game()
    game.put("a", tribes=[tribe])
    (other,) = game.ids("a")
    card = msgspec.to_builtins(read_card(MINION, f"Entry: {price} and gain +1/+1."))
    game.play(card, other if tribe == "Sheep" and "random" not in price else None)
    assert game.stats(game.ids("a")[-1]) == stats


def test_a_sentence_may_repeat_what_the_summoned_card_has():
    rat = replace(MINION, name="Rat", cost=None, keywords=("charge",))
    (effect,) = read_card(SPELL, "Summon a 1/1 Rat. It has Charge.", summonable([rat])).effects
    assert effect.card == rat


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Zniszcz Latającego Poddanego.", "Latającego"),
        ("Zniszcz wszystkich Latających Poddanych.", "Latających"),
        ("Give your Spooky minions +1 Attack.", "Spooky"),
    ],
)
def test_an_unknown_word_before_minion_is_a_tribe_only_if_a_card_makes_it_one(text, word):
    assert read_card(SPELL, text).effects == (Manual(text),)
    assert tribes_used(text) == set()
    assert not shown(read_card(SPELL, text, tribes={word}))


@pytest.mark.parametrize(
    ("event", "action", "anyone"),
    [
        ("Gdy jest atakowany", "zadaje 1 obrażenie", "dowolnemu celowi"),
        ("Gdy przeciwnik rzuci zaklęcie", "zadaje 1 obrażenie", "dowolnemu celowi"),
        ("When this is attacked", "deal 2 damage", "to any target"),
        ("When this takes damage", "it deals 2 damage", "to any target"),
    ],
)
def test_after_a_trigger_a_target_is_chosen_freely_only_if_the_text_says_so(event, action, anyone):
    (unsaid,) = read_card(MINION, f"{event}, {action}.").triggers
    assert unsaid.effects == (Manual(f"{action}."),)
    (said,) = read_card(MINION, f"{event}, {action} {anyone}.").triggers
    assert [effect.to for effect in said.effects] == ["any"]
