"""This view lists how two positions differ on the screen, and what the players must do to make the paper match."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from companion.engine.state import SEATS, Minion, Seat, Side, State
from companion.web.common.language import _, ngettext
from companion.web.views.board import hero_marks
from companion.web.words import card_words, option_words
from companion.web.words.names import Names

_COUNTS = ("health", "crystals", "ready", "hand", "deck", "discard")
# Minions of two positions are matched by each of these keys in turn. The id alone comes last, because an amendment
# renumbers minions.
_LIKENESSES: tuple[Callable[[Minion], Hashable], ...] = (
    lambda minion: (minion.id, minion.paper or minion.card),
    lambda minion: minion.paper or minion.card,
    lambda minion: minion.card.name or minion.id,
)

Pair = tuple[Minion | None, Minion | None]


class DifferenceLine(NamedTuple):
    seat: Seat | None
    words: str


class Differences(NamedTuple):
    screen: list[DifferenceLine]
    paper: list[DifferenceLine]


def between(now: State, then: State, names: Names) -> Differences:
    found = Differences([DifferenceLine(None, words) for words in _game_changes(now, then, names)], [])
    for seat in SEATS:
        old, new = now.sides[seat], then.sides[seat]
        pairs = _paired(old.minions, new.minions)
        found.screen.extend(DifferenceLine(seat, words) for words in _on_screen(old, new, pairs, names))
        found.screen.extend(DifferenceLine(seat, words) for words in _hero_changes(now, then, seat, names))
        found.paper.extend(DifferenceLine(seat, words) for words in _on_paper(old, new, pairs, names))
    return found


def _paired(old: list[Minion], new: list[Minion]) -> list[Pair]:
    old, new, pairs = list(old), list(new), list[Pair]()
    for likeness in _LIKENESSES:
        for minion in list(old):
            if twin := next((other for other in new if likeness(other) == likeness(minion)), None):
                pairs.append((minion, twin))
                old.remove(minion)
                new.remove(twin)
    return [*pairs, *((minion, None) for minion in old), *((None, minion) for minion in new)]


def _game_changes(now: State, then: State, names: Names) -> Iterator[str]:
    if then.winner != now.winner:
        if then.winner is None:
            yield _("The game goes on")
        else:
            yield _("A draw") if then.winner == "draw" else _("%(player)s wins", player=names.seat(then.winner))
    if (then.turn, then.active) != (now.turn, now.active):
        yield f"{_('Turn %(number)s', number=then.turn)} · {names.seat(then.active)}"
    if then.prompt and not now.prompt:
        yield _("An effect is waiting (%(name)s). Finish it first.", name=names.piece(then.prompt.source))


def _numbers(minion: Minion) -> str:
    return " ".join([f"{minion.attack}/{minion.health}", *_marks(minion)])


def _marks(bearer: Minion | Side) -> list[str]:
    return [*map(card_words.ability, bearer.keywords), *(f"{one.name} {one.value}" for one in bearer.counters)]


def _hero_changes(now: State, then: State, seat: Seat, names: Names) -> Iterator[str]:
    was, will = (
        [*_marks(state.sides[seat]), *hero_marks.lasting_effects(state, seat, names), *_laid(state.sides[seat])]
        for state in (now, then)
    )
    yield from (_("No longer: %(what)s", what=mark) for mark in was if mark not in will)
    yield from (_("Now: %(what)s", what=mark) for mark in will if mark not in was)
    if (used := then.sides[seat].hero_attacked) != now.sides[seat].hero_attacked:
        yield _("The Hero Attack is used") if used else _("The Hero Attack is unused")


def _laid(side: Side) -> list[str]:
    return [_("Face up") if laid.face_up else _("Face down") for laid in side.laid]


def _minion_changes(was: Minion, will: Minion, names: Names) -> Iterator[str]:
    name = names.piece(was.piece)
    if _numbers(was) != _numbers(will):
        yield f"{name} {_numbers(was)} → {_numbers(will)}"
    elif was.card != will.card or was.silenced != will.silenced or was.damage != will.damage:
        yield _("%(name)s: its abilities or damage tokens change", name=name)
    if was.attacks_left != will.attacks_left:
        yield f"{name}: {option_words.field('attacks_left')} {was.attacks_left} → {will.attacks_left}"


def _on_screen(old: Side, new: Side, pairs: list[Pair], names: Names) -> Iterator[str]:
    for field in _COUNTS:
        if getattr(old, field) != getattr(new, field):
            yield f"{option_words.field(field)} {getattr(old, field)} → {getattr(new, field)}"
    kept = sorted((old.minions.index(was), new.minions.index(will)) for was, will in pairs if was and will)
    if kept != sorted(kept, key=lambda places: places[1]):
        yield _("The minions stand in another order")
    for was, will in pairs:
        if was and will:
            yield from _minion_changes(was, will, names)
        elif was:
            yield _("%(name)s leaves the table", name=names.piece(was.piece))
        elif will:
            yield _("%(name)s is on the table, %(numbers)s", name=names.piece(will.piece), numbers=_numbers(will))


def _printed_name(minion: Minion, names: Names) -> str:
    """Return the name on the paper card, which for a transformed minion is its original name."""
    return names.piece(minion.piece_as(minion.paper or minion.card))


def _on_paper(old: Side, new: Side, pairs: list[Pair], names: Names) -> Iterator[str]:
    for was, will in pairs:
        if will:
            name = _printed_name(will, names)
            if not was:
                yield _("Lay %(name)s on the table.", name=name)
            if (borne := _influence(will)) != (_influence(was) if was else ""):
                yield _("Influence cards on %(name)s: %(cards)s.", name=name, cards=borne or _("none"))
        elif was:
            yield _("Take %(name)s off the table.", name=_printed_name(was, names))
    if (drawn := old.deck - new.deck) > 0:
        yield ngettext("Take %(num)s card from the deck.", "Take %(num)s cards from the deck.", drawn)
    elif drawn:
        yield ngettext("Put %(num)s card back on the deck.", "Put %(num)s cards back on the deck.", -drawn)
    if old.hand != new.hand:
        yield ngettext("Hold %(num)s card in hand.", "Hold %(num)s cards in hand.", new.hand)
    if old.discard != new.discard:
        yield ngettext(
            "Leave %(num)s card on the discard pile.", "Leave %(num)s cards on the discard pile.", new.discard
        )
    if len(old.laid) != len(new.laid):
        yield ngettext("Leave %(num)s card beside the hero.", "Leave %(num)s cards beside the hero.", len(new.laid))


def _influence(minion: Minion) -> str:
    return ", ".join(card_words.title(influence.card) for influence in minion.influence)
