"""The engine makes no random numbers itself. It asks the roller that it was given, or pauses for the players' die."""

from collections.abc import Sequence

from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.state import Job


class RollWanted(Exception):
    def __init__(self, candidates: Sequence[str]) -> None:
        self.candidates = tuple(candidates)


def log_roll(out: Outcome, job: Job, candidates: Sequence[str], result: str) -> None:
    body = out.state.recall(result)
    out.log(
        Fact(Kind.ROLLED, Rule.CHANCE, job.seat, body.piece if body else None, job.source, len(candidates), text=result)
    )


class Dice:
    """Dice make the rolls of one effect.

    An effect starts over after a pause, so the dice first repeat the results that the job has recorded.
    """

    def __init__(self, out: Outcome, job: Job) -> None:
        self._out = out
        self._job = job
        self._made = 0

    def __call__(self, candidates: Sequence[str]) -> str:
        if len(candidates) == 1:
            return candidates[0]
        out, job, index = self._out, self._job, self._made
        self._made += 1
        if index < len(job.rolls) and job.rolls[index] in candidates:
            return job.rolls[index]
        job.rolls = job.rolls[:index]
        if out.roll is None or out.state.options.own_die:
            raise RollWanted(candidates)
        result = out.roll(candidates)
        job.rolls += (result,)
        log_roll(out, job, candidates, result)
        return result
