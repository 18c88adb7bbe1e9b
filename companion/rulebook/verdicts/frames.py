"""A question about a move, as who does what to whom, and in which circumstances."""

from dataclasses import dataclass, field
from typing import Literal

from companion.rulebook.verdicts import clauses, mentions
from companion.rulebook.verdicts.mentions import SOURCES, SPELLS, Mention
from companion.rulebook.verdicts.terms import Terms, says

Form = Literal["can", "wait", "stop", "must"]
Asked = Literal["legal", "hurt", "kill", "hurt_back", "perish"]

CIRCUMSTANCES = frozenset(
    {
        "offturn", "nextturn", "firstturn", "after_attack", "after_ping", "after_card", "before_attack", "before_ping",
        "twice", "thrice", "fullboard", "fullhand", "emptydeck", "emptyhand", "nocrystals", "short",
    }
)  # fmt: skip
_AIMING = frozenset({"attack", "hit", "target", "damage", "kill"})
_SPELL_OF = {"heal": "healspell", "destroy": "destroyspell", "silence": "silence", "freeze": "freeze", "boost": "buff"}
_PLAYING = frozenset({"cast", "play", "use", "put", "drop"})
_STOPPING = frozenset({"stop", "block", "protect"})
_APPLYING = frozenset({"affect", "work", "count"})
_VERBS = _AIMING | _PLAYING | _STOPPING | _APPLYING | frozenset(_SPELL_OF) | {"wait"}
_OUTCOMES: dict[str, Asked] = {"suffering": "hurt_back", "perishing": "perish"}
_MARKS = frozenset({"not", "must", "passive", "atonce", "sameturn", "first", "firstly", *_OUTCOMES})
_VAGUE = frozenset({"turn", "get", "take", "during", "for", "like", "time", "come", "arrive", "as"})
_LIGHT = mentions.LEADS | clauses.BREAKS | {
    "q", "isnt", "can", "i", "have", "with", "still", "different", "any", "something", "card", "board", "side", "game",
    "player", "eachturn", "deal", "choose", "go", "make", "let", "stay", "alive", "played", "gain", "always",
    "beside", "lastturn", "again", *_VAGUE,
}  # fmt: skip
_MOST_STRANGE = 3
_HIDING = frozenset({"stealth", "elusive", "shield", "immune"})
_NO_FIGHTERS = frozenset({"spellpower", "entry", "deathrattle", "fuse", "lifesteal"})
_DESCRIBING_A_MINION = "minion (with|have) KEYWORD|KEYWORD minion"
_BINDING = frozenset({"frozen", "cannotattack"})


class Unclear(Exception):
    """The question can be read in more than one way, or in none."""


@dataclass
class Frame:
    """Seen from the actor's side. A `form` other than "can" asks whether the move is ruled out."""

    actor: Mention
    target: Mention | None = None
    others: list[Mention] = field(default_factory=list)
    circumstances: set[str] = field(default_factory=set)
    playing: bool = False  # the actor is a card being played, not a minion that attacks
    asked: Asked = "legal"
    form: Form = "can"
    negated: bool = False
    is_whole: bool = True  # no word that might have mattered was passed over

    @property
    def guard(self) -> Mention | None:
        return next((other for other in self.others if "intercept" in other.traits), None)


def _require(condition: object) -> None:
    if not condition:
        raise Unclear


def _one(candidates: list[Mention]) -> Mention | None:
    _require(len(candidates) < 2)
    return candidates[0] if candidates else None


