"""Lists of bonuses: "+2/+2 and Intercept", "+1 do ataku"."""

import re
from typing import NamedTuple

from companion.cardtext.targets import Unread
from companion.engine.cards import KEYWORDS, Keyword, ordered

KEYWORD = "(?:charge|intercept|frenzy) "
_ONE = rf"(?:[+-]\d+/[+-]?\d+ |[+-]\d+ (?:points )?(?:to |of )?(?:attack|health) |(?:attack|health) [+-]\d+ |{KEYWORD})"
BONUSES = rf"(?P<bonuses>{_ONE}(?:(?:, )?(?:and )?{_ONE}){{0,4}})"


class Bonuses(NamedTuple):
    attack: int
    health: int
    keywords: tuple[Keyword, ...]


def read_bonuses(phrase: str) -> Bonuses:
    attack = health = 0
    for one in re.findall(_ONE, phrase):
        numbers = re.findall(r"[+-]?\d+", one)
        if len(numbers) == 2:
            if numbers[0][0] == "-" and numbers[1][0] not in "+-0":
                raise Unread
            attack, health = attack + int(numbers[0]), health + int(numbers[1])
        elif "attack" in one:
            attack += int(numbers[0])
        elif "health" in one:
            health += int(numbers[0])
    return Bonuses(attack, health, ordered(tuple(keyword for keyword in KEYWORDS if keyword in phrase)))
