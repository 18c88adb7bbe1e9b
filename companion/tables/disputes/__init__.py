"""This package handles whatever needs the word of both players.

- `proposals` lets one seat ask for something, such as a rewind, a draw or a house rule, and the other answer.
- `challenges` keeps a disputed move or rule on both phones until it is settled.
- `amending` stores and applies an agreed amendment, which replaces or strikes out an earlier move.
- `final_results` stops one player from changing a finished game's result alone.
"""
