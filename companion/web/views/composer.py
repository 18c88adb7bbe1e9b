"""The abilities that the pad can add to a minion."""

from companion.cardtext.keyed import MOMENTS as ADDABLE

__all__ = ["ADDABLE"]
