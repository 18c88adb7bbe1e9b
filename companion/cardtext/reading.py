"""From a card's whole text to its abilities: which moment each sentence belongs to, and what is left unread."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import cast

import msgspec

from companion.cardtext import statics
from companion.cardtext.clauses import read_sentence
from companion.cardtext.reminders import without_reminders
from companion.cardtext.targets import Context
from companion.cardtext.words import Token, folded, spelled, tidy, tokens
from companion.engine.cards import KEYWORDS, MAX_TEXT, Aura, Card, Effect, Fuse, Keyword, Manual, Moment, ordered

_LABEL = re.compile(
    r"(?P<named>(?:entry|deathrattle|fuse) (?:(?:and|,) (?:entry|deathrattle) )?): "
    r"|(?P<phrased>turn_start|turn_end|ondeath|onplay) (?:[,:] )?"
)
_MOMENT_OF = {"ondeath": "deathrattle", "onplay": "entry"}
# An unread sentence with these words may change the sentences before it...
_REACHES_BACK = re.compile(
    r"\b(instead|only|unless|except|can'?t|cannot|must|doubled?|twice|increased?|improved?|upgrades?|rather"
    r"|(more|extra|additional) damage|ignores?|targets?|split|lasts?|until|otherwise|at random|randomly"
    r"|this (spell|effect|damage|bonus)|zamiast|tylko|wylacznie|chyba|oprocz|nie (moze\w*|mozna|dziala|dotyczy)"
    r"|musi\w*|podw[ao]j\w*|dwukrotn\w+|zwieksz\w+|ulepsz\w+|wiecej|ignoruj\w*|omija\w*|cel\w{0,3}|trwa|losowo"
    r"|(ten|tego) efekt\w*|w przeciwnym)\b|^(or|lub|albo)\b"
)
# ...and with these, govern the ones after it.
_REACHES_ON = re.compile(
    r"\b(if|when\w*|while|unless|after|until|each|choose|or|may|flip|toss|roll|next|at the|secret|jesli|jezeli|gdy"
    r"|kiedy|ilekroc|dopoki|kazd\w+|wybierz|lub|albo|mozesz|rzuc|nastepn\w+|na (poczatku|koniec|koncu)"
    r"|pod koniec)\b|[:\"]"
)
_CONDITION = re.compile(r"\b(if|jesli|jezeli|gdy)\b")
# A sentence that starts so belongs to no moment, whatever label came before it.
_STANDS_ALONE = re.compile(
    r"(whenever|after|at the|costs|can'?t|cannot|has|your [\w ]{1,30} (have|cost|are)|adjacent|while"
    r"|za kazdym razem|ilekroc|gdy|kiedy|po \w+niu|na (poczatku|koniec|koncu)|pod koniec|kosztuje|nie moze|ma"
    r"|sasiadujacy|dopoki)\b|[\w ()]{1,25}:"
)
_GOVERNS_A_KEYWORD = re.compile(
    r"(if|while|when|unless|until|only|for|on|during|jesli|jezeli|gdy|kiedy|dopoki|tylko|w)\b"
)
_INSTEAD = re.compile(r"\b(instead|zamiast)\b")


def read_card(bare: Card, text: str, summonable: dict[str, Card] | None = None) -> Card:
    """Give a card that has only its name and numbers the abilities that its text describes."""
    text = tidy(text)[:MAX_TEXT]
    reading = _Reading(without_reminders(text), bare.kind == "minion", summonable or {})
    try:
        # Through the decoder, so that a card read from text meets the same limits as any other.
        return msgspec.json.decode(msgspec.json.encode(reading.onto(bare)), type=Card)
    except (ValueError, msgspec.ValidationError):
        unread = {"note": text} if bare.kind == "minion" else {"effects": (Manual(text),)}
        return msgspec.structs.replace(bare, **unread)


def _sentences(run: list[Token]) -> Iterator[list[Token]]:
    start, depth, quoted = 0, 0, False
    for at, token in enumerate(run):
        depth = max(0, depth + (token.meaning in "([") - (token.meaning in ")]"))
        quoted ^= token.meaning == '"'
        closes = token.meaning in '")]' and at and run[at - 1].meaning == "."
        if (token.meaning in ".!;" or closes) and not depth and not quoted:
            yield run[start : at + 1] if closes else run[start:at]
            start = at + 1
    yield run[start:]


class _Ability:
    """The sentences under one label, or of a whole spell."""

    def __init__(self, moments: list[Moment], context: Context) -> None:
        self.moments = moments
        self.context = context
        self.first_at: int | None = None
        self.governed = False
        self.verbs: set[str] = set()


class _Reading:
    def __init__(self, text: str, on_minion: bool, summonable: dict[str, Card]) -> None:
        self.text = text
        self.on_minion = on_minion
        self.summonable = summonable
        self.keywords: tuple[Keyword, ...] = ()
        self.spell_power = 0
        self.auras: list[Aura] = []
        self.fuse = Fuse()
        self.notes: list[str] = []
        self.abilities: list[_Ability] = []
        self.ability = None if on_minion else self._open(["effects"])
        self.last_static: tuple[int, tuple[Keyword, ...], int, list[Aura], Fuse] | None = None
        for sentence in _sentences(tokens(text)):
            self._read(sentence)

    def onto(self, bare: Card) -> Card:
        effects: dict[str, tuple[Effect, ...]] = defaultdict(tuple)
        for ability in self.abilities:
            for moment in ability.moments:
                effects[moment] += tuple(ability.context.effects)
        fuse = msgspec.structs.replace(self.fuse, effects=effects.pop("fuse", ()))
        return msgspec.structs.replace(
            bare,
            keywords=ordered(self.keywords),
            spell_power=self.spell_power,
            auras=tuple(self.auras),
            fuse=None if fuse == Fuse() else fuse,
            note=" ".join(self.notes) or None,
            **effects,
        )

    def _open(self, moments: list[Moment]) -> _Ability:
        # A second label for the same moment joins the first: they would share one target.
        ability = next((known for known in self.abilities if known.moments == moments), None)
        if ability is None:
            moment = "deathrattle" if "deathrattle" in moments else moments[0]
            ability = _Ability(moments, Context(self.on_minion, moment, self.summonable))
            self.abilities.append(ability)
        return ability

    def _written(self, start: int, run: list[Token]) -> str:
        end = run[-1].end
        return self.text[start : end + (self.text[end : end + 1] in (".", "!", ";"))]

    def _read(self, run: list[Token]) -> None:
        while run:
            run = self._read_on_minion(run) if self.on_minion else self._read_effects(run)

    def _read_on_minion(self, run: list[Token]) -> list[Token]:
        """Read from the start of the run, and give back what remains of it."""
        if label := _LABEL.match(spelled(run[:5])):
            names = re.findall(r"\w+", label["named"] or label["phrased"])
            self.ability = self._open([cast(Moment, _MOMENT_OF.get(name, name)) for name in names if name != "and"])
            self.last_static = None
            return self._read_effects(run[len(label[0].split()) :], labelled=True)
        if run[-1].meaning in ("turn_start", "turn_end") and self._read_moment_named_last(run):
            return []
        before = (run[0].start, self.keywords, self.spell_power, list(self.auras), self.fuse)
        rest = self._read_badges(run)
        if rest is None and self._read_static(run):
            rest = []
        if rest is not None:
            self.ability, self.last_static = None, before
            return rest
        if self.ability and not _STANDS_ALONE.match(folded(self._written(run[0].start, run))):
            return self._read_effects(run)
        self._note(run)
        return []

    def _read_moment_named_last(self, run: list[Token]) -> bool:
        """As in "draw a card at the end of your turn". Under another label it would mean just once."""
        if self.ability:
            return False
        ability = self._open([cast(Moment, run[-1].meaning)])
        if ability.governed or not self._take(ability, run[:-1], labelled=False) or len(run) == 1:
            return False
        self.ability, self.last_static = ability, None
        ability.first_at = run[0].start if ability.first_at is None else ability.first_at
        return True

    def _read_badges(self, run: list[Token]) -> list[Token] | None:
        badges = statics.leading_badges(run)
        if not badges:
            return None
        rest = run[run.index(badges[-1].tokens[-1]) + 1 :]
        rest = rest[1:] if spelled(rest[:1]) == ", " else rest
        if rest and not self._starts_afresh(rest):
            return None
        for badge in badges:
            self.spell_power += badge.spell_power
            if badge.tokens[0].meaning == "alien":
                self.notes.append(f"{badge.tokens[0].written}.")
            self.keywords += tuple(keyword for keyword in KEYWORDS if keyword == badge.tokens[0].meaning)
        return rest

    def _starts_afresh(self, rest: list[Token]) -> bool:
        """Whether what follows a keyword is a new sentence, unlike in "Charge while you hold no cards"."""
        if _LABEL.match(spelled(rest[:5])) or statics.read_aura(rest):
            return True
        first = rest[0]
        qualifies = first.meaning.startswith(("minion", "whiledamaged", "thisturn", "nextturn"))
        return (
            first.written[0].isupper()
            and not first.written.isupper()
            and not qualifies
            and not _GOVERNS_A_KEYWORD.match(folded(first.written))
        )

    def _read_static(self, run: list[Token], *, under_fuse: bool = False) -> bool:
        bonus = statics.read_fuse_bonus(run, under_fuse=under_fuse)
        if bonus and not bonus.health:
            self.fuse = Fuse(self.fuse.attack + bonus.attack, ordered(self.fuse.keywords + bonus.keywords))
            return True
        if not under_fuse and (aura := statics.read_aura(run)):
            self.auras.append(aura)
            return True
        return False

    def _note(self, run: list[Token]) -> None:
        start = run[0].start
        said = folded(self._written(start, run))
        if self.ability and (_INSTEAD.search(said) or self._restates(self.ability, run)):
            self._leave(self.ability, run)
            return
        qualifies = _REACHES_BACK.search(said) and not _STANDS_ALONE.match(said)
        if self.last_static and qualifies:
            start, self.keywords, self.spell_power, self.auras, self.fuse = self.last_static
        self.notes.append(self._written(start, run))
        self.ability = self.last_static = None

    def _read_effects(self, run: list[Token], *, labelled: bool = False) -> list[Token]:
        ability = self.ability
        assert ability
        if not run:
            return []
        if ability.first_at is None:
            ability.first_at = run[0].start
        for end in () if ability.governed else self._possible_ends(run):
            if self._take(ability, run[:end], labelled=labelled):
                return run[end:]
        self._leave(ability, run)
        return []

    def _possible_ends(self, run: list[Token]) -> list[int]:
        """The sentence's end, then each place where a new ability may begin with no punctuation."""
        ends = [len(run)]
        for at in range(1, min(len(run), 60)) if self.on_minion else ():
            capital_badge = run[at].written[0].isupper() and statics.leading_badges(run[at : at + 4])
            if (run[at].meaning in ("entry", "deathrattle", "fuse") and _LABEL.match(spelled(run[at : at + 5]))) or (
                capital_badge and len(statics.leading_badges(run[at:])) == len(run) - at
            ):
                ends.append(at)
        return ends

    def _take(self, ability: _Ability, run: list[Token], *, labelled: bool) -> bool:
        if ability.moments == ["fuse"] and statics.read_fuse_bonus(run, under_fuse=True):
            # A Fuse's bonus lasts while it is damaged, so it must never be read as a one-off gain.
            return labelled and self._read_static(run, under_fuse=True)
        effects = read_sentence(run, ability.context)
        ability.context.effects += effects or []
        if effects:
            ability.verbs.add(run[0].meaning)
        return effects is not None

    def _restates(self, ability: _Ability, run: list[Token]) -> bool:
        """In "deal 2 damage. If it is hurt, deal 4" or "... Combo: deal 4", "instead" goes unsaid."""
        said, meanings = folded(self._written(run[0].start, run)), [token.meaning for token in run]
        if ":" in meanings[:5]:
            verbs = meanings[meanings.index(":") + 1 :][:1]
        else:
            verbs = [verb for verb in meanings if verb in ("deal", "heal", "give")] if _CONDITION.search(said) else []
        return any(verb in ability.verbs for verb in verbs)

    def _leave(self, ability: _Ability, run: list[Token]) -> None:
        context, written = ability.context, self._written(run[0].start, run)
        said = folded(written)
        if ability.first_at is not None and (_REACHES_BACK.search(said) or self._restates(ability, run)):
            context.effects, written = [], self._written(ability.first_at, run)
            if ability.moments == ["fuse"]:
                self.fuse = Fuse()
        elif context.effects and isinstance(last := context.effects[-1], Manual):
            context.effects.pop()
            written = f"{last.text} {written}"
        context.effects.append(Manual(written))
        context.after_unread = True
        ability.governed |= bool(_REACHES_ON.search(said) or _REACHES_BACK.search(said))
