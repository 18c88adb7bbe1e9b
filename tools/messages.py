"""`make messages` brings the translation catalogues up to date with the source."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from companion.problems import Problem
from companion.web import app  # noqa: F401  (importing the app defines every Problem)
from companion.web.common import language

ROOT = Path(__file__).parents[1]


def _with_subclasses(kind: type[Problem]) -> list[str]:
    return [kind.__name__, *(name for subclass in kind.__subclasses__() for name in _with_subclasses(subclass))]


def in_source() -> Catalog:
    """Extract the source's texts to translate, which include the message of each `Problem`."""
    keywords = {**DEFAULT_KEYWORDS, **dict.fromkeys(_with_subclasses(Problem))}
    catalogue = Catalog()
    for folder, methods in (("companion", [("**.py", "python")]), ("templates", [("**.html", "jinja2")])):
        options = {"**.html": {"silent": "false"}}
        for _, _, message, _, context in extract_from_dir(ROOT / folder, methods, options, keywords):
            catalogue.add(message, context=context)
    return catalogue


def main() -> None:
    source = in_source()
    for code in language.LANGUAGES.keys() - {"en"}:
        path = language.TRANSLATIONS / f"{code}.po"
        catalogue = Catalog(code, fuzzy=False, project="Herdstone Companion")
        if path.exists():
            with path.open("rb") as file:
                catalogue = read_po(file)
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=120, ignore_obsolete=True)
        print(f"{path.name}: {sum(not message.string for message in catalogue)} to translate")


if __name__ == "__main__":
    main()
