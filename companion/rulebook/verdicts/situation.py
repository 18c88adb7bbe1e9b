"""This module reads the situation around a question: which minions there are, whose they are, and what has happened.

A term that the reader can't use makes the question unclear. An owner that isn't stated is left empty, so that
`move_questions` can try both players.
"""

from companion.rulebook.verdicts import mentions
from companion.rulebook.verdicts.alternatives import require
from companion.rulebook.verdicts.mentions import CIRCUMSTANCES, SOURCES, TRAITS, Mention
from companion.rulebook.verdicts.terms import Terms

_PLAYERS = {"i": "own", "he": "enemy", "enemy": "enemy"}
_ARRIVING = frozenset({"play", "played", "put", "drop", "arrive", "come", "cast", "fresh", "summon", "summoned"})
_DONE_TO = {"freeze": "frozen", "frozen": "frozen", "silence": "silenced", "silenced": "silenced"}
_OWNING = frozenset({"have", "get", "gain"})
_IGNORED = frozenset(
    {
        "with",
        "on",
        "still",
        "board",
        "side",
        "alive",
        "1",
        "from",
        "once",
        "only",
        "small",
        "big",
        "left",
        "sameturn",
        "beside",
        "stay",
        "game",
    }
)
_TIMES = {"lastturn": "lastturn", "atonce": "fresh"}
_TURNS = frozenset({"offturn", "nextturn", "firstturn"})
_OF_ONE_PLAYER = CIRCUMSTANCES - _TURNS


