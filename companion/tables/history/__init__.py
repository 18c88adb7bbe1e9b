"""This package reads a game's log, and works out what the game becomes when its past changes.

A move *stands* while it has not been undone or struck out, and the *head* is the last standing move. A *rewind* returns
to a stored position. An *amendment* replaces or strikes out one earlier move, so the later moves must be replayed.

- `game_log` reads entries and lists the standing moves.
- `rewinding` undoes and rewinds moves.
- `replaying` plays the later moves again after an amendment.
- `replay_ids` lets a replayed move keep its minions and its rolls.
- `amendments_in_force` tells which amendments have not been taken back.
- `taking_back` plans the replay that takes back an amendment, or a rewind that came before one.
- `dead_minions` finds a dead minion as it was, so that it can be brought back.
- `recap` adds up a game's statistics.
"""
