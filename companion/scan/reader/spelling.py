"""Common OCR mistakes are corrected with the card text reader's word list. No number is added, dropped or changed."""

import re
from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase

from companion.cardtext.lexicon import known_words
from companion.cardtext.tokens import tokens
from companion.case_folding import fold

_WORD = re.compile(r"[^\W\d_]+")
_LOOK_ALIKE = ("łt", "łl", "li", "lI", "lt", "ft", "ec", "ao", "ąq", "gq", "uv", "nh", "ji", "ŁE", "Łt")
_RUN_TOGETHER = (("rn", "m"), ("m", "rn"), ("vv", "w"), ("cl", "d"), ("ńi", "ń"), ("ri", "ń"))
_MISREADINGS = (*map(tuple, _LOOK_ALIKE), *(tuple(pair[::-1]) for pair in _LOOK_ALIKE), *_RUN_TOGETHER)
_SURE_ENOUGH_TO_RESPELL = 7  # A word with fewer letters is one letter away from too many others.


@cache
def _spellings() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for word in known_words():
        found.setdefault(fold(word), []).append(word)
    return found


def _is_known(word: str) -> bool:
    return fold(word) in _spellings()


def _is_a_number(word: str) -> bool:
    return any(token.means("n") for token in tokens(word))


def known_share(text: str) -> float:
    words = _WORD.findall(text)
    return sum(map(_is_known, words)) / max(len(words), 1)


def has_unknown_word(text: str) -> bool:
    """Look for a word that is neither in the word list nor a name. In OCR output, such a word is probably misread."""
    for found in _WORD.finditer(text):
        opens = text[: found.start()].rstrip()[-1:] in ("", ".", ":")
        if len(found[0]) > 1 and not _is_known(found[0]) and (opens or not found[0][0].isupper()):
            return True
    return False


def is_keywords(text: str) -> bool:
    words = [token for token in tokens(text) if _WORD.match(token.written)]
    return bool(words) and all(token.means("keyword", "spell_power", "fuse") for token in words)


def _with_diacritics(word: str) -> str:
    spellings = _spellings().get(fold(word), [])
    if len(word) < 5 or len(spellings) != 1:
        return word
    return spellings[0].upper() if word.isupper() else spellings[0].capitalize() if word[0].isupper() else spellings[0]


def _misread(word: str) -> Iterator[str]:
    for seen, printed in _MISREADINGS:
        for found in re.finditer(seen, word):
            if not (found.start() and printed.isupper()):
                yield word[: found.start()] + printed + word[found.end() :]


def _respelled(word: str) -> Iterator[str]:
    """Yield the word with one inner letter added or dropped. A change at either end could give another word."""
    for at in range(1, len(word) - 2):
        yield word[:at] + word[at + 1 :]
        yield from (word[:at] + letter + word[at:] for letter in ascii_lowercase)


def _split_in_two(word: str) -> Iterator[str]:
    for at in range(1, len(word)):
        short, long = sorted((word[:at], word[at:]), key=len)
        if len(long) > 3 and (len(short) > 1 or short in "ai") and _is_known(short) and _is_known(long):
            yield f"{word[:at]} {word[at:]}"


def _correct_word(word: str) -> str:
    if len(word) < 4 or _is_known(word):
        return word
    long = len(word) >= _SURE_ENOUGH_TO_RESPELL
    for guesses in (_misread(word), _respelled(word) if long else (), _split_in_two(word) if len(word) > 4 else ()):
        fitting = [guess for guess in guesses if _is_known(guess) and not _is_a_number(guess)]
        known = {fold(guess): guess for guess in reversed(fitting)}
        if len(known) == 1:
            return known.popitem()[1]
    return word


def _spaced(text: str) -> str:
    text = re.sub(r"(?<=[^\W\d_]{2})(?=[+−]?\d)|(?<=\d)(?=[^\W\d_]{2}|[iwz] )|(?<=[^\W\d_][.,:;])(?=\w)", " ", text)
    text = re.sub(r"(?<=[a-ząćęłńóśźż]{2})(?=[A-ZĆŁŚŹŻ][a-ząćęłńóśźż])", " ", text)
    text = re.sub(r"(?<=\d) ?/ ?(?=[+−-]?\d)", "/", re.sub(r" (?=[.,:;])|(?<=\+) (?=\d)|(?<=\.)\.(?!\.)", "", text))
    return " ".join(text.split())


def correct_text(text: str) -> str:
    def correct(found: re.Match[str]) -> str:
        word, before = found[0], found.string[: found.start()].rstrip()
        # Inside a sentence, a short capitalised word is more likely a summoned card's name than a mistake.
        is_a_name = word.istitle() and before[-1:] not in ("", ".", ":") and len(word) < _SURE_ENOUGH_TO_RESPELL
        return word if is_a_name else " ".join(map(_with_diacritics, _correct_word(word).split()))

    return _WORD.sub(correct, _spaced(text))


def correct_name(name: str) -> str:
    """Correct only a name's spacing, capitals and look-alike letters, because no word list has the names."""
    name = re.sub(r"(?<=[a-ząćęłńóśźż]{2})(?=[A-ZĆŁŚŹŻ][a-ząćęłńóśźż]{2,}\b)", " ", name)
    if re.search(r"[a-ząćęłńóśźż][A-HJ-Z]", name):  # Small capitals are read as a mix of both cases.
        name = _WORD.sub(lambda word: word[0].capitalize() if word[0][0].isupper() else word[0].lower(), name)
    name = re.sub(r"^l(?=[bcdgklmnprstvz])", "I", name)
    if not name.isupper():  # In many fonts, I and l look the same.
        name = re.sub(r"(?<=[a-z])I+|(?<=^I)[Il]+(?= [A-Z][a-z])", lambda run: "l" * len(run[0]), name)
    return " ".join(name.strip(" ·•|*'\"-–—,").split())
