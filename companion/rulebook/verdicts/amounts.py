"""This module compares a number in a question with the rule's number, as in “Can I have 8?” or “Is it 30?”."""

from typing import NamedTuple

from companion.rulebook.verdicts import clauses
from companion.rulebook.verdicts.terms import Terms

_COMPARING = frozenset({"more", "than", "less", "limit", "minimum", "only", "exactly", "nth", "unlimited", "must"})


class AmountAnswer(NamedTuple):
    form: str
    number: int
    holds: bool


def _is_number(term: str) -> bool:
    return term.isdecimal() and len(term) < 5


def is_about_amounts(term: str) -> bool:
    return _is_number(term) or term in _COMPARING


def judge(terms: Terms, value: int, *, is_limit: bool) -> AmountAnswer | None:
    numbers = [int(term) for term in terms if _is_number(term)]
    said = _COMPARING.intersection(terms) - {"than"}
    if {"after", "still", "grow", "bypass"} & set(terms) and not said & {"more", "limit"}:
        # This handles questions such as “Do they keep coming after 7?”.
        return (
            AmountAnswer("above", value, holds=False) if is_limit and numbers == [value] and "if" not in terms else None
        )
    if len(set(numbers)) == 1 and str(numbers[0]) not in clauses.split(terms)[0]:
        return None  # A number that appears only in the situation may count something else.
    if "nth" in said and terms[terms.index("nth") + 1].isdecimal():
        numbers = [int(terms[terms.index("nth") + 1])]
    if not numbers:
        return _with_no_number(said, value)
    if len(set(numbers)) > 1:
        # “I have 7, can I get 8?” asks about the higher one.
        if not (is_limit and min(numbers) <= value < max(numbers) and said <= {"more"} and "can" in terms):
            return None
        return AmountAnswer("can_be", max(numbers), holds=False)
    number = numbers[0]
    if "more" in said:
        return AmountAnswer("above", number, number < value)
    if "less" in said:
        return None if is_limit else AmountAnswer("below", number, number > value)
    if "unlimited" in said or (is_limit and said & {"minimum", "must", "exactly"}):
        return None
    if is_limit and not said & {"limit", "only"}:
        return AmountAnswer("can_be", number, number <= value)
    return AmountAnswer("limited_to" if is_limit else "is", number, number == value)


def _with_no_number(said: frozenset[str], value: int) -> AmountAnswer | None:
    if said == {"unlimited"}:
        return AmountAnswer("unlimited", value, holds=False)
    if said == {"more", "limit"}:
        return AmountAnswer("above", value, holds=False)
    return AmountAnswer("limited", value, holds=True) if said == {"limit"} else None
