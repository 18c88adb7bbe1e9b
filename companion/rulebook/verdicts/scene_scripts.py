"""This module writes a parsed move as a scene script, which `scenes` can play."""

from companion.rulebook.verdicts.mentions import ABILITIES, Mention
from companion.rulebook.verdicts.move_questions import ParsedMove

_COUNTS = {
    "fullhand": "set a hand=10",
    "emptyhand": "set a hand=0",
    "emptydeck": "set a deck=0",
    "nocrystals": "set a ready=0",
    "short": "set a ready=1",
    "affordable": "set a ready=2",
    "firstturn": "set a crystals=1 ready=1",
}
PAST = ("bypass", "behind", "instead")
_PRICED = frozenset({"nocrystals", "short", "affordable"})
_REPEATS = {"twice": 2, "thrice": 3}
_UNAIMED = frozenset({"area", "facespell", "scatter"})


class _Script:
    def __init__(self) -> None:
        self.setting: list[str] = []
        self.action: list[str] = []
        self._arrivals = 0

    def next_id(self) -> str:
        self._arrivals += 1
        return f"m{self._arrivals}"

    def place(self, minion: Mention, *, own: bool, usual: str = "2/9") -> str:
        piece, traits = self.next_id(), minion.traits
        stats = "0/4" if "zeroattack" in traits else minion.stats or usual
        printed = " ".join([stats, *sorted(traits & ABILITIES)])
        if own and "stolen" in traits:
            self.setting += [f"theirs {printed}", f"cast steal @{piece}"]
        elif own and "fresh" in traits:
            self.setting.append(f"{'summon' if 'summoned' in traits else 'play'} {printed}")
        else:
            self.setting.append(f"{'mine' if own else 'theirs'} {printed}")
        for trait, spell in (("silenced", "silence"), ("frozen", "freeze"), ("damaged", "sting")):
            if trait in traits:
                self.setting.append(f"do {spell} @{piece}")
        if "exhausted" in traits and not (own and "fresh" in traits):
            self.setting.append(f"set {piece} attacks_left=0")
        return piece


def _move(parsed: ParsedMove, script: _Script, attacker: str, target: str) -> str:
    kind = parsed.actor.noun
    cost = " cost=2" if parsed.circumstances & _PRICED else ""
    if parsed.playing:
        return f"play{cost}"
    match kind:
        case "minion":
            return f"attack {attacker} {target}"
        case "heroattack":
            return f"hero_attack @{target}"
        case "aimed_entry":
            return f"play aimed_entry @{target}"
        case "aimed_deathrattle":
            dying = script.next_id()
            script.setting.append("mine aimed_deathrattle")
            script.action.append(f"do destroyspell @{dying}")
            return f"resolve @{target}"
        case "spell":
            return f"cast draw{cost}"
    return f"cast {kind}{cost}" + ("" if kind in _UNAIMED else f" @{target}")


def _unnamed_target(parsed: ParsedMove, script: _Script, others: list[str]) -> str:
    """Choose a target when the question names none.

    A question about bypassing Intercept gets a target that Intercept protects. Any other gets one that is normally
    legal.
    """
    past_a_guard = parsed.guard and (parsed.form != "can" or parsed.guard.lead in PAST)
    if (
        parsed.guard
        and parsed.guard.side == "enemy"
        and not past_a_guard
        and not parsed.guard.traits & {"stealth", "immune"}
    ):
        return others[parsed.others.index(parsed.guard)]
    on_minions = (
        parsed.actor.noun in ("buff", "debuff", "destroyspell", "silence", "scatter") or "rush" in parsed.actor.traits
    )
    if parsed.actor.noun == "healspell":
        return "b" if parsed.guard else "a"
    return script.place(Mention(), own=False, usual="1/9") if on_minions else "b"


def script_for(parsed: ParsedMove) -> str:
    script, when, actor = _Script(), parsed.circumstances, parsed.actor
    fighting = actor.noun == "minion" and not parsed.playing
    others = [script.place(other, own=other.side == "own", usual="1/9") for other in parsed.others]
    if not parsed.target:
        target = _unnamed_target(parsed, script, others)
    elif parsed.target.noun == "hero":
        target = "a" if parsed.target.side == "own" else "b"
    else:
        target = script.place(parsed.target, own=parsed.target.side == "own")
    opening = others[parsed.others.index(parsed.guard)] if parsed.guard and parsed.guard.side == "enemy" else "b"
    attacker = script.place(actor, own=True) if fighting else ""
    if "fullboard" in when:
        count = 7 - fighting
        script.setting.append(f"mine x{count}")
        for _ in range(count):
            script.next_id()
    if "after_card" in when:
        script.action.append("cast draw")
    if "after_ping" in when:
        script.action.append(f"hero_attack @{opening}")
    if "after_attack" in when:
        script.action.append(f"attack {script.place(Mention(), own=True)} {opening}")
    if "attacked" in actor.traits and "twice" not in when:
        script.action.append(f"attack {attacker} {opening}")
    if "nextturn" in when:
        script.action += ["end_turn", "end_turn"]
    if "offturn" in when:
        script.action.append("end_turn")
    move = "a " + _move(parsed, script, attacker, target)
    script.action += [move] * max((times for name, times in _REPEATS.items() if name in when), default=1)
    script.setting += [step for name, step in _COUNTS.items() if name in when]
    checks = {
        "legal": "",
        "hurt": f"? {target} hurt",
        "kill": f"? {target} gone",
        "hurt_back": f"? {attacker or 'a'} hurt",
        "perish": f"? {attacker} gone",
    }
    return f"{'; '.join(script.setting)} | {'; '.join(script.action)} {checks[parsed.asked]}".strip()
