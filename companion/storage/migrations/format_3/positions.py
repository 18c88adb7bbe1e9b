"""This step adds two things to the positions that format 1 stored, because the engine relies on them.

Each influence card gets a mark that links it to its bonuses. An ability that waits at a `manual` effect gets a note
that it has already asked for its target. Format 2 left format 1's positions as they were, so its files need this too.
"""

from contextlib import suppress
from typing import Any

import msgspec
from sqlite_utils import Database

Json = dict[str, Any]

_AIMED = ("any", "minion", "own_minion", "enemy_minion")
_MAY_NEED_IT = """instr(state, '"influence":[') or instr(state, '"instruction":')"""
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)


def migrate(db: Database) -> None:
    """Undo and amendments can return to any stored position, so every row is covered, and not only a game's last."""
    for table in ("entries", "replayed"):
        for rowid, stored in db.execute(f"select rowid, cast(state as blob) from {table} where {_MAY_NEED_IT}"):
            with suppress(*_DAMAGE):  # A damaged position stays as it is.
                state = msgspec.json.decode(stored)
                if _mark_influence_cards(state) | _note_asked_targets(state):
                    text = msgspec.json.encode(state).decode()
                    db.execute(f"update {table} set state = ? where rowid = ?", (text, rowid))


def _note_asked_targets(state: Json) -> bool:
    """Format 1 asked for the target before an ability's first effect, so a paused ability must not ask again."""
    changed = False
    for job in filter(None, (state.get("prompt"), *state.get("queue", ()))):
        paused_without_target = "instruction" in job and not job.get("target") and not job.get("target_asked")
        if paused_without_target and any(effect.get("to") in _AIMED for effect in job.get("effects", ())):
            job["target_asked"] = changed = True
    return changed


def _mark_influence_cards(state: Json) -> bool:
    minions = [minion for side in state["sides"].values() for minion in side["minions"]]
    changed = False
    for minion in minions + [fallen["minion"] for fallen in state.get("fallen", ())]:
        for influence in minion.get("influence", ()):
            if not influence.get("laid"):
                influence["laid"] = max(other.get("laid", 0) for other in minion["influence"]) + 1
                changed = True
                for effect in influence["card"].get("effects", ()):
                    if effect["do"] in ("buff", "set") and effect["to"] in _AIMED and not effect.get("this_turn"):
                        _mark_bonus(minion.get("bonuses", []), influence, effect)
    return changed


def _mark_bonus(bonuses: list[Json], influence: Json, effect: Json) -> None:
    """Find the bonus that this effect of the influence card gave, and put the card's mark on it."""
    for index, bonus in enumerate(bonuses):
        if _is_given_by(bonus, influence, effect):
            own = {stat: effect.get(stat, 0) for stat in ("attack", "health")} if effect["do"] == "buff" else {}
            rest = {stat: bonus.get(stat, 0) - amount for stat, amount in own.items()}
            bonuses[index] = bonus | own | {"laid": influence["laid"]}
            # Format 1 added up consecutive bonuses from spells with one name, or with none, so they are split again.
            if any(rest.values()):
                bonuses.insert(index + 1, bonus | rest)
            return


def _is_given_by(bonus: Json, influence: Json, effect: Json) -> bool:
    source = bonus.get("source") or {}
    spell = ("spell", influence["owner"], influence["card"].get("name"))
    if (source.get("id"), source.get("side"), source.get("name")) != spell:
        return False
    if bonus.get("laid") or bonus.get("this_turn") or bonus.get("keywords", []) != effect.get("keywords", []):
        return False
    sets = (effect.get("attack"), effect.get("health")) if effect["do"] == "set" else (None, None)
    return (bonus.get("set_attack"), bonus.get("set_health")) == sets
