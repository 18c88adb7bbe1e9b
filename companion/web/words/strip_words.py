"""This module writes the headline of the strip, which is the message area in the middle of the board."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from companion.engine.facts import Fact, Kind, credited_card
from companion.engine.state import HEROES, Piece, Seat
from companion.web.common.language import _, ngettext
from companion.web.words import fact_words
from companion.web.words.consequence_words import counted
from companion.web.words.names import Names

LETTERS = 38
_SHORTEST_NAME = 7
_FIGHTS = frozenset({Kind.ATTACKED, Kind.ALL_ATTACKED, Kind.HERO_ATTACKED})


class Headline(NamedTuple):
    words: str  # This is the text as shown, which may be shortened.
    html: Markup
    full: str
    about: Piece | None = None  # If the headline names only one card, the next line may call that card "it".
    covers: tuple[str, ...] = ()  # The headline already reports the damage and death of these pieces.


def cut(words: str, letters: int) -> str:
    return words if len(words) <= letters else words[: max(letters, 2) - 1].rstrip(" ,.:") + "…"


def _line(pattern: str, bold: dict[str, str], **plain: object) -> Headline:
    """Fill in the pattern. If the line is too long, the bold names are shortened, the longest first."""
    full = pattern % (plain | bold)
    longest, short = max(map(len, bold.values()), default=0), bold
    while len(words := pattern % (plain | short)) > LETTERS and longest > _SHORTEST_NAME:
        longest = min(longest - 1, LETTERS)
        short = {slot: cut(name, longest) for slot, name in bold.items()}
    marked = {slot: Markup("<b>%s</b>") % name for slot, name in short.items()}
    return Headline(words, escape(pattern) % (plain | marked), full)


def _plain(words: str) -> Headline:
    return Headline(short := cut(words, LETTERS), escape(short), words)


def _health_outcome(piece: Piece, facts: Sequence[Fact]) -> str:
    own = [fact for fact in facts if fact.piece and fact.piece.id == piece.id]
    if any(fact.kind is Kind.DIED for fact in own):
        return " " + _("dies")
    lost = sum(fact.amount for fact in own if fact.kind is Kind.DAMAGED)
    gained = sum(fact.after - fact.before for fact in own if fact.kind is Kind.HEALED)
    return f" −{lost}" * bool(lost) + f" +{gained}" * bool(gained)


def _fight(facts: Sequence[Fact], names: Names) -> Headline:
    attacks = [fact for fact in facts if fact.kind in (Kind.ATTACKED, Kind.HERO_ATTACKED)]
    attacker, target = attacks[0].source if attacks else None, facts[0].piece
    assert target
    bold, fate = {"name": names.piece(target)}, _health_outcome(target, facts)
    attackers = {fact.source.id for fact in attacks if fact.source}
    if facts[0].kind is Kind.HERO_ATTACKED:
        who = _("Hero Attack")
    elif attacker is None or len(attackers) > 1:
        who = ngettext("%(num)s minion", "%(num)s minions", len(attackers))
    else:
        bold["source"], own_fate = names.piece(attacker), _health_outcome(attacker, facts)
        if fate == own_fate == " " + _("dies"):
            line = _line(_("%(source)s and %(name)s die"), bold)
        else:
            line = _line("%(source)s%(own_fate)s → %(name)s%(fate)s", bold, own_fate=own_fate, fate=fate)
        return line._replace(about=attacker if target.id in HEROES else None, covers=(attacker.id, target.id))
    return _line("%(who)s → %(name)s%(fate)s", bold, who=who, fate=fate)._replace(about=target, covers=(target.id,))


def _played(fact: Fact, names: Names, reader: Seat | None) -> Headline:
    is_nameless_spell = fact.card and fact.card.kind == "spell" and not fact.card.name
    bold = {"card": _("a spell") if is_nameless_spell else names.piece(fact.piece)}
    pattern = _("You played %(card)s") if fact.seat == reader else _("%(player)s played %(card)s")
    return _line(pattern, bold, player=cut(names.seat(fact.seat), 12))._replace(about=fact.piece)


def _new_turn(fact: Fact, names: Names, reader: Seat | None) -> Headline:
    if fact.seat == reader:
        return _plain(_("Your turn"))
    return _line(_("%(player)s's turn"), {"player": names.seat(fact.seat)})


def _by_hand(facts: Sequence[Fact], names: Names) -> Headline | None:
    piece, card = facts[0].piece, credited_card(facts)
    if piece is None:
        return None
    bold = {"name": names.piece(piece)}
    if fate := _health_outcome(piece, facts):
        line = _line(
            "%(card)s%(name)s%(fate)s", bold, card=f"{cut(names.piece(card), 16)}: " if card else "", fate=fate
        )
    elif facts[0].kind is Kind.DESTROYED:
        return None
    else:
        line = _line(_("%(name)s: Health is unchanged"), bold)
    return line._replace(about=piece, covers=(piece.id,))


def is_summoned_with(fact: Fact, first: Fact) -> bool:
    """Return whether this summoned minion is named in the headline of a move that begins with `first`."""
    return fact.kind is first.kind is Kind.SUMMONED and fact.seat == first.seat


def headline(facts: Sequence[Fact], names: Names, reader: Seat | None) -> Headline:
    """Return the headline of a move. `reader` is the player who is called "you"."""
    first = facts[0] if facts else None
    if began := next((fact for fact in facts if fact.kind is Kind.TURN_BEGAN), None):
        if first and first.kind is not Kind.TURN_TAKEN:
            return _new_turn(began, names, reader)
        return _line(_("%(player)s took the turn"), {"player": names.seat(began.seat)})
    match first:
        case Fact(kind=Kind.PLAYED):
            return _played(first, names, reader)
        case Fact(kind=Kind.ATTACKED | Kind.ALL_ATTACKED | Kind.HERO_ATTACKED):
            return _fight(facts, names)
        case Fact(kind=Kind.DAMAGED | Kind.HEALED | Kind.DESTROYED) if line := _by_hand(facts, names):
            return line
        case Fact(kind=Kind.ANSWERED, piece=Piece() as target):
            bold = {"source": names.piece(first.source), "name": names.piece(target)}
            line = _line("%(source)s → %(name)s%(fate)s", bold, fate=_health_outcome(target, facts))
            return line._replace(covers=(target.id,))
        case Fact(kind=Kind.ANSWERED):
            return _line(_("%(name)s: done"), {"name": names.piece(first.source)})._replace(about=first.source)
        case Fact(kind=Kind.SKIPPED):
            return _line(_("%(name)s: skipped"), {"name": names.piece(first.source)})._replace(about=first.source)
        case Fact(kind=Kind.ROLLED):
            result = names.piece(first.piece) if first.piece else first.text.removeprefix("#")
            return _line(_("Rolled: %(result)s"), {"result": result})
        case Fact(kind=Kind.BROUGHT_BACK):
            return _line(_("%(name)s is brought back"), {"name": names.piece(first.piece)})._replace(about=first.piece)
        case Fact(kind=Kind.REPAIRED):
            return _line(_("Repaired: %(name)s"), {"name": names.piece(first.piece)})
        case Fact(kind=Kind.INFLUENCE_MOVED):
            return _plain(_("An influence card is moved"))
        case Fact(kind=Kind.LAID_BESIDE) if first.text:
            return _line(_("Beside the hero: %(name)s"), {"name": first.text})
        case Fact(kind=Kind.LAID_BESIDE):
            pattern = _("%(player)s: a card face up") if first.after else _("%(player)s: a card face down")
            return _line(pattern, {"player": names.seat(first.seat)})
        case Fact(kind=Kind.SUMMONED):
            summoned = counted(names.piece(fact.piece) for fact in facts if is_summoned_with(fact, first))
            return _line(_("%(player)s summons %(card)s"), {"card": summoned}, player=cut(names.seat(first.seat), 12))
        case Fact(kind=Kind.REWOUND):
            return _plain(_("Back to before move %(number)s", number=first.amount))
        case Fact(kind=Kind.RESTORED):
            return _plain(_("Entry %(number)s is taken back", number=first.amount))
    return _plain(fact_words.headline(facts, names))


def undone(facts: Sequence[Fact], names: Names) -> Headline:
    """Return the headline that is shown when the move with these facts is undone."""
    first, about = facts[0] if facts else None, None
    if first and first.kind is Kind.PLAYED:
        what, about = names.piece(first.piece), first.piece
    elif first and first.kind in (Kind.TURN_ENDED, Kind.TURN_TAKEN):
        what = _("End turn")
    else:
        # A fight is described without its outcome, because the undo has reversed that.
        is_a_fight = first and first.kind in _FIGHTS
        line = headline([fact for fact in facts if fact.kind in _FIGHTS] if is_a_fight else facts, names, None)
        what, about = line.full, line.about
    return _line(_("Undone: %(move)s"), {"move": what})._replace(about=about)


def crystals_repaired(fact: Fact) -> str:
    """Say how correcting a card's cost changed its player's crystals."""
    if fact.text == "cost" or not fact.amount:
        return _("Crystals are unchanged")
    if (short := fact.amount - fact.before) > 0:
        return _("Crystals %(before)s → 0, which is %(short)s too few", before=fact.before, short=short)
    return _("Crystals %(before)s → %(after)s", before=fact.before, after=fact.after)
