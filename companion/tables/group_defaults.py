"""A new table begins with its group's house rules, options and turn limit. Only members change these defaults."""

from msgspec.structs import replace

from companion.engine.state import OTHER
from companion.problems import OverLimit
from companion.storage import records, stored_groups
from companion.storage.database import Database
from companion.storage.records import TableRecord, Terms
from companion.storage.stored_groups import MAX_HOUSE_RULES, TableDefaults
from companion.tables import commands
from companion.tables.change import TableChange
from companion.tables.disputes.proposals import Sender


def needs_members_yes(db: Database, record: TableRecord, sender: Sender, command: commands.Command) -> bool:
    """Tell whether a guest is dropping one of the group's house rules against a member, who must then agree."""
    if isinstance(command, commands.AnswerProposal):
        terms = next((waiting.terms for waiting in record.proposals if waiting.id == command.proposal), None)
    else:
        terms = command.terms if isinstance(command, commands.Propose) else None
    if (
        not isinstance(terms, records.DropHouseRule)
        or _tidy(terms.text) not in stored_groups.table_defaults(db).house_rules
    ):
        return False
    own, other = (record.players[seat].device_id or "" for seat in (sender.own, OTHER[sender.own]))
    return stored_groups.has_phone(db, other) and not stored_groups.has_phone(db, own)


def adopt_agreed_terms(
    change: TableChange, sender: Sender, command: commands.Command, *, everyone_is_member: bool
) -> None:
    """If the command has put a member's proposal into effect at the table, make it the group's default too."""
    was = change.table.record
    if change.last is change.table.last:
        return
    if isinstance(command, commands.Propose):
        terms, askers = command.terms, {sender.own, *(one.by for one in was.proposals if one.terms == command.terms)}
    elif isinstance(command, commands.AnswerProposal) and command.accept:
        accepted = next(one for one in was.proposals if one.id == command.proposal)
        terms, askers = accepted.terms, {accepted.by}
    else:
        return
    if not sender.has_access:
        askers.discard(sender.own)
    if any(
        everyone_is_member or stored_groups.has_phone(change.db, was.players[seat].device_id or "") for seat in askers
    ):
        before = stored_groups.table_defaults(change.db)
        if (after := _with_terms(before, terms)) != before:
            stored_groups.set_table_defaults(change.db, after)


def _with_terms(defaults: TableDefaults, terms: Terms) -> TableDefaults:
    """Change only the setting that the terms name, so that the table's other settings don't reach the group."""
    match terms:
        case records.SetOption():
            return replace(defaults, options=defaults.options.changed({terms.option: terms.value}))
        case records.LimitTurns():
            return replace(defaults, turn_limit=terms.seconds)
        case records.DropHouseRule():
            kept = tuple(rule for rule in defaults.house_rules if rule != _tidy(terms.text))
            return replace(defaults, house_rules=kept)
        case records.AddHouseRule() if _tidy(terms.text) not in defaults.house_rules:
            if len(defaults.house_rules) >= MAX_HOUSE_RULES:
                raise OverLimit(
                    "A group holds at most %(limit)s house rules. Drop one at a new table first.", limit=MAX_HOUSE_RULES
                )
            return replace(defaults, house_rules=(*defaults.house_rules, _tidy(terms.text)))
        case _:
            return defaults


def _tidy(text: str) -> str:
    return " ".join(text.split())
