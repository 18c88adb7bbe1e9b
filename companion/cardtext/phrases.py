"""This module builds noun phrases and lists for descriptions, in the grammatical case that a sentence needs.

For example:

    Phrases("en").piece(Pick("enemy", "minion", "random"), "nom")  ->  "a random enemy minion"
    Phrases("pl").piece(Pick("enemy", "minion", "random"), "dat")  ->  "losowemu wrogiemu Poddanemu"
"""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, Literal

from msgspec.structs import replace

from companion.cardtext import lexicon
from companion.cardtext.tokens import tokens
from companion.cardtext.tribes import is_listed
from companion.engine.cards import NO_FILTER, Filter, Pick, Range

Case = Literal["nom", "gen", "dat", "acc", "ins"]
CASES: tuple[Case, ...] = ("nom", "gen", "dat", "acc", "ins")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _nth(forms: str, at: int) -> str:
    """Return the form at this position of a comma-separated list, or the last form if the list is shorter."""
    return forms.split(", ")[: at + 1][-1]


class Phrases:
    def __init__(self, language: str) -> None:
        self.language = language
        self.tables: dict[str, Any] = lexicon.source(language)

    def say(self, phrase: str, *parts: object) -> str:
        return str(self.tables["phrases"][phrase]).format(*parts)

    def name(self, key: str, case: Case = "nom") -> str:
        return _nth(self.tables["names"][key], CASES.index(case))

    def stat(self, key: str) -> str:
        return str(self.tables["values"]["stat"].get(key) or self.name(key))

    def joined(self, joint: str, parts: Sequence[str]) -> str:
        return reduce(lambda first, second: self.say(joint, first, second), parts) if parts else ""

    def listed(self, parts: Sequence[str]) -> str:
        return self.say("and", ", ".join(parts[:-1]), parts[-1]) if len(parts) > 1 else "".join(parts)

    def counted(self, noun: str, number: str) -> str:
        few = number.isdigit() and int(number) % 10 in (2, 3, 4) and int(number) % 100 not in (12, 13, 14)
        return _nth(self.tables["counted"][noun], 0 if number == "1" else 1 if few else 2).format(number)

    def cards(self, key: str, form: int) -> str:
        return _nth(self.tables["cards"][key], form)

    def tidied(self, words: str) -> str:
        """Apply the language's spelling rules, such as "a" to "an", and remove extra spaces."""
        for pattern, instead in self.tables["phrases"]["articles"]:
            words = re.sub(pattern, instead, words)
        return " ".join(words.split())

    def within(self, bounds: Range) -> str:
        least, most = (str(bound).replace("-", "−") for bound in (bounds.least, bounds.most))
        if bounds.least is None or bounds.most is None:
            return self.say("most", most) if bounds.least is None else self.say("least", least)
        return least if least == most else self.say("between", least, most)

    def quoted_if_needed(self, name: str, word_class: str) -> str:
        """Put a name in «guillemets», unless the reader would read it correctly without them."""
        run = tokens(f"{self.say('tribe', name)}")[1:]
        plain = all(token.senses.keys() <= {"word", "tribe"} and token.means(word_class) for token in run)
        short = 0 < len(run) <= (1 if word_class == "tribe" else 5) and all(one.written.istitle() for one in run)
        return name if plain and short and name == " ".join(token.written for token in run) else f"«{name}»"

    def _declined(self, word: str, case: Case, *, plural: bool = False, feminine: bool = False) -> str:
        rows, row = self.tables["declined"][word], plural + 2 * feminine
        forms = rows[min(row, len(rows) - 1)]
        if forms.endswith("~"):
            return str(forms[:-1] + _nth(self.tables["adjective"]["endings"][row], CASES.index(case)))
        return _nth(forms, CASES.index(case))

    def restrictions(self, where: Filter) -> Iterator[str]:
        """Yield the parts of a filter that follow a noun, such as "with Charge"."""
        if where.tribe:
            yield self.say("tribe", self.quoted_if_needed(where.tribe, "tribe"))
        if where.has:
            yield self.say("with", self.name(where.has, "ins"))
        if where.lacks:
            yield self.say("without", self.name(where.lacks, "gen"))
        for stat in ("attack", "health", "cost"):
            if bounds := getattr(where, stat):
                yield self.say(f"{stat}_within", self.within(bounds))
        if where.extreme:
            yield self.say("with", self.tables["extremes"][where.extreme])
        if where.not_tribe:
            yield self.say("not_tribe", self.quoted_if_needed(where.not_tribe, "tribe"))
        if where.not_target:
            yield self.say("not_target")
        if where.other:
            yield self.say("not_self")

    def qualities(self, pick: Pick) -> list[str]:
        """List everything that narrows a reference, each worded to follow "is"."""
        where = pick.where
        found = [self._declined(pick.side, "nom")] if pick.side != "any" else []
        if pick.kind != "character" and pick.ref != "self":
            found.append(f"{self._declined('any_one', 'ins')} {self._declined(pick.kind, 'ins')}".strip())
        if where.damaged is not None:
            found.append(self._declined("damaged" if where.damaged else "undamaged", "nom"))
        if where.dead is not None:
            found.append(self.say("dead" if where.dead else "alive"))
        return found + list(self.restrictions(where))

    def piece(
        self, pick: Pick, case: Case, *, article: str = "", plain_other: bool = True, itself: str = "self"
    ) -> str:
        """Describe a pick. `article` is "same" for a target that is already chosen, or "any_one" for any that fits."""
        if pick.beside == "only":
            anchor = self.piece(replace(pick, beside=None), "gen", article=article, plain_other=plain_other)
            return self.say("next_to", anchor, self._declined("minion", case, plural=True))
        if pick.ref and pick.ref != "fallen":
            asides = self.qualities(pick)
            if pick.how == "random":
                asides.append(f"{pick.count if pick.count > 1 else ''} {self.say('at_random')}".strip())
            asides += [self.say("with_neighbours")] if pick.beside else []
            name = self.name(itself if pick.ref == "self" else pick.ref, case)
            return f"{name} [{', '.join(asides)}]" if asides else name
        return self._noun_phrase(pick, case, article, plain_other)

    def _noun_phrase(self, pick: Pick, case: Case, article: str, plain_other: bool) -> str:
        where, side = pick.where, [] if pick.side == "any" else [str(pick.side)]
        one_hero = pick.kind == "hero" and pick.how == "all" and bool(side)
        plural = pick.count > 1 or (pick.how == "all" and not one_hero and article != "any_one")
        if one_hero or (plural and pick.how == "all" and pick.side == "own"):
            leads, side = ["your" if pick.side == "own" else "the_enemy"], []
        else:
            leads = (
                []
                if pick.count > 1
                else ["all" if plural else article or ("chosen" if pick.how == "chosen" else "any_one")]
            )
        leads += ["other"] * (where.other and plain_other) + ["random"] * (pick.how == "random")
        leads += [] if where.damaged is None else ["damaged" if where.damaged else "undamaged"]
        feminine = pick.kind == "character" and len(self.tables["declined"]["character"]) > 2
        *words, noun = (
            self._declined(word, case, plural=plural, feminine=feminine) for word in (*leads, *side, pick.kind)
        )
        before = (
            self.say("tribe_before", self.quoted_if_needed(where.tribe, "tribe"))
            if where.tribe and is_listed(where.tribe) and pick.kind == "minion"
            else ""
        )
        rest = replace(where, other=where.other and not plain_other, tribe=None if before else where.tribe)
        after = list(self.restrictions(rest)) if where != NO_FILTER else []
        after += [] if where.dead is None else [f"[{self.say('dead' if where.dead else 'alive')}]"]
        after += [self.say("fallen")] * (pick.ref == "fallen") + [self.say("with_neighbours")] * bool(pick.beside)
        return " ".join(filter(None, (str(pick.count) * (pick.count > 1), *words, before + noun, *after)))
