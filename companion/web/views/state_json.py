"""This view describes a table for the JSON interface. It never includes the list of a deck's cards."""

from companion.engine.cards import Choose
from companion.engine.state import Job, Minion, Side
from companion.storage.records import Entry, TableRecord


def _counters(bearer: Minion | Side) -> dict[str, int]:
    return {counter.name: counter.value for counter in bearer.counters}


def _question(prompt: Job) -> dict[str, object]:
    first = prompt.effects[0] if prompt.asks == "choice" else None
    return {
        "asks": prompt.asks,
        "text": prompt.instruction,
        "modes": first.modes if isinstance(first, Choose) else (),
        "candidates": prompt.candidates,
    }


def _minion(minion: Minion) -> dict[str, object]:
    return {
        "id": minion.id,
        "name": minion.card.name,
        "attack": minion.attack,
        "health": minion.health,
        "damage": minion.damage,
        "keywords": minion.keywords,
        "attacks_left": minion.attacks_left,
        "influence": [{"owner": influence.owner, "name": influence.card.name} for influence in minion.influence],
        "tribes": minion.card.tribes,
        "counters": _counters(minion),
    }


def _side(side: Side, name: str) -> dict[str, object]:
    return {
        "name": name,
        "health": side.health,
        "crystals": side.crystals,
        "ready": side.ready,
        "hand": side.hand,
        "deck": side.deck,
        "discard": side.discard,
        "minions": [_minion(minion) for minion in side.minions],
        "keywords": side.keywords,
        "overload": side.overload,
        "locked": side.locked,
        "counters": _counters(side),
        "laid": [{"face_up": laid.face_up, "name": laid.name} for laid in side.laid],
    }


def state_json(record: TableRecord, entry: Entry) -> dict[str, object]:
    state = entry.state
    return {
        "seq": entry.seq,
        "phase": state.phase,
        "turn": state.turn,
        "active": state.active,
        "winner": state.winner,
        "prompt": state.prompt and {"seat": state.prompt.seat, "rule": state.prompt.rule},
        "question": state.prompt and _question(state.prompt),
        "seats": {seat: _side(side, record.players[seat].name) for seat, side in state.sides.items()},
        "first": state.first,
        "options": state.options,
        "house_rules": record.house_rules,
        "proposal": record.proposal,
        "proposals": record.proposals,
        "notices": record.notices,
        "challenge": record.challenge,
        "claim": record.seat_request
        and {"id": record.seat_request.id, "seat": record.seat_request.seat, "number": record.seat_request.number},
        "rematch": record.rematch,
    }
