"""The simulator's cards are invented at random, in Polish and in English."""

from typing import NamedTuple

_NAMES = {
    "pl": "Źrebak, Stary Baca, Łania z Hali, Żmija, Gąsior Stróż, Świstak, Córka Młynarza, Jeż, Owczarek Podhalański, "
    "Król Turni, Królowa Mgieł, Ćma, Zbójnik, Niedźwiedź Brunatny, Wędrowny Dudziarz, Ryś, Halny, Śnieżna Zamieć, "
    "Kozica, Strażnik Przełęczy, Puchacz, Wilk w Owczej Skórze, Oscypek, Złoty Róg, Iskra, Górski Potok",
    "en": "Foal, Old Shepherd, Hind of the Glen, Adder, Watchful Gander, Marmot, Miller's Daughter, Hedgehog, "
    "Highland Sheepdog, Crag King, Queen of Mists, Moth, Brigand, Wandering Piper, Lynx, Gale, Ibex, Eagle Owl, "
    "Keeper of the Mountain Pass, Golden Horn, Spark, Ill Wind",
}
_MINION_TEXTS = {
    "pl": "|Szarża.|Przechwycenie.|Szalony atak|Wejście: zadaj {n} obrażenia wrogiemu Poddanemu."
    "|Pośmiertnie: dobierz kartę.|Moc czaru +{n}"
    "|Twoi pozostali Poddani mają +{n} do Ataku.|Przechwycenie. Pośmiertnie: przywołaj Jagnię {n}/{m}."
    "|Na końcu twojej tury przywróć {n} punkty Zdrowia swojemu Bohaterowi."
    "|Wejście: daj przyjaznemu Poddanemu +{n}/+{m}.",
    "en": "|Charge.|Intercept.|Frenzy|Entry: deal {n} damage to an enemy minion.|Deathrattle: draw a card."
    "|Your other minions have +{n} Attack.|Intercept. Deathrattle: summon a {n}/{m} Lamb."
    "|At the end of your turn, restore {n} Health to your hero.|Spell Power +{n}"
    "|Entry: give a friendly minion +{n}/+{m}.",
}
_SPELL_TEXTS = {
    "pl": "Zadaj {n} obrażenia.|Zniszcz wrogiego Poddanego.|Dobierz {n} karty.|Daj Poddanemu +{n}/+{m} i Szarżę."
    "|Zadaj {n} obrażenia wszystkim wrogim Poddanym. Przywróć {m} punkty Zdrowia swojemu Bohaterowi.",
    "en": "Deal {n} damage.|Destroy an enemy minion.|Draw {n} cards.|Give a minion +{n}/+{m} and Charge."
    "|Deal {n} damage to all enemy minions. Restore {m} Health to your hero.",
}


class Printed(NamedTuple):
    name: str
    cost: int | None
    attack: int | None
    health: int | None
    text: str
    language: str = "en"


def invent(random, count):
    """Invent a card. Two in three are Polish, a quarter are spells, and one minion in twenty has no cost."""
    language = random.choice(("pl", "pl", "en"))
    cards = []
    for name in random.sample(_NAMES[language].split(", "), count):
        spell = random.random() < 0.25
        text = random.choice((_SPELL_TEXTS if spell else _MINION_TEXTS)[language].split("|"))
        text = text.format(n=random.randint(1, 4), m=random.randint(1, 9))
        cost = random.randint(0, 7) if spell or random.random() > 0.05 else None
        attack, health = (None, None) if spell else (random.randint(0, 10), random.randint(1, 12))
        cards.append(Printed(name, cost, attack, health, text, language))
    return cards
