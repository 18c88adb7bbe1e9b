"""The answer to a question about the position is updated when the position changes."""


def test_an_open_answer_follows_the_position(game):
    amber, _, table = game
    table.summon("a", 3, 2, name="Kestrel", keywords=["charge"])
    amber.caught_up(table).tap('.bar a[href^="/rules"]')["#question"].fill("can kestrel attack")
    amber.sees("Possible targets", "#results")
    table.do("b", "effect", effect={"do": "buff", "to": "minion", "keywords": ["frozen"]}, target="m1")
    amber.sees("Kestrel is frozen", "#results")
    amber.tap('#results a[href*="/may-i"]').sees("Kestrel is frozen", "#verdicts")
