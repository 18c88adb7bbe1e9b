"""Banners ask or tell a player something, the most urgent first. The board shows the first, and a sheet lists all."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec
from flask import current_app
from markupsafe import Markup

from companion.problems import Stale
from companion.storage.records import Proposal, Rewind, SeatRequest, TakeCount, Terms
from companion.tables.disputes import proposals
from companion.tables.history import game_log, rewinding
from companion.tables.seating import seat_requests
from companion.web.common.language import _
from companion.web.common.site import site
from companion.web.views import count_preview
from companion.web.views.disputes import amendment
from companion.web.views.viewer import Viewer
from companion.web.words import dispute_words, fact_words


class BannerButton(NamedTuple):
    """A banner's button sends a command, opens a sheet or posts a form. Paths are relative to the table's."""

    label: str
    move: dict[str, object] | None = None
    sheet: str = ""
    post: str = ""


class Banner(NamedTuple):
    id: str
    lead: str
    words: str
    keys: list[BannerButton]
    asks: bool = False  # The banner asks a question, and its last button is the expected answer.


def render(viewer: Viewer) -> Markup:
    record = viewer.table.record
    has_news = record.seat_requests or record.takeover or record.proposals or record.notices or record.challenge
    banners = all_banners(viewer) if has_news else []
    if not banners and record.shared_by and viewer.own and not viewer.both:
        take_back = BannerButton(_("Take my seat back"), {"type": "stop_sharing"})
        banners = [Banner("shared", "", _("The other phone logs for both of you."), [take_back])]
    paper = amendment.with_paper_to_change(viewer)
    if not (banners or paper):
        return Markup()
    return Markup(
        current_app.jinja_env.get_template("table/banners.html").render(v=viewer, banners=banners, paper=paper)
    )


def all_banners(viewer: Viewer) -> list[Banner]:
    return [*_about_seats(viewer), *(_between_players(viewer) if viewer.own else ()), *_challenge(viewer)]


def _yes_or_no(move: dict[str, object]) -> list[BannerButton]:
    return [BannerButton(_("No"), {**move, "accept": False}), BannerButton(_("Yes"), {**move, "accept": True})]


def _about_seats(viewer: Viewer) -> Iterator[Banner]:
    record = viewer.table.record
    if takeover := next((one for one in record.takeovers if one.owner == viewer.device_id), None):
        player, keys = viewer.names.seat(takeover.seat), [BannerButton(_("OK"), post="/takeover/answer")]
        words = _("The seat “%(player)s” was handed to another phone.", player=player)
        if takeover.reversible:
            words = _("Another phone has taken the seat “%(player)s”.", player=player)
            # The last button is highlighted. A hurried OK would give the seat up for good, so Undo comes last.
            keys.append(BannerButton(_("Undo"), post="/takeover/answer?reverse"))
        yield Banner("takeover", "", words, keys, asks=True)
    if viewer.own:
        for seat_request in seat_requests.waiting(record):
            wording = {"number": seat_request.number, "player": viewer.names.seat(seat_request.seat)}
            words = _("A phone showing %(number)s asks for the seat “%(player)s”. Hand it over?", **wording)
            keys = _yes_or_no({"type": "hand_over", "claim": seat_request.id})
            yield Banner(
                f"seat-request-{seat_request.id}", seat_request.name and f"{seat_request.name}:", words, keys, asks=True
            )
    elif own := seat_requests.made_by(record, viewer.device_id):
        yield _own_seat_request(viewer, own)


def _own_seat_request(viewer: Viewer, seat_request: SeatRequest) -> Banner:
    if not seat_requests.is_waiting(seat_request):
        words = {
            "declined": _("Your request for the seat was declined."),
            "overtaken": _("Your request for the seat was overtaken by another phone's."),
            None: _("Nobody answered your request for the seat."),
        }[seat_request.ended]
        return Banner(f"ended-{seat_request.id}", "", words, [BannerButton(_("OK"), post="/seat-request?withdraw")])
    words = _("Your number is %(number)s. Ask your opponent to tap Yes.", number=seat_request.number)
    keys = [BannerButton(_("Withdraw"), post="/seat-request?withdraw")]
    if seat_requests.seat_of_only_phone(viewer.table.record):
        words = _("Your number is %(number)s. Tap Yes on the table's phone.", number=seat_request.number)
        keys.append(BannerButton(_("It is lost"), post="/takeover"))
    return Banner(f"asked-{seat_request.id}", "", words, keys)


def _between_players(viewer: Viewer) -> Iterator[Banner]:
    record = viewer.table.record
    if notices := [notice for notice in record.notices if notice.to == viewer.own]:
        wording = [
            *dict.fromkeys((dispute_words.ending(notice.ending), _words(viewer, notice.terms)) for notice in notices)
        ]
        words = " ".join([wording[0][1], *(f"{lead} {rest}" for lead, rest in wording[1:])])
        yield Banner("notices", wording[0][0], words, [BannerButton(_("OK"), {"type": "dismiss"})])
    for proposal in sorted(record.proposals, key=lambda proposal: proposal.by == viewer.own):
        yield _proposal(viewer, proposal)


def _words(viewer: Viewer, terms: Terms | None) -> str:
    def headline(seq: int) -> str:
        return fact_words.headline(game_log.entry(site().db, viewer.table, seq).facts, viewer.names)

    takes_back = isinstance(terms, Rewind) and not game_log.entry(site().db, viewer.table, terms.before).is_move
    return dispute_words.proposal(terms, headline, takes_back=takes_back) if terms else ""


def _proposal(viewer: Viewer, proposal: Proposal) -> Banner:
    name, words = f"proposal-{proposal.id}", _words(viewer, proposal.terms)
    if isinstance(proposal.terms, Rewind):
        with suppress(Stale):
            if dropped := rewinding.plan_rewind(site().db, viewer.table, proposal.terms.before).dropped:
                words += f" {dispute_words.dropping(len(dropped)).capitalize()}."
    no, yes = _yes_or_no({"type": "answer", "proposal": proposal.id})
    # A proposal that replays the game offers "Look" in place of "Yes", so that nobody accepts it unseen.
    replayed = proposals.terms_needing_replay(site().db, viewer.table, proposal.terms)
    look = [BannerButton(_("Look"), sheet=f"/proposals/{proposal.id}")] if replayed else []
    if isinstance(proposal.terms, TakeCount):
        words += f" {count_preview.summary(viewer, proposal.terms)}"
        look = [BannerButton(_("Look"), sheet="/count?" + urlencode({"terms": msgspec.json.encode(proposal.terms)}))]
    if proposal.by == viewer.own:
        return Banner(name, _("Waiting for a yes:"), words, [*look, no._replace(label=_("Withdraw"))])
    lead = _("%(player)s asks:", player=viewer.names.seat(proposal.by))
    return Banner(name, lead, words, look or [no, yes], asks=True)


def _challenge(viewer: Viewer) -> Iterator[Banner]:
    if challenge := viewer.table.record.challenge:
        words = _("%(player)s has raised a challenge.", player=viewer.names.seat(challenge.by))
        refused = " " + _("It was refused.") if challenge.refused else ""
        yield Banner("raised-challenge", "", words + refused, [BannerButton(_("Look"), sheet="/challenge")])