class _ClauseReader:
    def __init__(self, clause: Terms, things: list[Mention], he_is_the_opponent: bool) -> None:
        self.things, self.he_is_the_opponent = things, he_is_the_opponent
        self.player = ""  # This is the side of the player who is the clause's subject.
        self.owner = ""  # This is the owner of the next thing to be mentioned.
        self.traits: set[str] = set()  # These are the traits of the next thing to be mentioned.
        self.thing: Mention | None = None
        for at, term in enumerate(clause):
            self._read_term(term, clause[at - 1] if at else "", clause[at + 1 :])
        require(not (self.player and clause[-1] in ("silence", "freeze", "kill")))  # The verb's object is missing.
        self._finish_mention()

    def _begin(self, noun: str = "") -> Mention:
        self.thing = Mention(noun=noun, side=self.owner, traits=self.traits)
        self.things.append(self.thing)
        self.owner, self.traits = "", set()
        return self.thing

    def _finish_mention(self) -> None:
        if self.traits and self.things and not self.owner:
            self._refer_back()  # “He has Intercept but silenced” describes one minion.
        elif self.traits:
            self._begin()
        self.thing = None

    def _refer_back(self) -> None:
        require(len(self.things) < 2)
        if self.things:
            self.thing = self.things[0]
            self.thing.traits |= self.traits
            self.thing.side = self.thing.side or self.owner
            self.owner, self.traits = "", set()
        else:
            self._begin()

    def _read_term(self, term: str, previous: str, rest: Terms) -> None:
        following = rest[0] if rest else ""
        acts = following in _OWNING | _ARRIVING | _OF_ONE_PLAYER or following.startswith("no_")
        acts_on_mine = following in _DONE_TO and rest[1:2] in (("my",), ("it",))
        if term in mentions.SIDES and previous == "on" and self.thing:
            require(self.thing.side in ("", mentions.SIDES[term]) and following not in mentions.NOUNS)
            self.thing.side = mentions.SIDES[term]
        elif term == "he" and (any(one.side == "own" for one in self.things) or not self.he_is_the_opponent):
            self._he(acts=acts or acts_on_mine, rest=rest)
        elif term == "i" or (term in _PLAYERS and (acts or acts_on_mine)):
            self._finish_mention()
            self.player = _PLAYERS[term]
            self.owner = self.player if following.startswith("no_") else ""
        elif term in ("it", "he"):
            self._refer_back()
        elif term in mentions.SIDES:
            self.thing, self.owner = None, mentions.SIDES[term]
        elif term in CIRCUMSTANCES:
            require(term not in ("twice", "thrice"))  # “Twice” in the situation is not about the move in question.
            require(term not in _OF_ONE_PLAYER or "enemy" not in (self.player, self.owner))
        elif term in _OWNING or term in _ARRIVING:
            self._having(term)
        elif term in ("die", "kill"):
            self._dying(term, rest)
        elif term in TRAITS or term in _DONE_TO:
            self._trait(_DONE_TO.get(term, term))
        elif term == "card" and previous in _ARRIVING:
            self._naming("spell")
        elif term in mentions.NOUNS or mentions.is_stats(term):
            self._naming(term)
        elif term == "1" and previous == "and":
            self.owner = self.player
            self._begin()
        elif term == "and":
            require(following)
            if following not in TRAITS | _OWNING:
                self._finish_mention()
                self.owner = self.player if following in mentions.NOUNS else ""
        elif term in _TIMES:
            if self.traits:
                self._finish_mention()
            require(self.things)
            self.things[-1].traits.add(_TIMES[term])
        else:
            is_a_count = term in ("2", "3", "4", "5", "6") and following in TRAITS | {"minion"}
            require(not is_a_count or not {"die", "kill", "attacked", *_DONE_TO, *_ARRIVING} & {previous, *rest})
            is_health = term.isdecimal() and term != "0" and following == "health" and self.thing
            require(term in _IGNORED or is_a_count or is_health or (term == "health" and previous.isdecimal()))

    def _he(self, *, acts: bool, rest: Terms) -> None:
        """After the asker's minion, “he” means the opponent only if he has or acts on a separate minion."""
        if acts and ({"minion", "my", "it"} & set(rest[:3]) or ("intercept" in rest[:2] and self.he_is_the_opponent)):
            self._finish_mention()
            self.player = "enemy"
        else:
            self._refer_back()

    def _dying(self, term: str, rest: Terms) -> None:
        """Mark a minion as dead. With more than one minion, it is unclear which died."""
        if term == "die":
            require(self.thing and len(self.things) == 1)
            self.things[0].traits.add("dead")
        else:
            require(not self.things and rest and rest[0] != "it")
            self.traits.add("dead")

    def _having(self, term: str) -> None:
        arrival_traits = (
            {"fresh", "summoned"} if term.startswith("summon") else {"fresh"} if term in _ARRIVING else set()
        )
        if self.thing:
            self.thing.traits |= arrival_traits
        else:
            self.owner = self.owner or self.player
            self.traits |= arrival_traits

    def _trait(self, trait: str) -> None:
        if self.thing:
            self.thing.traits.add(trait)
        elif trait in _DONE_TO:
            self.traits.add(trait)
        elif self.things and not self.owner:
            self.traits.add(trait)
            require(trait != "intercept")
        else:
            self._begin().traits.add(trait)

    def _naming(self, term: str) -> None:
        is_stats = mentions.is_stats(term)
        describes = self.thing and not (self.thing.stats if is_stats else self.thing.noun)
        require(describes or not self.thing)
        thing = self.thing or self._begin()
        if is_stats:
            thing.stats = term
        else:
            require(term == "minion" or (term in SOURCES and thing.traits <= {"fresh"}))
            thing.noun = term


def read_mentions(clauses: list[Terms], *, he_is_the_opponent: bool) -> list[Mention]:
    things: list[Mention] = []
    for clause in clauses:
        _ClauseReader(clause, things, he_is_the_opponent)
    # Beside a minion, “on his turn” may say when something happened to it, and not when the move is made.
    require(not things or not any(_TURNS.intersection(clause) for clause in clauses))
    require(len(things) < 2 or not any("dead" in one.traits for one in things))
    require(not any("dead" in one.traits for one in things) or not any("1" in clause for clause in clauses))
    return things
