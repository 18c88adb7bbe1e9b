"""This module finds the minions, heroes and spells that a clause mentions, each with its owner and traits."""

import re
from dataclasses import dataclass, field

from companion.rulebook.verdicts.terms import Terms

SPELLS = frozenset({"spell", "bolt", "healspell", "area", "facespell", "destroyspell", "buff", "debuff", "scatter"})
SOURCES = SPELLS | {"heroattack", "aimed_entry", "aimed_deathrattle"}
NOUNS = SOURCES | {"minion", "hero", "self"}
ABILITIES = frozenset(
    {
        "charge", "rush", "intercept", "frenzy", "stealth", "shield", "elusive", "immune", "poisonous", "lifesteal",
        "deathrattle", "entry", "fuse", "spellpower", "cannotattack",
    }
)  # fmt: skip
STATES = frozenset(
    {"frozen", "silenced", "exhausted", "upright", "fresh", "summoned", "stolen", "damaged", "zeroattack", "attacked"}
)
TRAITS = ABILITIES | STATES | {f"no_{ability}" for ability in ABILITIES}
CIRCUMSTANCES = frozenset(
    {
        "offturn", "nextturn", "firstturn", "after_attack", "after_ping", "after_card", "before_attack", "before_ping",
        "twice", "thrice", "fullboard", "fullhand", "emptydeck", "emptyhand", "nocrystals", "short", "affordable",
    }
)  # fmt: skip
_STATS = re.compile(r"\d{1,2}/[1-9]\d?")
SIDES = {"my": "own", "own": "own", "enemy": "enemy"}
# Each of these terms starts a new mention, and says what role that mention has.
LEADS = frozenset({"by", "on", "from", "przed", "bypass", "despite", "behind", "instead", "before", "and", "than"})


@dataclass
class Mention:
    lead: str = ""  # The lead is the verb or preposition before the mention.
    noun: str = ""
    side: str = ""
    traits: set[str] = field(default_factory=set)
    stats: str = ""
    pronoun: bool = False
    is_he: bool = False  # The pronoun is “he”, which may mean the opponent and not a minion.

    @property
    def empty(self) -> bool:
        return not (self.noun or self.traits or self.stats or self.pronoun or self.side)

    @property
    def is_minion(self) -> bool:
        return self.noun == "minion" or (not self.noun and bool(self.traits or self.stats or self.pronoun))

    def absorb(self, other: "Mention") -> None:
        self.traits |= other.traits
        self.noun, self.side = self.noun or other.noun, self.side or other.side
        self.stats = self.stats or other.stats


def is_stats(term: str) -> bool:
    return bool(_STATS.fullmatch(term))


def describes(term: str) -> bool:
    return term in NOUNS or term in TRAITS or term in SIDES or term in ("it", "he") or is_stats(term)


def _instrument(rest: Terms) -> bool:
    """Return whether “with” starts a new mention. It does in “with my frozen minion”, but not in “with Charge”."""
    ahead = next((term for term in rest if term not in TRAITS and term != "different"), "")
    return ahead in NOUNS or ahead in SIDES or ahead in ("it", "he") or bool(_STATS.fullmatch(ahead))


def find(clause: Terms, verbs: frozenset[str]) -> list[Mention]:
    found = [Mention()]

    def begin(lead: str) -> Mention:
        if found[-1].empty and (lead in ("on", "and") or not lead):
            return found[-1]
        found.append(Mention(lead))
        return found[-1]

    for at, term in enumerate(clause):
        now = found[-1]
        named = bool(now.noun or now.pronoun)
        if term in verbs or term in LEADS:
            begin(term)
        elif term == "with" and _instrument(clause[at + 1 :]):
            begin("by")
        elif term in SIDES:
            (begin(now.lead) if named else now).side = SIDES[term]
        elif term in SOURCES and now.pronoun and now.lead:
            begin("by").noun = term
        elif term in NOUNS:
            (begin(now.lead) if now.noun else now).noun = term
        elif term in ("it", "he"):
            now.pronoun = not now.noun
            now.is_he = now.pronoun and term == "he"
        elif term in TRAITS:
            (begin("with") if now.noun not in ("", "minion") else now).traits.add(term)
        elif _STATS.fullmatch(term):
            (begin(now.lead) if now.stats else now).stats = term
    return [mention for mention in found if not mention.empty]
