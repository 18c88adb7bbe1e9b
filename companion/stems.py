"""A stem is one key for a name or a tribe, whatever grammatical case, number or language a card's text uses."""

import re
from functools import lru_cache

from companion.case_folding import fold

_POLISH_ENDING = re.compile(r"(?<=\w{3})(?:i?[ea]t(?:a|om|ami)?|i?e(?:go|mu|j|m)|[iy](?:ch|mi?)|ow(?:ie?)?|om|ami)$")
_LAST_VOWELS = re.compile(r"(?<=\w{2})[aeiouy]+$")
_FLEETING_E = re.compile(r"(?<=\w{2})i?e([kcl])$")
_ENGLISH_PLURALS = (("lves", "lf"), ("bies", "bie"), ("ies", "y"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"))
# Each line lists forms that the endings alone would not match: a tribe in both languages, or a word whose root changes.
# All the forms get the stem of the first.
_EQUIVALENT_FORMS = (
    "beast bestia", "dragon smok", "elemental żywiołak", "murloc murlok", "pirate pirat piraci", "mech mechy",
    "undead nieumarły nieumarli", "human człowiek ludzie ludźmi", "dwarf dwarves krasnolud", "orc ork",
    "pies psy psom psów psem", "lew lwy lwom lwów lwem", "kozioł kozły", "orzeł orły", "osioł osły",
    "anioł anieli", "wąż węża", "gołąb gołębia", "jastrząb jastrzębia", "dąb dęba", "żołądź żołędzia", "diabeł diabły",
    "pchła pcheł", "ćma ciem", "cień cienia", "pień pnia", "ogień ognia", "mouse mice", "goose geese", "ox oxen",
    "louse lice", "man men", "woman women", "child children", "thief thieves", "leaf leaves", "knife knives",
    "fungus fungi", "cactus cacti", "pixie pixies", "walrus walruses", "octopus octopuses",
)  # fmt: skip


def singular(name: str) -> str:
    """Return the singular of an English name."""
    for ending, instead in _ENGLISH_PLURALS:
        if name.endswith(ending):
            return name.removesuffix(ending) + instead
    return name if name.endswith(("ss", "us")) else name.removesuffix("s")


def _root(word: str) -> str:
    word = singular(word) if len(word) > 3 and word != "pies" else word
    cut = _POLISH_ENDING.sub("", _LAST_VOWELS.sub("", _POLISH_ENDING.sub("", word)))
    return _FLEETING_E.sub(r"\1", cut).replace("rz", "r")


_ROOTS = {
    _root(form): _root(forms[0]) for forms in (fold(line).split() for line in _EQUIVALENT_FORMS) for form in forms
}


@lru_cache(maxsize=4096)
def stem(name: str) -> str:
    return " ".join(_ROOTS.get(root, root) for root in map(_root, fold(name).split()))
