"""This module applies the answer to a prompt: a target, a mode, a roll, or confirmation that a text was carried out."""

from msgspec.structs import replace

from companion.engine import chance, markers, moves, resolving, targeting, zones
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.state import Job, LaidCard, Minion, Seat


def answer(out: Outcome, seat: Seat, move: moves.Resolve) -> None:
    prompt = out.state.prompt
    assert prompt
    if move.roll and prompt.asks in ("target", "roll") and out.roll is None:
        return  # Only a preview has no roller, and a preview must not reveal a roll.
    if move.covers and (rest := (prompt.instruction or "").removeprefix(move.covers).strip()):
        _log_skip(out, seat, prompt)
        out.state.prompt = replace(prompt, instruction=rest)
        return
    job = resolving.resume(out)
    if prompt.asks == "target":
        _target(out, seat, job, move)
    elif prompt.asks == "choice":
        _choice(out, seat, job, move)
        if targeting.aimed_effects(out.state, job) and resolving.asks_for_target(out, job):
            return
    elif prompt.asks == "roll":
        _roll(out, seat, job, move, prompt.candidates)
    else:
        out.log(Fact(Kind.SKIPPED if move.covers else Kind.ANSWERED, job.rule, seat, None, job.source))
        _lay(out, job, move.lay_on)
    resolving.run(out, job)


def _log_skip(out: Outcome, seat: Seat, job: Job) -> None:
    out.log(Fact(Kind.SKIPPED, job.rule, seat, None, job.source))


def _target(out: Outcome, seat: Seat, job: Job, move: moves.Resolve) -> None:
    job.target, job.target_asked = move.target, True
    if move.roll and out.roll and (legal := [body.id for body in targeting.legal_targets(out.state, job)]):
        job.target = out.roll(legal)
        chance.log_roll(out, job, legal, job.target)
    elif job.target:
        out.log(Fact(Kind.ANSWERED, job.rule, seat, out.state.piece(job.target), job.source))
    else:
        _log_skip(out, seat, job)


def _choice(out: Outcome, seat: Seat, job: Job, move: moves.Resolve) -> None:
    job.choice = move.choice
    if move.choice is None:
        job.effects = job.effects[1:]
        _log_skip(out, seat, job)
    elif job.target is None and targeting.aimed_effects(out.state, job):
        job.target = move.target


def _roll(out: Outcome, seat: Seat, job: Job, move: moves.Resolve, candidates: tuple[str, ...]) -> None:
    result = move.target if move.choice is None else candidates[move.choice]
    if move.roll and out.roll:
        result = out.roll(candidates)
    if result is None:
        job.effects, job.rolls, job.splitting = job.effects[1:], (), False
        _log_skip(out, seat, job)
    else:
        job.rolls += (result,)
        chance.log_roll(out, job, candidates, result)


def _lay(out: Outcome, job: Job, piece_id: str | None) -> None:
    body = out.state.body(piece_id)
    if isinstance(body, Minion):
        job.target = job.target or body.id
        zones.lay_spell_on(out, job, body)
        markers.credit_last_influence(body, job)
    elif body and (card := zones.take_spell_from_discard(out.state, job)):
        markers.lay_beside(out, job.seat, LaidCard(True, card.name, card))
