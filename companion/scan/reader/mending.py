"""Mends the usual slips of reading with the card language's words. It never adds, drops or changes a number."""

import re
from collections.abc import Iterator
from string import ascii_lowercase

from companion.cardtext.words import UNKNOWN, tokens
from companion.engine.cards import KEYWORDS
from companion.folding import fold

_WORD = re.compile(r"[^\W\d_]+")
_LOOK_ALIKE = ("łt", "łl", "li", "lI", "lt", "ft", "ec", "ao", "ąq", "gq", "uv", "nh", "ji", "ŁE", "Łt")
_SLIPS = (*_LOOK_ALIKE, *(pair[::-1] for pair in _LOOK_ALIKE), ("rn", "m"), ("m", "rn"), ("vv", "w"), ("cl", "d"))
_SURE_ENOUGH_TO_RESPELL = 7  # letters: a shorter word is one letter from too many others


def _meanings(text: str) -> list[str]:
    return [token.meaning for token in tokens(text) if _WORD.match(token.written)]


def _is_known(word: str) -> bool:
    return UNKNOWN not in _meanings(word)


def _is_a_number(word: str) -> bool:
    return any(map(str.isdigit, _meanings(word)))


def known_share(text: str) -> float:
    meanings = _meanings(text)
    return sum(meaning != UNKNOWN for meaning in meanings) / max(len(meanings), 1)


def is_keywords(text: str) -> bool:
    meanings = _meanings(text)
    return bool(meanings) and set(meanings) <= {*KEYWORDS, "spellpower", "fuse"}


def _misread(word: str) -> Iterator[str]:
    for seen, printed in _SLIPS:
        for found in re.finditer(seen, word):
            if not (found.start() and printed.isupper()):
                yield word[: found.start()] + printed + word[found.end() :]


def _respelled(word: str) -> Iterator[str]:
    """Not at either end, where another letter makes another form of the word, or its opposite."""
    for at in range(1, len(word) - 2):
        yield word[:at] + word[at + 1 :]
        yield from (word[:at] + letter + word[at:] for letter in ascii_lowercase)


def _parted(word: str) -> Iterator[str]:
    for at in range(1, len(word)):
        short, long = sorted((word[:at], word[at:]), key=len)
        if len(long) > 3 and (len(short) > 1 or short in "ai") and _is_known(short) and _is_known(long):
            yield f"{word[:at]} {word[at:]}"


def _mended_word(word: str) -> str:
    if len(word) < 4 or _is_known(word):
        return word
    long = len(word) >= _SURE_ENOUGH_TO_RESPELL
    for guesses in (_misread(word), _respelled(word) if long else (), _parted(word) if len(word) > 4 else ()):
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


def mended(text: str) -> str:
    text = _spaced(text)
    # Only what the language doesn't know, as a word or as part of a phrase.
    for token in reversed(tokens(text)):
        if token.meaning == UNKNOWN and _WORD.fullmatch(token.written):
            text = text[: token.start] + _mended_word(token.written) + text[token.end :]
    return text


def mended_name(name: str) -> str:
    """No lexicon knows a name, so only its shape is mended."""
    name = re.sub(r"(?<=[a-ząćęłńóśźż]{2})(?=[A-ZĆŁŚŹŻ][a-ząćęłńóśźż])", " ", name)
    name = re.sub(r"^l(?=[bcdgklmnprstvz])", "I", name)
    if not name.isupper():  # in many typefaces, I and l are one shape
        name = re.sub(r"(?<=[a-z])I+|(?<=^I)[Il]+(?= [A-Z][a-z])", lambda run: "l" * len(run[0]), name)
    return " ".join(name.strip(" ·•|*'\"-–—,").split())
