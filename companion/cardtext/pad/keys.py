"""This module decides what each key of the pad does to the card's text. A key is named "what:value".

    "" after press("keyword:charge")         ->  "Charge."
    "Charge." after press("keyword:charge")  ->  ""

A key whose name starts with "+" only adds: it changes no text that already says what the key stands for.
"""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from companion.cardtext.pad import key_effects
from companion.cardtext.pad.text_editing import Text
from companion.engine import cards
from companion.engine.cards import Card, Effect

BLANK = {"minion": Card(kind="minion", cost=0, attack=0, health=1), "spell": Card(kind="spell", cost=0)}
MORE = "more"


class Keys:
    """This class holds a text and tracks which panel of keys is shown for it."""

    def __init__(self, text: Text, panel: str = "", *, adding: bool = False) -> None:
        self.text = text
        panels = (MORE, *key_effects.MOMENTS) if self.on_minion else (MORE,)
        # The empty name stands for the first panel of a minion or a spell.
        self.panel = panel if panel in panels else ""
        # This is true while the player chooses another effect for the moment.
        self.adding = adding

    @property
    def on_minion(self) -> bool:
        return self.text.bare.kind == "minion"

    @property
    def moment(self) -> str:
        """Return the moment whose effects the shown keys write, or "" if they write none."""
        return "" if self.panel == MORE else self.panel or ("" if self.on_minion else "effects")

    @property
    def effect(self) -> Effect | None:
        """Return the effect whose numbers and targets the keys show, which is the moment's last effect."""
        places = self.text.indexes_of(self.moment) if self.moment and not self.adding else []
        return self.text.sentences[places[-1]].effect if places else None

    @property
    def targets(self) -> list[str]:
        earlier = [self.text.sentences[at].effect for at in self.text.indexes_of(self.moment)[:-1]]
        aimed = cards.aimed(tuple(filter(None, earlier)))
        return key_effects.targets(self.effect, self.moment, after_an_aim=len(aimed) == 1) if self.effect else []

    @property
    def typed(self) -> dict[str, list[int | None]]:
        """Return the moment's verbs and amounts, but only if its last sentence is one that the keys can't write."""
        return {} if self.effect or self.adding else self.text.verbs(self.moment)

    def _is_in_text(self, what: str, value: str) -> bool:
        card, verbs = self.text.card, self.text.verbs(self.moment)
        if what in ("damage", "heal"):
            return int(value) in verbs.get(what, ())
        if what in ("spell_power", "overload"):
            return bool(getattr(card, what) == int(value))
        if what == "cheaper_spells":
            return self.text.has_cheaper_spells
        if what == "do":
            return value in verbs
        return what in ("keyword", "with") and value in (
            card.keywords if what == "keyword" else (self.effect and key_effects.keywords_of(self.effect)) or ()
        )

    def press(self, key: str) -> None:
        """Apply a key. A key that doesn't fit, such as one tapped just before the panel changed, does nothing."""
        what, _, value = key.removeprefix("+").partition(":")
        only_adds = key.startswith("+")
        with suppress(ValueError):
            if (
                only_adds
                and what == "moment"
                and self.on_minion
                and value in key_effects.MOMENTS
                and self.text.indexes_of(value)
            ):
                self.panel, self.adding = value, False
            elif (only_adds or (what in ("do", "damage", "heal") and self.typed)) and self._is_in_text(what, value):
                self.adding = False
            elif what in ("panel", "moment", "another"):
                self._show(what, value)
            elif self.moment:
                moment, aims = self.moment, self._aims(self.moment)
                self._press_for_effect(what, value)
                if aims and not self._aims(moment):
                    self._pass_aim_on(moment, aims[0])
            else:
                self._press_for_card(what, value)

    def _aims(self, moment: str) -> list[Effect]:
        return cards.aimed(tuple(filter(None, (self.text.sentences[at].effect for at in self.text.indexes_of(moment)))))

    def _pass_aim_on(self, moment: str, lost: Effect) -> None:
        """After the effect that chose the target is gone, let the first effect on "the same target" choose it."""
        for at in self.text.indexes_of(moment):
            effect = self.text.sentences[at].effect
            if effect and key_effects.target_of(effect) == "same":
                aim, fitting = (
                    key_effects.target_of(lost) or "",
                    key_effects.targets(effect, moment, after_an_aim=False),
                )
                self.text.rewrite(at, key_effects.after_key(effect, moment, "to", aim if aim in fitting else "minion"))
                return

    def _show(self, what: str, value: str) -> None:
        self.adding = what == "another"
        if what == "panel":
            self.panel = MORE if value == MORE else ""
        elif what == "moment" and self.on_minion and value in key_effects.MOMENTS:
            if self.text.indexes_of(value):
                self.text.remove_moment(value)
                return
            if value in key_effects.BONUSES:
                self.text.add(value, key_effects.BONUSES[value])
            self.panel = value

    def _press_for_card(self, what: str, value: str) -> None:
        keyword: Any = value
        if what == "keyword" and value in (cards.KEYWORDS if self.on_minion else cards.SPELL_KEYWORDS):
            self.text.toggle_keyword(keyword)
        elif what == "overload" and 0 < int(value) <= key_effects.LARGEST:
            self.text.toggle_overload(int(value))
        elif what == "spell_power" and self.on_minion and 0 < int(value) <= key_effects.LARGEST:
            self.text.toggle_spell_power(int(value))
        elif what == "cheaper_spells" and self.on_minion:
            self.text.toggle_cheaper_spells()

    def _press_for_effect(self, what: str, value: str) -> None:
        text, moment, effect = self.text, self.moment, self.effect
        places = text.indexes_of(moment)
        if what == "drop" and int(value) in places:
            text.remove(int(value))
        elif what == "do" and value in key_effects.VERBS and moment not in key_effects.BONUSES:
            text.add(moment, key_effects.initial_effect(value, moment))
        elif what in ("damage", "heal") and moment not in key_effects.BONUSES:
            if len(self.typed.get(what, ())) == 1 and 0 < int(value) <= key_effects.LARGEST:
                text.renumber(moment, what, int(value))
            elif not (effect and key_effects.verb_of(effect) == what):
                first = replace(key_effects.VERBS[what], amount=0)
                text.add(moment, key_effects.after_key(first, moment, "amount", value))
            elif key_effects.numbers_of(effect)["amount"] == int(value):
                text.remove(places[-1])
            else:
                text.rewrite(places[-1], key_effects.after_key(effect, moment, "amount", value))
        elif effect and (what != "to" or value in self.targets):
            edited = key_effects.after_key(effect, moment, what, value)
            if moment in key_effects.BONUSES and isinstance(edited, cards.Buff) and edited == cards.Buff(edited.to):
                text.remove(places[-1])
                self.panel = ""
            elif edited != effect:
                text.rewrite(places[-1], edited)
        self.adding = False

    def summon(self, card: Card) -> None:
        """Make the current effect summon a known card, or transform a minion into that card."""
        if isinstance(effect := self.effect, cards.Summon | cards.Transform):
            with suppress(ValueError):
                self.text.rewrite(self.text.indexes_of(self.moment)[-1], replace(effect, card=card))
