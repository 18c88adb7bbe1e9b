"""This module parses a question as a move: who does what to whom, and in which circumstances."""

from dataclasses import dataclass, field
from typing import Literal

from companion.rulebook.verdicts import alternatives, clauses, mentions, minion_references, situation
from companion.rulebook.verdicts.alternatives import Choices, Implausible, Unclear, require
from companion.rulebook.verdicts.mentions import CIRCUMSTANCES, SOURCES, SPELLS, Mention
from companion.rulebook.verdicts.terms import Terms, matches_pattern

Form = Literal["can", "wait", "stop", "must"]
Asked = Literal["legal", "hurt", "kill", "hurt_back", "perish"]

_AIMING = frozenset({"attack", "hit", "target", "damage", "kill"})
_SPELL_OF = {"heal": "healspell", "destroy": "destroyspell", "silence": "silence", "freeze": "freeze", "boost": "buff"}
_PLAYING = frozenset({"cast", "play", "use", "put", "drop"})
_STOPPING = frozenset({"stop", "block", "protect"})
_APPLYING = frozenset({"affect", "work", "count"})
_VERBS = _AIMING | _PLAYING | _STOPPING | _APPLYING | frozenset(_SPELL_OF) | {"wait"}
_OUTCOMES: dict[str, Asked] = {"suffering": "hurt_back", "perishing": "perish"}
_MARKS = frozenset({"not", "must", "passive", "atonce", "sameturn", "first", "firstly", *_OUTCOMES})
_VAGUE = frozenset({"turn", "get", "take", "during", "for", "like", "time", "come", "arrive", "as"})
_NEUTRAL = mentions.LEADS | clauses.BREAKS | {
    "q", "isnt", "can", "i", "have", "with", "still", "different", "any", "something", "card", "board", "side", "game",
    "player", "eachturn", "deal", "choose", "go", "make", "let", "stay", "alive", "played", "gain", "always",
    "beside", "lastturn", "again", *_VAGUE,
}  # fmt: skip
_HIDING = frozenset({"stealth", "elusive", "shield", "immune"})
_NON_COMBAT_ABILITIES = frozenset({"spellpower", "entry", "deathrattle", "fuse", "lifesteal"})
_DESCRIBING_A_MINION = "minion (with|have) KEYWORD|KEYWORD minion"
_UNABLE_TO_ATTACK = frozenset({"frozen", "cannotattack"})


@dataclass
class ParsedMove:
    """The side "own" is the actor's. A `form` other than "can" asks whether the move is ruled out."""

    actor: Mention
    target: Mention | None = None
    others: list[Mention] = field(default_factory=list)
    circumstances: set[str] = field(default_factory=set)
    playing: bool = False  # The actor is a card being played, and not a minion that attacks.
    asked: Asked = "legal"
    form: Form = "can"
    negated: bool = False
    is_whole: bool = True  # This is False if the parser skipped a vague word that might have mattered.

    @property
    def guard(self) -> Mention | None:
        return next((other for other in self.others if "intercept" in other.traits), None)


def _one(candidates: list[Mention]) -> Mention | None:
    require(len(candidates) < 2)
    return candidates[0] if candidates else None


