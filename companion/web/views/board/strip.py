"""The strip is the two lines between the rows of minions.

It says what happened and what to do with the paper, and counts what doesn't fit, which a tap shows.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from companion.cardtext.describing import capitalised
from companion.engine.facts import Fact, Kind
from companion.engine.refusals import Reason
from companion.engine.state import SEATS, Piece, Seat
from companion.storage.records import Entry
from companion.tables.history import game_log
from companion.web.common import render_cache
from companion.web.common.language import _, ngettext
from companion.web.common.site import site
from companion.web.views.board import paper_chores, text_reminders
from companion.web.views.board.paper_chores import Chore
from companion.web.views.disputes import differences
from companion.web.views.viewer import Viewer
from companion.web.words import card_words, chore_words, consequence_words, strip_words
from companion.web.words.consequence_words import counted
from companion.web.words.fact_words import sentence
from companion.web.words.names import Names
from companion.web.words.strip_words import LETTERS, Headline, cut

# These facts are left out when a chore about the same piece already implies them.
_SAID_BY_A_CHORE = frozenset(
    {Kind.DIED, Kind.RETURNED, Kind.REMOVED, Kind.SUMMONED, Kind.COPIED, Kind.TRANSFORMED, Kind.SWITCHED_SIDES}
)
_FROM_THE_HAND = frozenset({Kind.DISCARDED_FROM_HAND, Kind.DISCARDED_AT_RANDOM})
_PLAIN_TO_SEE = frozenset({Reason.MINION_GONE, Reason.GAME_OVER})
_OF_HEALTH = frozenset({Kind.DAMAGED, Kind.HEALED, Kind.DIED})
_OF_WHOLE_MINIONS = frozenset({"discard", "set_aside", "to_hand", "put_back", "take_off", "summon", "copy", "switch"})


class Item(NamedTuple):
    """An item is one message of the strip, in up to three lengths."""

    full: str
    brief: str  # This form relies on the headline above it, and loses nothing.
    clipped: str = ""  # This form loses detail, and is used when nothing else fits.
    seq: int = 0  # This is the move that the item comes from.


class StripContent(NamedTuple):
    """The first five fields hold everything there is to say, and the rest hold what fits on the two lines."""

    headline: Headline
    chores: list[Item]
    earlier: list[Item]
    reminders: list[Item]
    consequences: list[Item]
    after_headline: str
    second: str
    second_is_a_chore: bool
    more: int


def _name(chore: Chore, names: Names) -> str:
    name = names.piece(chore.piece)
    if chore.task == "transform" and chore.card:
        return f"{name} → {chore.card.name or card_words.stats(chore.card)}"
    if chore.task == "move_influence":
        return f"{names.piece(chore.origin)} → {name}"
    if chore.task == "discard_influence":
        return chore.title or _("the card on %(name)s", name=name)
    if chore.task == "restore_influence":
        return f"{chore.title or _('Spell')} → {name}"
    return name


def _chore_item(alike: Sequence[Chore], names: Names, about: Piece | None, whose: str) -> Item:
    task, count, piece = alike[0].task, sum(chore.cards for chore in alike), alike[0].piece
    listed = counted(_name(chore, names) for chore in alike)
    full = brief = chore_words.chore(task, count, listed)
    if len(alike) == 1 and about and piece and piece.id == about.id:
        brief = chore_words.of_that_card(task) or full
    elif len(alike) > 1 and task in ("sideways", "stand"):
        brief = _("Turn the attackers sideways.") if task == "sideways" else _("Stand the attackers up again.")
    spare = LETTERS - len(whose) - len(full)
    if spare >= 0:
        return Item(whose + full, whose + brief, seq=alike[0].seq)
    if len(alike) > 1 and all(chore.task in _OF_WHOLE_MINIONS for chore in alike):
        listed = ngettext("%(num)s minion", "%(num)s minions", len(alike))
    else:
        listed = cut(listed, max(len(listed) + spare, 6))
    return Item(
        whose + full, whose + brief, whose + chore_words.chore(task, count, listed).replace("….", "…"), alike[0].seq
    )


def _whose(viewer: Viewer, seat: Seat | None) -> str:
    """A screen that serves both players speaks to the one whose turn it is, and names the other."""
    return "" if seat is None or seat == viewer.seat else f"{viewer.names.seat(seat)}: "


def _chore_items(viewer: Viewer, outstanding: Sequence[Chore], about: Piece | None) -> list[Item]:
    """Word each kind of chore as one sentence, so that six deaths take one line.

    The latest move's chores come first, and within a move the routine ones come last.
    """
    alike: dict[tuple[int, Seat, str], list[Chore]] = {}
    for chore in outstanding:
        task = "discard" if chore.task == "discard_influence" else chore.task
        alike.setdefault((chore.seq, chore.seat, task), []).append(chore)
    groups = sorted(alike.values(), key=lambda group: (-group[0].seq, group[0].task in paper_chores.ROUTINE_TASKS))
    return [_chore_item(group, viewer.names, about, _whose(viewer, group[0].seat)) for group in groups]


def _after_a_rewind(viewer: Viewer, entry: Entry, seats: Collection[Seat]) -> list[Item]:
    """Return what a rewind or an amendment asked of these players, unless later moves have made it needless."""
    before = game_log.position_before(site().db, viewer.table, entry)
    asked, true = (
        differences.between(before, state, viewer.names).paper for state in (entry.state, viewer.table.state)
    )
    lines = [line for line in asked if line.seat in seats and line in true]
    return [Item(said := _whose(viewer, line.seat) + line.words, said, seq=entry.seq) for line in lines]


def _remarks(facts: Sequence[Fact], names: Names) -> Iterator[Item]:
    """Point out where a move did something that its player might not expect."""
    for fact in facts:
        if fact.kind is Kind.OVERRIDDEN:
            yield Item(sentence(fact, names), _("a card allows it"))
        elif fact.kind is Kind.ALL_STOPPED and fact.text not in _PLAIN_TO_SEE:
            yield Item(said := sentence(fact, names), said, _("The attacks stopped early."))
        elif fact.kind is Kind.REPAIRED and fact.text:
            yield Item(said := strip_words.crystals_repaired(fact), said)


def _consequences(viewer: Viewer, headline: Headline, now: Sequence[Chore], before: Sequence[Fact]) -> list[Item]:
    facts, names = viewer.table.last.facts, viewer.names
    if began := [fact for fact in facts if fact.kind is Kind.TURN_BEGAN]:
        facts = (began[0], *facts)  # The new turn is the headline, so the first fact must still be reported.
    moved = {chore.piece.id for chore in now if chore.piece and chore.task not in paper_chores.ROUTINE_TASKS}
    discarding = {chore.seat for chore in now if chore.task in ("discard_from_hand", "discard_at_random")}

    def is_said(fact: Fact) -> bool:
        if fact.piece is None:
            return fact.kind in _FROM_THE_HAND and fact.seat in discarding
        in_headline = fact.kind in _OF_HEALTH and fact.piece.id in headline.covers
        if strip_words.is_summoned_with(fact, facts[0]):
            return True
        return in_headline or (fact.kind in _SAID_BY_A_CHORE and fact.piece.id in moved)

    found = consequence_words.consequences(facts, names, is_said)
    if rolled := consequence_words.rolls([*before, *facts[1:]], names):
        found.insert(0, _("Rolled: %(result)s", result=rolled))
    return [*dict.fromkeys(_remarks(facts, names)), *(Item(capitalised(one), one) for one in found)]


def _fill(line: str, waiting: list[Item], joint: str) -> str:
    """Add the items that fit to the line, and remove them from `waiting`."""
    for item in list(waiting):
        longer = f"{line}{joint}{item.brief}" if line else item.brief
        if len(longer) <= LETTERS and not line.endswith(item.brief):
            line = longer
            waiting.remove(item)
    return line


def _start_line(waiting: list[Item]) -> str:
    """Start a line with the first item. If the item must be clipped, it stays in `waiting` and is still counted."""
    first = waiting[0]
    if len(first.brief) > LETTERS:
        return cut(first.clipped or first.brief, LETTERS)
    return waiting.pop(0).brief


def content(viewer: Viewer) -> StripContent:
    table, names, db = viewer.table, viewer.names, site().db
    last, seats = table.last, viewer.seats or SEATS
    if undone := paper_chores.undone_move(db, table, last):
        headline = strip_words.undone(undone.facts, names)
    else:
        headline = strip_words.headline(last.facts, names, None if viewer.both else viewer.own)
    outstanding = [chore for chore in paper_chores.outstanding(db, table) if chore.seat in seats]
    now = [chore for chore in outstanding if chore.seq == last.seq]
    before = paper_chores.facts_before_the_prompt(db, table)
    happened = _consequences(viewer, headline, now, before)
    happened_left = list(happened)
    first = _fill(headline.words, happened_left, " · ")
    to_do = _chore_items(viewer, now, headline.about if first == headline.words else None)
    earlier = _chore_items(viewer, [chore for chore in outstanding if chore.seq != last.seq], None)
    if paper_chores.is_rewind_or_amendment(last):
        to_do = _after_a_rewind(viewer, last, seats)
    elif (unheeded := paper_chores.unseen_rewind_or_amendment(db, table)) and unheeded[1] in seats:
        earlier += _after_a_rewind(viewer, unheeded[0], (unheeded[1],))
    due = [Item(one, one) for one in text_reminders.due(table.state, [*before, *last.facts], names)]

    chores_left, due_left, earlier_left = list(to_do), list(due), list(earlier)
    only_routine = all(chore.task in paper_chores.ROUTINE_TASKS for chore in now)
    order = (due_left, chores_left) if now and only_routine else (chores_left, due_left)
    leading = next((some for some in (*order, happened_left, earlier_left) if some), None)
    second = _start_line(leading) if leading else ""
    if leading is chores_left:
        second = _fill(second, chores_left, " ")
    is_a_chore = leading is not happened_left
    if not is_a_chore:
        second = capitalised(_fill(second, happened_left, " · "))
    more = len(chores_left) + len(due_left) + len(happened_left) + len(earlier_left)
    more = more or int(headline.words != headline.full and headline.words.endswith("…"))
    return StripContent(headline, to_do, earlier, due, happened, first[len(headline.words) :], second, is_a_chore, more)


def render(viewer: Viewer) -> Markup:
    said = content(viewer)
    href = f"{viewer.path}/chores" if said.more else f"{viewer.path}/log/{viewer.table.last.seq}"
    lines = said.headline.html, said.after_headline, said.second, said.second_is_a_chore
    return render_cache.macro("board/strip.html", "strip", *lines, said.more, href)
