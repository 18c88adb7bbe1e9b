"""This module finds where the situation ends and the question begins. It ignores punctuation, which players omit."""

_ENGLISH_OPENERS = frozenset({"can", "do", "be", "must"})
_PRONOUNS = frozenset({"i", "it", "he", "she", "they", "we", "you", "u", "there", "that", "this", "mine"})
_DETERMINERS = frozenset({"the", "a", "an", "my", "his", "her", "their", "our", "its", "both", "those"})
_POLISH_MODALS = frozenset({"can", "can_i", "must", "must_i", "da"})
_NON_SUBJECTS = frozenset(
    {"attack", "hit", "play", "use", "cast", "be", "have", "not", "only", "still", "go", "take", "get", "target", "on"}
)
_SITUATION_VERBS = frozenset(
    {
        "have",
        "be",
        "played",
        "attacked",
        "used",
        "get",
        "die",
        "kill",
        "freeze",
        "silence",
        "zostaje",
        "runout",
        "summon",
        "frozen",
        "attack",
        "heal",
    }
)
_JOINING = frozenset(
    {"if", "when", "and", "but", "which", "with", "as", "once", "after", "or", "wh", "unless", "until"}
)
_OUTCOMES = frozenset(
    {"take", "draw", "lose", "defeat", "win", "retaliate", "work", "trigger", "vanish", "stack", "carry"}
)
_THINGS = frozenset({"intercept", "stealth", "shield", "minion"})
_TAKING_AN_OBJECT = frozenset({"silence", "freeze", "kill", "attack", "attacked", "heal"})
_OWNERS = frozenset({"my", "enemy"})


def _describes_a_situation(terms: list[str]) -> bool:
    return any(_SITUATION_VERBS.intersection(term.split()) for term in terms)


def _english(words: list[str], terms: list[str]) -> list[int]:
    """A question begins where a verb comes before its subject."""
    sure, likely = [], []
    for at, (term, following) in enumerate(zip(terms, words[1:], strict=False)):
        verb = term.partition(" ")[0]
        if verb not in _ENGLISH_OPENERS or (verb == "must" and words[at] not in ("must", "should")):
            continue
        if verb == "can" and at > 2 and terms[at - 1] == "i" and _describes_a_situation(terms[: at - 1]):
            if _JOINING.isdisjoint(terms[at - 2 : at]) and terms[at + 1] != "i":
                likely.append(at - 1)
            continue
        if words[at] in ("be", "been", "being") or (at and terms[at - 1] in ("on", "can", "i")):
            continue
        if at == 0 or following in _PRONOUNS or (verb != "be" and following in _DETERMINERS):
            sure.append(at)
        elif (
            _describes_a_situation(terms[:at])
            and terms[at + 1] not in _NON_SUBJECTS
            and terms[at - 1] not in _JOINING
            and " " not in term
        ):
            likely.append(at)
    return sure[:1] or [at for at in likely if terms[at] != "be"] or likely


def _polish(terms: list[str]) -> list[int]:
    """A question begins at “czy”, or else at its modal verb or at the subject before that."""
    if "czy" in terms and terms[terms.index("czy") + 1 :] != ["not"]:
        return [terms.index("czy")]
    modals = [
        at for at, term in enumerate(terms) if term in _POLISH_MODALS and "which" not in terms[max(at - 2, 0) : at]
    ]
    if not modals:
        return []
    at = modals[0] - (terms[modals[0] - 1 : modals[0]] == ["not"])
    if terms[modals[0]].endswith("_i"):
        return [at]
    owners = [start for start in range(at) if terms[start] in _OWNERS and not _describes_a_situation(terms[start:at])]
    subjects = [start for start in owners if terms[start - 1] not in _TAKING_AN_OBJECT]
    if (
        subjects
        and terms[subjects[-1]] == "my"
        and terms[subjects[-1] - 1] in _THINGS
        and _describes_a_situation(terms[: subjects[-1]])
    ):
        return subjects[-1:]
    return [start for start in (*subjects[-1:], at) if _describes_a_situation(terms[:start])]


def _with_czy(terms: list[str]) -> list[str]:
    """Insert “czy” into a Polish question that has no question word, before its only verb of outcome."""
    outcomes = [at for at, term in enumerate(terms) if term in _OUTCOMES and _describes_a_situation(terms[:at])]
    if len(outcomes) != 1 or not {"czy", "wh", "not", "if", "when", "which", *_POLISH_MODALS}.isdisjoint(terms):
        return terms
    at = outcomes[0]
    return terms if terms[at - 1] in _JOINING else [*terms[:at], "czy", *terms[at:]]


def _with_afterthought_joined(terms: list[str], start: int) -> list[str]:
    """Insert the missing “if” in a question such as “Can I attack he has Intercept”."""
    for at in range(start + 3, len(terms) - 1):
        opens = terms[at] == "i have" or (terms[at] in ("i", "he", "enemy") and terms[at + 1] == "have")
        if opens and _JOINING.union({"despite", "minion", "not", "card"}).isdisjoint(terms[at - 2 : at]):
            return [*terms[:at], "if", *terms[at:]]
    return terms


def rows(words: list[str], terms: list[str], language: str) -> list[list[str]]:
    """Return one list of terms for each place where the question may begin, with a comma at that place."""
    found = []
    terms = _with_czy(terms) if language == "pl" else terms
    for opener in (_english(words, terms) if language == "en" else _polish(terms)) or [0]:
        start = next((at for at in range(max(opener - 3, 0), opener) if terms[at] == "wh"), opener)
        joined = _with_afterthought_joined(terms, start)
        is_alone = set(terms[:start]) <= {"", "when", "which", "on", "for", "from", "with", "after"}
        found.append(joined if is_alone else [*joined[:start], ",", *joined[start:]])
    return found
