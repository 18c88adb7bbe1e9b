"""Reads the text printed on a card. A misread is far worse than a miss.

`words` turns Polish and English into one small vocabulary, `clauses` reads a sentence to its last word or not at
all, and `reader` decides which moment each sentence belongs to and what is left to the players.
"""
