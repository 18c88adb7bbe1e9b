"""Reads the text printed on a card, and puts a card back into words. A misread is far worse than a miss.

`tokens` gives each word its classes from a `lexicon`, `parsing` runs the grammar, `picks`, `amounts`, `effects`,
`deeds`, `events` and `statics` settle what a parse leaves open, with `referents`, `rewards` and `tribes`, and `reading`
decides what is left to the players and what `questions` they are asked.
`describing` goes the other way, `writing` and `keys` edit a text for the pad, and `hints` helps with what stays unread.
"""
