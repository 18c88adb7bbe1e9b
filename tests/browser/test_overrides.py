"""The “A card allows it” button overrides only the rules that the player has been shown."""

FORCE = "[data-force]"


def test_a_rule_that_appears_with_the_target_is_named_before_it_is_passed(game):
    amber, _, table = game
    table.summon("a", 2, 2, name="Ram")
    table.summon("b", 1, 5, name="Yak", keywords=["intercept"])
    amber.caught_up(table).tap("#m1", FORCE, "#b")
    amber.sees("Ram has just arrived", "#notice")
    amber.sees("Yak has Intercept", "#notice")
    assert table.state()["seats"]["b"]["health"] == 28
    amber.tap(FORCE)
    amber.health("b", 26)


def test_one_broken_rule_is_asked_about_once(game):
    amber, _, table = game
    table.summon("a", 2, 2)
    amber.caught_up(table).tap("#m1", FORCE, "#b")
    amber.health("b", 26)
