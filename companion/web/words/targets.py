"""An effect's targets in words: inside a sentence, and on a key."""

from companion.web.plumbing.language import _, per_language, pgettext


@per_language
def receiver(to: str) -> str:
    """Polish puts whoever is given something in one case, and whoever is acted on in another."""
    return {
        "any": pgettext("receiver", "a minion or hero"),
        "minion": pgettext("receiver", "a minion"),
        "own_minion": pgettext("receiver", "a friendly minion"),
        "enemy_minion": pgettext("receiver", "an enemy minion"),
        "self": pgettext("receiver", "this minion"),
        "own_hero": pgettext("receiver", "your hero"),
        "enemy_hero": pgettext("receiver", "the enemy hero"),
        "own_minions": pgettext("receiver", "your minions"),
        "enemy_minions": pgettext("receiver", "all enemy minions"),
        "all_minions": pgettext("receiver", "all minions"),
        "other_own_minions": pgettext("receiver", "your other minions"),
        "other_minions": pgettext("receiver", "all other minions"),
        "allies": pgettext("receiver", "all friendly characters"),
        "other_allies": pgettext("receiver", "all other friendly characters"),
        "enemies": pgettext("receiver", "all enemies"),
        "everyone": pgettext("receiver", "all characters"),
        "everyone_else": pgettext("receiver", "all other characters"),
    }[to]


MINIONS_OF = {
    "any": "minion",
    "allies": "own_minions",
    "other_allies": "other_own_minions",
    "enemies": "enemy_minions",
    "everyone": "all_minions",
    "everyone_else": "other_minions",
}


@per_language
def acted_on(to: str) -> str:
    return {
        "minion": pgettext("object", "a minion"),
        "own_minion": pgettext("object", "a friendly minion"),
        "enemy_minion": pgettext("object", "an enemy minion"),
        "self": pgettext("object", "this minion"),
        "own_minions": pgettext("object", "your minions"),
        "enemy_minions": pgettext("object", "all enemy minions"),
        "all_minions": pgettext("object", "all minions"),
        "other_own_minions": pgettext("object", "your other minions"),
        "other_minions": pgettext("object", "all other minions"),
    }[MINIONS_OF.get(to, to)]


@per_language
def scope(to: str) -> str:
    return {
        "any": _("Any one target"),
        "minion": _("One minion"),
        "own_minion": _("Your minion"),
        "enemy_minion": _("Enemy minion"),
        "self": _("Itself"),
        "own_hero": _("Your hero"),
        "enemy_hero": _("Enemy hero"),
        "own_minions": _("Your minions"),
        "enemy_minions": _("Enemy minions"),
        "all_minions": _("All minions"),
        "other_own_minions": _("Your other minions"),
        "other_minions": _("All other minions"),
        "allies": _("Your whole side"),
        "other_allies": _("Rest of your side"),
        "enemies": _("All enemies"),
        "everyone": _("Everyone"),
        "everyone_else": _("Everyone else"),
    }[to]