class _Reading:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.main, self.context = clauses.split(terms)
        self.verbs = [term for term in self.main if term in _VERBS]
        self.named = mentions.find(self.main, _VERBS)
        self.form: Form = "can"
        self.others: list[Mention] = []
        self.actor: Mention | None = None
        self.target: Mention | None = None

    def take(self, *leads: str, nouns: frozenset[str] | None = None, trait: str = "") -> list[Mention]:
        taken = [
            one
            for one in self.named
            if (not leads or one.lead in leads)
            and (not nouns or one.noun in nouns)
            and (not trait or trait in one.traits)
        ]
        self.named = [one for one in self.named if all(one is not other for other in taken)]
        return taken

    def frame(self) -> Frame:
        negated = clauses.negated(self.terms)
        known = _VERBS | _MARKS | _LIGHT | CIRCUMSTANCES
        _require(negated is not None and all(term in known or mentions.describes(term) for term in self.terms))
        _require(not _NO_FIGHTERS.intersection(self.main) or says(self.main, _DESCRIBING_A_MINION))
        self.others = self.take("bypass", "despite", "behind", "instead", trait="intercept")
        self.actor = _one(self.take(nouns=SOURCES))
        if "wait" in self.verbs:
            self._waiting()
        elif self._is_about_stopping():
            self._stopping()
        else:
            self._doing()
        if not self.target and "different" in self.main[-2:]:
            self.target = Mention(noun="minion")
        self._set_the_scene()
        if "must" in self.terms and self.form != "wait":
            self._obliged()
        return self._completed(bool(negated))

    def _waiting(self) -> None:
        _require(not self.actor and set(self.verbs) <= {"wait", "attack", "play"})
        _require("must" in self.main or "can" not in self.main)
        self.form, self.actor = "wait", _one(self.take("", "by", "play")) or Mention(pronoun=True)
        self.target = _one(self.take("attack"))

    def _is_about_stopping(self) -> bool:
        subject = next((one for one in self.named if not one.lead), None)
        guarding = subject and ("intercept" in subject.traits or subject.pronoun or not subject.noun)
        return bool(_STOPPING.intersection(self.verbs) or (guarding and _APPLYING.intersection(self.verbs)))

    def _stopping(self) -> None:
        blocker = _one(self.take(""))
        _require(blocker and blocker.is_minion and "must" not in self.terms)
        assert blocker
        self.form = "stop"
        if blocker.pronoun and len(self.context) == 1:
            _require(len(earlier := self._in_context(self.context.pop())) == 1)
            blocker.absorb(earlier[0])
        self.target = _one(self.take("protect", *_AIMING, "heal") or self.take(nouns=frozenset({"hero"})))
        self.actor = self.actor or _one(self.take("stop", "block", "from", "przed", "by", "on", *_APPLYING))
        if "intercept" in blocker.traits:
            _require(
                "have" not in self.main
                and not (self.actor and self.actor.side == "own" and self.actor.noun == "minion")
            )
            self.others.append(blocker)
        elif blocker.traits & _HIDING:
            _require(self.actor or _AIMING.intersection(self.verbs))
            _require(not self.target or self.target.is_minion)
            self.target = blocker
        else:
            _require(blocker.traits & _BINDING and "attack" in self.verbs and not blocker.noun)
            self.actor = self.actor or Mention()
            self.actor.absorb(blocker)

    def _doing(self) -> None:
        _require(self.verbs or self.others or "bypass" in self.main)
        _require(not ({"again", "it"} & set(self.main) and self._is_playing() and "after_ping" in self.terms))
        subject, tool = _one(self.take("")), _one(self.take("by"))
        if subject and subject.pronoun and "he" in self.main and "my" in self.main and not tool:
            subject.pronoun, subject.side = False, "enemy"
        if subject and not subject.noun and not subject.is_minion:  # the opponent, in person
            self.actor = self.actor or tool or Mention()
            self.actor.side, subject, tool = subject.side, None, None
        if "passive" in self.main or (subject and self.actor and subject.is_minion and self.actor.lead == "by"):
            self.target, subject = subject, None
        elif subject and tool and subject.pronoun:
            subject = None
        if (
            subject
            and subject.noun == "hero"
            and "can" in self.main
            and (not self.actor or self.actor.noun == "heroattack")
        ):
            self.actor, subject = Mention(noun="heroattack", side=subject.side), None
        _require(sum(one is not None for one in (self.actor, subject, tool)) < 2)
        self.actor = self.actor or subject or tool
        if self._is_playing() and not self.actor:
            self.actor = _one(self.take(*_PLAYING))
        if loose := self.take("with"):
            self.actor = self.actor or Mention()
            _require(self.actor.noun in ("", "minion"))
            self.actor.absorb(loose[0])
        self.others += self.take("instead", "than")
        self.target = self.target or _one(self.take(*_VERBS, "on", "bypass"))

    def _is_applying(self) -> bool:
        return bool((_APPLYING | {"hit"}).intersection(self.verbs))

    def _is_playing(self) -> bool:
        return bool(self.verbs) and set(self.verbs) <= _PLAYING and "bypass" not in self.main

    def _in_context(self, clause: Terms) -> list[Mention]:
        _require(not {"not", "must", "can", "q"} & set(clause[clause[0] == "q" :]))
        _require(not (set(clause) & _VERBS) - {"play", "put"})
        found = mentions.find(clause, frozenset())
        for one in found:
            if (
                "have" in clause
                and clause[0] in ("he", "i", "enemy")
                and (one.noun or clause[0] != "he" or "intercept" in one.traits)
            ):
                one.side, one.pronoun = one.side or ("own" if clause[0] == "i" else "enemy"), False
            if {"play", "put", "played"} & set(clause) and {"atonce", "sameturn"} & set(self.terms):
                one.traits.add("fresh")
        return [one for one in found if one.noun or one.traits or one.stats]

    def _set_the_scene(self) -> None:
        for one in (one for clause in self.context for one in self._in_context(clause)):
            if one.noun in SOURCES or one.lead == "by":
                _require(not self.actor or self.actor.pronoun)
                self.actor = one
            elif home := self._home_of(one):
                home.absorb(one)
            elif one.noun == "hero":
                _require(not self.target)
                self.target = one
            elif (
                not self.actor
                and not self._is_playing()
                and one.side != "enemy"
                and "intercept" not in one.traits
                and not one.traits & _HIDING
                and "no_intercept" not in one.traits
            ):
                _require(self.target or one.side or "fresh" in one.traits)
                self.actor = one
            else:
                _require(one.side or one.traits & {"intercept", "no_intercept"} or self.others)
                self.others.append(one)

    def _home_of(self, one: Mention) -> Mention | None:
        """The actor or the target, if the mention only says more about it."""
        actor = self.actor if self.actor and self.actor.is_minion else None
        target = self.target if self.target and self.target.is_minion else None
        if target and target.pronoun and not target.noun and not (actor and one.side == "own"):
            return target
        guards = bool(one.traits & {"intercept", "no_intercept"})
        if one.side == "enemy" and not (actor and actor.side == "enemy"):
            return None
        if one.pronoun and actor and target:
            _require(not guards and not one.traits & (_HIDING | {"frozen", "exhausted", "silenced"}))
        if guards and one.side == "own" and actor and actor.side == "enemy":
            return None
        if actor and (one.pronoun or (actor.pronoun and not actor.noun) or not (guards or one.noun)):
            return actor
        if one.pronoun or not (guards or one.noun or one.side):
            return target or (self.others[-1] if self.others else None)
        return None

    def _obliged(self) -> None:
        """“Must I hit the Intercept?” asks whether everything else is ruled out."""
        _require(self.target and "must" in self.main and self.form == "can")
        assert self.target
        _require("intercept" in self.target.traits and not self.others)
        self.form, self.others, self.target = "must", [self.target], None
        self.named = [one for one in self.named if one.noun not in ("hero", "minion")]

    def _source(self, actor: Mention) -> None:
        """What acts, where only the verb says so."""
        by_verb = [_SPELL_OF[verb] for verb in self.verbs if verb in _SPELL_OF]
        if by_verb:
            _require(len(by_verb) == 1 and not actor.is_minion and actor.noun in ("", "spell", by_verb[0]))
            actor.noun = by_verb[0]
        elif not actor.noun and not actor.is_minion:
            aiming = self.form != "must" and {"target", "cast"} & set(self.verbs) and "attack" not in self.verbs
            actor.noun = "spell" if aiming else "card" if self._is_playing() else "minion"
            _require(actor.noun != "card" or ("card" in self.main and not self.target))
        actor.noun = actor.noun or "minion"
        if actor.noun == "spell" and (self.target or self.others):
            actor.noun = "bolt"

    def _asked(self, actor: Mention) -> Asked:
        traits = self.target.traits if self.target else set()
        if outcome := next((_OUTCOMES[term] for term in self.terms if term in _OUTCOMES), None):
            _require(
                self.target and (outcome == "hurt_back" or (actor.stats and self.target.stats) or "poisonous" in traits)
            )
            return outcome
        deadly = "poisonous" in actor.traits or actor.noun == "destroyspell"
        absorbing = traits & {"shield", "immune"} and (
            self.form == "stop" or "bypass" in self.main or _APPLYING & set(self.verbs)
        )
        if self.form != "must" and (
            "kill" in self.verbs or ((deadly and (absorbing or actor.noun == "destroyspell")) and self.target)
        ):
            _require(self.target and self.target.is_minion and (deadly or (actor.stats and self.target.stats)))
            return "kill"
        spreading = actor.noun in ("area", "scatter")
        _require(not spreading or self.target or self.others)
        return (
            "hurt"
            if spreading or absorbing or ("damage" in self.verbs and self.form != "must" and self.target)
            else "legal"
        )

    def _completed(self, negated: bool) -> Frame:
        _require(not self.named)
        actor, target = self.actor or Mention(), self.target
        watched = "passive" in self.main or self.form == "stop"
        mine = [one for one in (target, *self.others) if one and one.side == "own"]
        if actor.side == "enemy" or (watched and mine and not actor.side and "i" not in self.main):
            for one in (actor, target, *self.others):
                if one and one.side:
                    one.side = "own" if one.side == "enemy" else "enemy"
        self._source(actor)
        _require(actor.noun not in ("hero", "self"))
        if target:
            if target.noun == "self":
                _require(actor.noun != "minion")
                target.noun, target.side = "hero", "own"
            _require(target.noun or target.is_minion or target.side == "enemy")
            target.noun = target.noun or ("minion" if target.is_minion else "hero")
            _require(target.noun in ("minion", "hero"))
            target.side = target.side or ("own" if actor.noun in ("healspell", "buff") else "enemy")
        for one in self.others:
            one.noun, one.side = one.noun or "minion", one.side or "enemy"
            _require(one.noun == "minion")
        playing = self._is_playing() and actor.noun in ("minion", "card")
        frame = Frame(actor, target, self.others, set(CIRCUMSTANCES.intersection(self.terms)), playing)
        frame.asked, frame.form, frame.negated = self._asked(actor), self.form, negated
        self._timed(frame)
        # “Does it attack?” is seldom about what is allowed.
        is_about_rights = {"can", "let", "isnt", "bypass", "twice", "atonce"} & set(self.terms) or self.form != "can"
        _require(is_about_rights or frame.asked != "legal" or (actor.noun != "minion" and self._is_applying()))
        _require(_is_definite(frame))
        return frame

    def _timed(self, frame: Frame) -> None:
        actor, when = frame.actor, frame.circumstances
        if actor.noun != "minion" or frame.playing:
            return
        hasty = actor.traits & {"charge", "rush", "no_charge", "no_rush", "summoned", "stolen"}
        if frame.form == "wait":
            _require(not actor.traits & {"frozen", "exhausted", "attacked", "cannotattack"})
            when -= {"nextturn", "before_attack"}
        is_new = "played" in self.terms and not frame.others and not (frame.target and frame.target.is_minion)
        at_once = (is_new or "atonce" in self.terms) and not when & {"after_card", "after_ping"}
        if frame.form == "wait" or at_once or "firstturn" in when or (hasty and "attacked" not in actor.traits):
            actor.traits.add("fresh")
        if "again" in self.terms:
            when.add("twice")
        if "after_attack" in when:
            _require(when & {"twice", "nextturn"})
            when.remove("after_attack")
        if "lastturn" in self.terms:
            _require(not actor.traits & {"frozen", "exhausted"} and not {"atonce", "sameturn"} & set(self.terms))
            actor.traits = (actor.traits | {"fresh"}) - {"attacked"}
            when.add("nextturn")
        if "nextturn" in when:
            _require("frozen" not in actor.traits and "offturn" not in when)
            when.discard("twice")
        when.discard("firstturn")


def _is_definite(frame: Frame) -> bool:
    actor, target = frame.actor, frame.target
    if frame.playing:
        return (
            bool(frame.circumstances)
            and not target
            and not (actor.noun == "card" and "fullboard" in frame.circumstances)
        )
    if actor.noun in SPELLS and frame.circumstances & {"twice", "thrice"}:
        return False
    return bool(target or frame.others or frame.circumstances or actor.traits)


def _without_strange_words(terms: Terms) -> Terms:
    """A word or two that we don't know are passed over, if the question is long enough to stand without them."""
    strange = [term for term in terms if term[0] == "~"]
    asking = clauses.split(terms)[0]
    _require(sum(term in asking for term in strange) <= (len(asking) > 5) and len(strange) <= _MOST_STRANGE)
    return tuple(term for term in terms if term not in strange)


def read(terms: Terms) -> Frame | None:
    try:
        frame = _Reading(_without_strange_words(terms)).frame()
    except Unclear:
        return None
    frame.is_whole = not any(term[0] == "~" or term in _VAGUE for term in terms)
    return frame
