"""This module words each reason why the engine refuses a move, with the names and numbers of the current game."""

from typing import assert_never

from companion.engine.refusals import Reason, Refusal
from companion.web.common.language import _, ngettext
from companion.web.words.names import Names


def why(refusal: Refusal, names: Names) -> str:
    name = names.piece(refusal.piece)
    player = names.seat(refusal.seat) if refusal.seat else ""
    match refusal.reason:
        case Reason.NOT_STARTED:
            return _("The game hasn't started yet.")
        case Reason.ALREADY_STARTED:
            return _("The game has already started.")
        case Reason.SEAT_EMPTY:
            return _("The other seat is still empty.")
        case Reason.GAME_OVER:
            return _("The game is over.")
        case Reason.SWAP_TOO_LATE:
            return _("Cards are swapped only before the game.")
        case Reason.SWAPPED_ALREADY:
            return _("You have had your one swap.")
        case Reason.SWAP_TOO_MANY:
            return _("You can't swap %(needed)s: you hold %(held)s.", needed=refusal.needed, held=refusal.held)
        case Reason.PROMPT_WAITING:
            return _("An effect is waiting (%(name)s). Finish it first.", name=name)
        case Reason.NOT_YOUR_TURN:
            return _("It's not your turn: %(player)s is still playing.", player=player)
        case Reason.ALREADY_YOUR_TURN:
            return _("It's already your turn.")
        case Reason.CARD_AFTER_HERO_ATTACK:
            return _("Cards come before the Hero Attack, and you have used it.")
        case Reason.CARD_AFTER_ATTACK:
            return _("Cards come before attacks, and a minion has attacked.")
        case Reason.HERO_ATTACK_AFTER_ATTACK:
            return _("The Hero Attack comes before minions, and one has attacked.")
        case Reason.SUMMON_ONLY:
            return _("A card with no cost can only be summoned.")
        case Reason.HAND_EMPTY:
            return _("By the count, your hand is empty.")
        case Reason.HAND_LOCKED:
            return _("Your deck is empty, and at this table that locks your hand.")
        case Reason.SECOND_COPY:
            return _("%(name)s has been played already, and a deck holds one copy.", name=name)
        case Reason.HERO_ATTACK_USED:
            return _("You have used your Hero Attack this turn.")
        case Reason.NOT_YOUR_MINION:
            return _("%(name)s is not your minion.", name=name)
        case Reason.JUST_ARRIVED:
            return _("%(name)s has just arrived, and waits until your next turn.", name=name)
        case Reason.ALREADY_ATTACKED:
            return _("%(name)s has no attack left this turn.", name=name)
        case Reason.FRENZY_SPENT:
            return _("%(name)s has made both Frenzy attacks.", name=name)
        case Reason.FRENZY_INTERRUPTED:
            return _("%(name)s lost its second attack: something came in between.", name=name)
        case Reason.TOO_FEW_CRYSTALS:
            return ngettext(
                "That costs %(num)s crystal, and you have %(held)s ready.",
                "That costs %(num)s crystals, and you have %(held)s ready.",
                refusal.needed,
                held=refusal.held,
            )
        case Reason.BOARD_FULL:
            return _("%(player)s already has 7 minions.", player=player)
        case Reason.TARGET_NEEDED:
            return _("This needs a target.")
        case Reason.WRONG_TARGET:
            return _("%(name)s is not a target that this effect allows.", name=name)
        case Reason.ENTRY_ON_ITSELF:
            return _("An Entry can't choose its own minion.")
        case Reason.NOT_AN_ENEMY:
            return _("%(name)s is on your side. Only enemies can be attacked.", name=name)
        case Reason.INTERCEPTED:
            if refusal.held > 1:
                return _("%(name)s and others have Intercept: hit one of them first.", name=name)
            return _("%(name)s has Intercept: hit it first.", name=name)
        case Reason.ENDLESS:
            return _("That sets off more effects than the app can follow. Carry it out by hand.")
        case Reason.MINION_GONE:
            return _("That minion is no longer on the table.")
        case Reason.NO_PROMPT:
            return _("No effect is waiting for an answer.")
        case Reason.FROZEN:
            return _("%(name)s is frozen, and loses this attack.", name=name)
        case Reason.CANNOT_ATTACK:
            return _("%(name)s can't attack.", name=name)
        case Reason.SPARES_HEROES:
            return _("%(name)s can't attack heroes.", name=name)
        case Reason.RUSHING:
            return _("%(name)s has just arrived with Rush, so it can attack only minions.", name=name)
        case Reason.STEALTHY:
            return _("%(name)s has Stealth: the other side can't choose it until it attacks.", name=name)
        case Reason.IMMUNE:
            return _("%(name)s is immune: the other side can't choose it.", name=name)
        case Reason.ELUSIVE:
            return _("%(name)s can't be the target of a spell or a Hero Attack.", name=name)
        case Reason.WRONG_CHOICE:
            return _("That is not one of the choices.")
        case Reason.NOTHING_TO_LAY:
            return _("Only a spell that is waiting for the players can be laid down.")
        case Reason.TOO_MANY_MARKERS:
            return _("%(name)s already has %(held)s such markers, which is the most.", name=name, held=refusal.held)
        case Reason.CARD_GONE:
            return _("That card no longer lies there.")
        case Reason.NOT_DEAD:
            return _("Only a minion that has died in this game can be brought back.")
        case Reason.NOBODY_READY:
            return _("None of your minions is ready to attack.")
        case Reason.NO_LEGAL_TARGET:
            return _("%(name)s has no legal target, so it can't be played.", name=name)
        case _:
            assert_never(refusal.reason)