class _MoveParser:
    def __init__(self, terms: Terms, open_choices: Choices) -> None:
        self.choices = open_choices
        self.main, context = clauses.split(terms)
        asks_about_him = matches_pattern(self.main, "^ (q|can|must|isnt)+ he")
        self.things = situation.read_mentions(context, he_is_the_opponent=not asks_about_him)
        self.tells_of_an_obstacle = matches_pattern(terms, "(if|^) (beside|on board)? (minion with)? intercept")
        self.has_a_situation = bool(self.things)
        # What the asker has done or holds says nothing about what the opponent may do.
        is_about_the_other = (asks_about_him and not self.things) or matches_pattern(
            self.main, "^ (q|can|must|isnt)+ enemy"
        )
        require(not (is_about_the_other and CIRCUMSTANCES.intersection(clauses.before(terms))))
        # The situation's other terms describe its minions, and must not be taken for the move's.
        self.terms = (*self.main, *(term for clause in context for term in clause if term in CIRCUMSTANCES))
        self.verbs = [term for term in self.main if term in _VERBS]
        self.named = mentions.find(self.main, _VERBS)
        self.names_its_actor = True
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

    def parsed(self) -> ParsedMove:
        negated = clauses.negated(self.terms)
        known = {"1"} & set(self.main[-1:]) | _VERBS | _MARKS | _NEUTRAL | CIRCUMSTANCES
        require(negated is not None and all(term in known or mentions.describes(term) for term in self.main))
        require(not _NON_COMBAT_ABILITIES.intersection(self.main) or matches_pattern(self.main, _DESCRIBING_A_MINION))
        require(not matches_pattern(self.main, "have ~* (i|he) ~* (can|must)|^ (q)? (i|he|enemy)? have ~+ (can|must)"))
        require(not self._runs_into_the_question())
        self.others = self.take("bypass", "despite", "behind", "instead", trait="intercept")
        self.actor = _one(self.take(nouns=SOURCES))
        if "wait" in self.verbs:
            self._read_waiting()
        elif self._is_about_stopping():
            self._read_stopping()
        else:
            self._read_action()
        if not self.target and matches_pattern(self.main, "(attack|hit|target|on) (enemy)? different (1)? $"):
            require(all(one.side == "enemy" for one in self.things))
            self.target = Mention(noun="minion")
        self._merge_situation()
        if "must" in self.terms and self.form != "wait":
            self._read_obligation()
        return self._completed(bool(negated))

    def _runs_into_the_question(self) -> bool:
        """A verb with an object before “can” or “must” means that part of the situation was taken for the question."""
        modal = next((at for at, term in enumerate(self.main) if term in ("can", "must")), 0)
        return any(one.lead in _VERBS for one in mentions.find(self.main[:modal], _VERBS))

    def _read_waiting(self) -> None:
        require(not self.actor and set(self.verbs) <= {"wait", "attack", "play"})
        require("must" in self.main or "can" not in self.main)
        self.form, self.actor = "wait", _one(self.take("", "by", "play")) or Mention(pronoun=True)
        self.target = _one(self.take("attack"))

    def _is_about_stopping(self) -> bool:
        subject = next((one for one in self.named if not one.lead), None)
        guarding = subject and ("intercept" in subject.traits or subject.pronoun or not subject.noun)
        return bool(_STOPPING.intersection(self.verbs) or (guarding and _APPLYING.intersection(self.verbs)))

    def _read_stopping(self) -> None:
        blocker = _one(self.take(""))
        require(blocker and blocker.is_minion and "must" not in self.terms)
        assert blocker
        self.form = "stop"
        if blocker.pronoun and self.things:
            require(len(self.things) == 1)
            blocker.absorb(self.things.pop())
        self.target = _one(self.take("protect", *_AIMING, "heal") or self.take(nouns=frozenset({"hero"})))
        self.actor = self.actor or _one(self.take("stop", "block", "from", "przed", "by", "on", *_APPLYING))
        if "intercept" in blocker.traits:
            require(
                "have" not in self.main
                and not (self.actor and self.actor.side == "own" and self.actor.noun == "minion")
            )
            self.others.append(blocker)
        elif blocker.traits & _HIDING:
            require(self.actor or _AIMING.intersection(self.verbs))
            require(not self.target or self.target.is_minion)
            self.target = blocker
        else:
            require(blocker.traits & _UNABLE_TO_ATTACK and "attack" in self.verbs and not blocker.noun)
            self.actor = self.actor or Mention()
            self.actor.absorb(blocker)

    def _read_action(self) -> None:
        if "after_ping" in self.terms and matches_pattern(self.main, "^ (q)? can i (use|make)? (it)? (again|twice) $"):
            self.terms = tuple(term for term in self.terms if term != "after_ping")
            self.actor, self.named = Mention(noun="heroattack"), []
            return
        require(self.verbs or self.others or "bypass" in self.main)
        require(
            not matches_pattern(self.main, "(play|cast|put|use|heal) ~* and ~* (attack|hit)")
        )  # A question about two moves can't be parsed as one.
        require(not ({"again", "it"} & set(self.main) and self._is_playing() and "after_ping" in self.terms))
        subject, tool = _one(self.take("")), _one(self.take("by"))
        if subject and subject.is_he and self._is_the_opponent(tool):
            subject.pronoun, subject.side = False, "enemy"
        if subject and not subject.noun and not subject.is_minion:  # The subject is the opponent, and not a minion.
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
        require(sum(one is not None for one in (self.actor, subject, tool)) < 2)
        self.actor = self.actor or subject or tool
        if self._is_playing() and not self.actor:
            self.actor = _one(self.take(*_PLAYING))
        if loose := self.take("with"):
            self.actor = self.actor or Mention()
            require(self.actor.noun in ("", "minion"))
            self.actor.absorb(loose[0])
        self.others += self.take("instead", "than")
        self.target = self.target or _one(self.take(*_VERBS, "on", "bypass"))

    def _is_applying(self) -> bool:
        return bool((_APPLYING | {"hit"}).intersection(self.verbs))

    def _is_playing(self) -> bool:
        return bool(self.verbs) and set(self.verbs) <= _PLAYING and "bypass" not in self.main

    def _is_the_opponent(self, tool: Mention | None) -> bool:
        """Return whether “he” is the other player, and not a minion."""
        if tool or self.actor or "my" in self.main or (self.things and "it" in self.main):
            return not tool or bool(self.things)
        return self.choices.choose([False, True]) if any("intercept" in one.traits for one in self.things) else False

    def _merge_situation(self) -> None:
        things = self.things
        self.names_its_actor = bool(self.actor or "i" in self.main or not things)
        # In “does it work on my spells” the spell doesn't act.
        require(not (things and self.actor and self.actor.lead in {"on", *_APPLYING} and self.form == "can"))
        for source in [one for one in things if one.noun in SOURCES]:
            things.remove(source)
            if "fresh" in source.traits and not (self.actor and self.actor.pronoun) and "it" not in self.main:
                require(source.side == "own")
                self.terms = (*self.terms, "after_ping" if source.noun == "heroattack" else "after_card")
            else:
                require(not self.actor or self.actor.pronoun)
                is_used = "it" in self.main or not {"attack", "hit"} & set(self.verbs)
                require(is_used or ("attack" not in self.verbs and source.noun in ("bolt", "spell")))
                self.actor = Mention(noun=source.noun, side=source.side)
                if self.target and self.target.pronoun and not things:
                    raise Unclear
        self._resolve_actor()
        self._resolve_target()
        for one in things:
            one.side = one.side or self._side_of(one)
            self.others.append(one)
        for one in filter(None, (self.actor, self.target, *self.others)):
            self._apply_earlier_events(one)

    def _apply_earlier_events(self, one: Mention) -> None:
        """Apply what has happened to a minion. The order of events is unknown, so give up if the order would matter."""
        require(not {"silenced", "frozen"} <= one.traits and not {"attacked", "stealth"} <= one.traits)
        if "dead" in one.traits:
            require(one is not self.actor and one is not self.target and one.side == "enemy" and not one.lead)
            require(self.target and "intercept" in one.traits)
            one.traits = {"no_intercept"}
        if "lastturn" in one.traits:
            require(not one.traits & {"frozen", "exhausted"})
            one.traits -= {"lastturn", "fresh", "attacked"}
            if one is self.actor:
                self.terms = (*self.terms, "lastturn")

    def _side_of(self, one: Mention) -> str:
        """Choose an owner for a minion that has none. “If there is a minion with Intercept” means the enemy's."""
        is_an_obstacle = "no_intercept" in one.traits or self.tells_of_an_obstacle
        return "enemy" if is_an_obstacle else self.choices.choose(["enemy", "own"])

    def _resolve_actor(self) -> None:
        is_a_spell = self._is_playing() or {"target", *_SPELL_OF} & set(self.verbs)
        actor = self.actor or Mention()
        if is_a_spell and actor.empty and any(one.side != "enemy" and one.is_minion for one in self.things):
            # “Target” may be a noun here, and then the actor may be the situation's minion and not a spell.
            require("attack" not in self.verbs and not matches_pattern(self.main, "(different|same|on|1|2|any) target"))
        if not self.things or actor.noun not in ("", "minion") or (is_a_spell and not actor.is_minion):
            return
        if "i" in self.main and "passive" not in self.main:
            actor.side = actor.side or "own"
        if matches_pattern(self.main, "(by|with|can|my) different") or self._is_playing():
            require(not actor.pronoun)
            return
        if self.target and self.target.pronoun and not actor.pronoun and len(self.things) == 1:
            return
        is_named = not actor.pronoun and bool(actor.side or actor.noun or "passive" in self.main)
        minion_references.resolve_actor(actor, self.things, self.choices, is_named=is_named)
        if not actor.empty:
            self.actor = actor

    def _resolve_target(self) -> None:
        target = self.target
        is_going_round = "bypass" in self.main and not any("intercept" in one.traits for one in self.others)
        if is_going_round and not (target and target.lead == "bypass" and target.traits):
            self.others.append(minion_references.resolve_guard(self.things, self.choices))
            self.target = target = None if target and target.lead == "bypass" else target
            require(self.others[-1].side != ((self.actor and self.actor.side) or "own"))
        elif is_going_round and target:
            is_unaimed = self.actor and self.actor.noun in ("area", "scatter")
            require(is_unaimed or (self.actor and target.traits <= {"shield", "immune"}))
        for other in self.others:
            if other.traits == {"intercept"} and other.lead:
                minion_references.resolve_target(other, self.things, self.choices)
        if (
            target
            and target.is_minion
            and not matches_pattern(self.main, "(attack|hit|target|on) (enemy|my)? different")
        ):
            minion_references.resolve_target(target, self.things, self.choices)
            require(not (target.pronoun and self.has_a_situation) or target.noun)
            if self.has_a_situation and target.pronoun and not target.side and "attack" not in self.verbs:
                target.side = self.choices.choose(["enemy", "own"])
        elif not target and self.form == "can" and not self.others:
            # With no target named, the question may be about any enemy in the situation.
            side = (self.actor and self.actor.side) or "own"
            require(not any(one.side != side and one.traits & (_HIDING | {"intercept"}) for one in self.things))
        actor = self.actor
        if (
            actor
            and (actor.pronoun or not self.names_its_actor)
            and target
            and actor.side
            and actor.side == target.side
        ):
            raise Implausible

    def _read_obligation(self) -> None:
        """“Must I hit the Intercept?” asks whether everything else is ruled out."""
        require(self.target and "must" in self.main and self.form == "can")
        assert self.target
        require("intercept" in self.target.traits and not self.others)
        self.form, self.others, self.target = "must", [self.target], None
        self.named = [one for one in self.named if one.noun not in ("hero", "minion")]

    def _infer_actor_noun(self, actor: Mention) -> None:
        """Set the kind of actor from the verb when the question names none: “can I heal” implies a healing spell."""
        by_verb = [_SPELL_OF[verb] for verb in self.verbs if verb in _SPELL_OF]
        if by_verb:
            require(len(by_verb) == 1 and not actor.is_minion and actor.noun in ("", "spell", by_verb[0]))
            actor.noun = by_verb[0]
        elif not actor.noun and not actor.is_minion:
            aiming = self.form != "must" and {"target", "cast"} & set(self.verbs) and "attack" not in self.verbs
            actor.noun = "spell" if aiming else "card" if self._is_playing() else "minion"
            require(actor.noun != "card" or ("card" in self.main and not self.target))
        actor.noun = actor.noun or "minion"
        if actor.noun == "spell" and (self.target or self.others):
            actor.noun = "bolt"

    def _asked(self, actor: Mention) -> Asked:
        traits = self.target.traits if self.target else set()
        if outcome := next((_OUTCOMES[term] for term in self.terms if term in _OUTCOMES), None):
            require(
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
            require(self.target and self.target.is_minion and (deadly or (actor.stats and self.target.stats)))
            return "kill"
        spreading = actor.noun in ("area", "scatter")
        require(not spreading or self.target or self.others)
        return (
            "hurt"
            if spreading or absorbing or ("damage" in self.verbs and self.form != "must" and self.target)
            else "legal"
        )

    def _completed(self, negated: bool) -> ParsedMove:
        require(not self.named)
        actor, target = self.actor or Mention(), self.target
        watched = "passive" in self.main or self.form == "stop"
        mine = [one for one in (target, *self.others) if one and one.side == "own"]
        if actor.side == "enemy" or (watched and mine and not actor.side and "i" not in self.main):
            require("offturn" not in self.terms)
            for one in (actor, target, *self.others):
                if one and one.side:
                    one.side = "own" if one.side == "enemy" else "enemy"
        self._infer_actor_noun(actor)
        require(actor.noun not in ("hero", "self"))
        if target:
            if target.noun == "self":
                require(actor.noun != "minion")
                target.noun, target.side = "hero", "own"
            require(target.noun or target.is_minion or target.side == "enemy")
            target.noun = target.noun or ("minion" if target.is_minion else "hero")
            require(target.noun in ("minion", "hero"))
            target.side = target.side or ("own" if actor.noun in ("healspell", "buff") else "enemy")
        for one in self.others:
            one.noun, one.side = one.noun or "minion", one.side or "enemy"
            require(one.noun == "minion")
        playing = self._is_playing() and actor.noun in ("minion", "card")
        parsed = ParsedMove(actor, target, self.others, set(CIRCUMSTANCES.intersection(self.terms)), playing)
        parsed.asked, parsed.form, parsed.negated = self._asked(actor), self.form, negated
        self._read_timing(parsed)
        # “Does it attack?” is seldom about what is allowed.
        is_about_rights = {"can", "let", "isnt", "bypass", "twice", "atonce"} & set(self.terms) or self.form != "can"
        require(is_about_rights or parsed.asked != "legal" or (actor.noun != "minion" and self._is_applying()))
        require(_is_definite(parsed))
        return parsed

    def _read_timing(self, parsed: ParsedMove) -> None:
        actor, when = parsed.actor, parsed.circumstances
        if actor.noun != "minion" or parsed.playing:
            require("lastturn" not in self.terms and ("again" not in self.terms or actor.noun == "heroattack"))
            if "again" in self.terms:
                when.add("twice")
                when.discard("after_ping")
            return
        implies_new = actor.traits & {"charge", "rush", "no_charge", "no_rush", "summoned", "stolen"}
        if parsed.form == "wait":
            require(not actor.traits & {"frozen", "exhausted", "attacked", "cannotattack"})
            when -= {"nextturn", "before_attack"}
        is_new = "played" in self.terms and not parsed.others and not (parsed.target and parsed.target.is_minion)
        at_once = (is_new or "atonce" in self.terms) and not when & {"after_card", "after_ping"}
        if at_once and self.has_a_situation and not actor.traits and (parsed.target or parsed.others):
            at_once = self.choices.choose([False, True])  # “Straight at the hero” needn't mean a new minion.
        if parsed.form == "wait" or at_once or "firstturn" in when or (implies_new and "attacked" not in actor.traits):
            actor.traits.add("fresh")
        if "again" in self.terms:
            require("twice" not in when and "different" not in self.main)
            when.add("twice")
        if "after_attack" in when and not matches_pattern(self.main, "(by|with|can|my) different"):
            require(when & {"twice", "nextturn"})
            when.remove("after_attack")
        if "lastturn" in self.terms:
            require(not actor.traits & {"frozen", "exhausted"} and not {"atonce", "sameturn"} & set(self.terms))
            actor.traits = (actor.traits | {"fresh"}) - {"attacked"}
            when.add("nextturn")
        if "nextturn" in when:
            require("frozen" not in actor.traits and "offturn" not in when)
            require("twice" not in self.main)
            when.discard("twice")
        when.discard("firstturn")


def _is_definite(parsed: ParsedMove) -> bool:
    actor, target = parsed.actor, parsed.target
    if parsed.playing:
        return (
            bool(parsed.circumstances)
            and not target
            and not (actor.noun == "card" and "fullboard" in parsed.circumstances)
        )
    if actor.noun in SPELLS and parsed.circumstances & {"twice", "thrice"}:
        return False
    return bool(target or parsed.others or parsed.circumstances or actor.traits)


def read(terms: Terms) -> list[ParsedMove]:
    """Return a move for each plausible choice of owners and referents, or no moves if any choice is unclear."""
    try:
        found = alternatives.try_all(lambda open_choices: _MoveParser(terms, open_choices).parsed())
    except Unclear:
        return []
    for parsed in found:
        parsed.is_whole = _VAGUE.isdisjoint(clauses.split(terms)[0])
    return found
