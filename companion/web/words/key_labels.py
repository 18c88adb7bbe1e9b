"""These functions label the keys of the pad for entering a card. The labels are short, so that four fit in a row."""

from companion.web.common.language import _
from companion.web.words import card_words


def verb(name: str) -> str:
    return {
        "damage": _("Damage"), "heal": _("Heal"), "draw": _("Draw"), "summon": _("Summon"), "buff": _("Bonus"),
        "destroy": _("Destroy"), "freeze": _("Freeze"), "silence": _("Silence"), "return_to_hand": _("Return to hand"),
        "switch_sides": _("Take control"), "transform": _("Transform"), "copy": _("Summon a copy"),
        "swap": _("Swap numbers"), "set": _("Set a number"), "crystals": _("Crystals"), "discard": _("Discard cards"),
    }[name]  # fmt: skip


def target(name: str) -> str:
    return {
        "any": _("Any target"), "minion": _("A minion"), "enemy_minion": _("An enemy minion"),
        "own_minion": _("A friendly minion"), "same": _("The same target"), "self": _("This minion"),
        "own_hero": _("Your hero"), "enemy_hero": _("Enemy hero"), "enemy_minions": _("All enemy minions"),
        "own_minions": _("Your minions"), "other_own_minions": _("Your other minions"), "all_minions": _("All minions"),
        "neighbours": _("Its neighbours"), "random_enemy_minion": _("Random enemy minion"),
        "random_enemy": _("Random enemy"), "enemies": _("All enemies"), "allies": _("Your whole side"),
        "everyone": _("Everyone"), "other_minions": _("All other minions"), "other_allies": _("Rest of your side"),
        "everyone_else": _("Everyone else"),
    }[name]  # fmt: skip


def moment(name: str) -> str:
    return {
        "fuse_bonus": card_words.ability("fuse"), "fuse": _("Fuse effect"), "turn_end": _("End of your turn"),
        "turn_start": _("Start of your turn"), "cast": _("When you cast"), "damaged": _("When it is hurt"),
        "summoned": _("When you summon"), "attacks": _("When it attacks"), "own_died": _("When a friend dies"),
        "enemy_died": _("When an enemy dies"),
    }.get(name) or card_words.ability(name)  # fmt: skip


def number(name: str) -> str:
    return {"attack": _("Attack"), "health": _("Health")}.get(name) or _("How many")


def switch(name: str) -> str:
    return _("For good") if name == "lasting" else _("This turn")
