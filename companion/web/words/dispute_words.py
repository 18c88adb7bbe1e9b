"""This module words undos, challenges and proposals, and explains why an amendment can't be made."""

from collections.abc import Callable
from typing import assert_never

from companion.engine.facts import Fact, Kind
from companion.engine.refusals import Reason, Refusal
from companion.rulebook import entries
from companion.storage import records
from companion.tables.history import amendments_in_force
from companion.tables.history.replaying import ReplayFailed
from companion.web.common import language
from companion.web.common.language import _, ngettext
from companion.web.words import option_words, refusal_words
from companion.web.words.names import Names


def history_change_sentence(fact: Fact, names: Names) -> str:
    """Return the log's sentence for an undo, a rewind or an amendment."""
    said = {"player": names.seat(fact.seat), "number": fact.amount}
    if fact.kind == Kind.UNDONE:
        return _("%(player)s undoes move %(number)s", **said)
    if fact.kind == Kind.AMENDED:
        return _("Move %(number)s is amended", **said)
    if fact.kind == Kind.STRUCK_OUT:
        return _("Move %(number)s is struck out", **said)
    if amendments_in_force.takes_an_amendment_back(fact):
        return _("Amendment %(number)s is taken back", **said)
    if fact.kind == Kind.RESTORED and fact.text:
        words = _("Entry %(number)s is taken back", **said)
    elif fact.kind == Kind.RESTORED:
        words = _("Entry %(number)s is taken back, and the game is as it was before it", **said)
    else:
        words = _("The game goes back to before move %(number)s, in turn %(turn)s", turn=fact.after, **said)
    return f"{words} ({dropping(fact.before)})" if fact.before else words


def dropping(count: int) -> str:
    return ngettext("drops %(num)s move", "drops %(num)s moves", count)


def challenge_sentence(fact: Fact, names: Names) -> str:
    player = names.seat(fact.seat)
    if fact.kind == Kind.CHALLENGED:
        if fact.amount >= 0:
            return _("%(player)s challenges move %(number)s", player=player, number=fact.amount)
        title = entries.book(language.current()).rules[fact.rule].title
        return _("%(player)s challenges a rule: %(title)s", player=player, title=title)
    if fact.kind == Kind.CHALLENGE_REFUSED:
        return _("%(player)s refuses the challenge", player=player)
    if fact.kind == Kind.LEFT_STANDING:
        return _("%(player)s closes the challenge, and the game stands as it is", player=player)
    if fact.kind == Kind.COIN_TOSSED:
        return _("The coin settles the challenge: %(player)s has it their way", player=player)
    if fact.text == "played_past":
        return _("%(player)s plays on, which ends the challenge", player=player)
    if fact.text == "replaced":
        return _("%(player)s raises another challenge, which ends this one", player=player)
    return _("That settles the challenge")


def proposal(asked: records.Terms, headline: Callable[[int], str], *, takes_back: bool = False) -> str:
    """Word a proposal. `headline` gives a log entry's text; `takes_back` marks a rewind of a rewind or an amendment."""
    match asked:
        case records.Rewind() if takes_back:
            return _("Take back “%(move)s”.", move=headline(asked.before))
        case records.Rewind():
            return _("Go back to before “%(move)s”.", move=headline(asked.before))
        case records.Amend():
            said = {"number": asked.entry, "move": headline(asked.entry)}
            if asked.move:
                return _("Amend move %(number)s, “%(move)s”.", **said)
            return _("Strike out move %(number)s, “%(move)s”.", **said)
        case records.SetOption():
            return option_words.option_meaning(asked.option, asked.value)
        case records.AddHouseRule():
            return _("House rule: “%(text)s”", text=asked.text)
        case records.DropHouseRule():
            return _("Drop the house rule “%(text)s”", text=asked.text)
        case records.LimitTurns():
            return option_words.turn_limit(asked.seconds)
        case records.CallDraw():
            return _("Call it a draw.")
        case records.TakeCount():
            return _("Take over the count.")
        case records.Rematch():
            return _("A rematch.")
        case records.SharePhone():
            return _("One phone logs for both.")
        case records.SwapSeats():
            return _("Swap seats.")
        case _:
            assert_never(asked)


def ending(how: records.Ending) -> str:
    return {
        "declined": _("Declined:"),
        "withdrawn": _("Withdrawn:"),
        "seats_swapped": _("The two phones have swapped seats."),
        "seat_taken": _("Another phone has taken your opponent's seat."),
        "seat_left": _("Your opponent's seat is now free."),
        "overtaken": _("Overtaken, and no longer asked:"),
        "challenge_closed": _("The other player has closed your challenge."),
        "played_past": _("The other player has played on, which ends your challenge."),
    }[how]


def unworkable(failure: ReplayFailed, headline: str, names: Names) -> str:
    cause = failure.cause
    if not isinstance(cause, Refusal):
        result = names.piece(cause.roll.piece) if cause.roll.piece else cause.roll.text.removeprefix("#")
        why = _("Its roll gave %(result)s, which it no longer could.", result=result)
    elif cause.reason == Reason.MINION_GONE and cause.piece:
        why = _("%(name)s would not be on the table.", name=names.piece(cause.piece))
    else:
        why = refusal_words.why(cause, names)
    if not failure.later:
        return _("The move can't be made that way. %(why)s", why=why)
    said = {"number": failure.entry.seq, "move": headline, "why": why}
    return _("Move %(number)s, “%(move)s”, would no longer work. %(why)s", **said)
