"""Names that share a line, and abilities that are spread over columns, each keep their own parts."""

import pytest

from companion.library import deck_lists
from companion.library.files.reading import read_file


@pytest.mark.parametrize(
    ("text", "names", "in_doubt"),
    [
        ("Spells: Bolt, Call of the Wild", ["Bolt", "Call of the Wild"], True),
        ("Poddani: Baran, Owca i Jak", ["Baran", "Owca", "Jak"], True),
        ("Czary: Grom, Zew natury, Ogień i woda", ["Grom", "Zew natury", "Ogień i woda"], False),
        ("Spells: 1x Bolt, 1x Hide and Seek", ["Bolt", "Hide and Seek"], False),
        ("Minions: Ram, Gruff, the Old", ["Ram", "Gruff, the Old"], False),
        ("Minions: Ram, Ewe,\nYak, Ox\nSpells: Bolt", ["Ram", "Ewe", "Yak", "Ox", "Bolt"], False),
        ("Minions: Ram / Ewe / Yak", ["Ram", "Ewe", "Yak"], False),
        ("Ram [Core]\nEwe [Core]\nYak [Dark Woods]", ["Ram", "Ewe", "Yak"], False),
    ],
)
def test_a_list_is_divided_with_an_empty_library(text, names, in_doubt):
    listed = deck_lists.read(text)
    assert (listed.names, listed.divided) == (names, in_doubt)


def test_a_known_name_stays_whole():
    listed = deck_lists.read("Spells: Bolt, Hide and Seek", lambda name: name == "Hide and Seek")
    assert (listed.names, listed.divided) == (["Bolt", "Hide and Seek"], False)


def test_each_numbered_trigger_leads_its_own_effect():
    header = b"Name,Cost,ATK,HP,Ability 1 Type,Ability 1,Ability 2 Type,Ability 2\n"
    (entry,) = read_file(header + b"Ox,2,2,3,Deathrattle,Draw a card.,Battlecry,Deal 1 damage.").entries
    assert entry.text == "Deathrattle: Draw a card.\nBattlecry: Deal 1 damage."


def test_two_guessed_lists_of_keywords_are_asked_about():
    (question,) = read_file(b"name,cost,attack,health,mechanics,referencedTags\nOx,2,2,3,TAUNT,CHARGE").questions
    assert [column.label for column in question.columns] == ["mechanics", "referencedTags"]
