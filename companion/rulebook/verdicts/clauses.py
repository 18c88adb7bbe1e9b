"""This module separates the clause that asks from the clauses that describe the situation."""

from companion.rulebook.verdicts.terms import Terms

BREAKS = frozenset({",", "if", "but"})


def split(terms: Terms) -> tuple[Terms, list[Terms]]:
    """Return the clause that asks, and a list of the other clauses."""
    clauses: list[list[str]] = [[]]
    for term in terms:
        if term in BREAKS:
            clauses.append([])
        else:
            clauses[-1].append(term)

    def asking(clause: list[str]) -> tuple[bool, bool]:
        return "q" in clause and len(clause) > 1, "can" in clause or "must" in clause

    main = max(clauses, key=asking)
    return tuple(main), [tuple(clause) for clause in clauses if clause and clause is not main]


def before(terms: Terms) -> Terms:
    """Return the terms that come before the clause that asks."""
    main = split(terms)[0]
    start = next(at for at in range(len(terms) + 1) if terms[at : at + len(main)] == main)
    return tuple(term for term in terms[:start] if term not in BREAKS and term != "q")


def negated(terms: Terms) -> bool | None:
    """Return whether the asking clause is negated, or None if “not” appears twice or in another clause."""
    if "not" not in terms:
        return False
    return True if terms.count("not") == 1 and "not" in split(terms)[0] else None
