"""This package reads the text printed on a card into a `Card`, and describes a `Card` in words.

Reading has five stages. Start at `reading.read`, which runs them all:

    1. text     "Entry: Draw two cards."                    `reading` splits it into labels and sentences.
    2. tokens   draw, n (value 2), card                     `tokens` looks each word up in the `lexicon`.
    3. parses   {"effects": [{"do": "draw", "amount": 2}]}  `parsing` runs the grammar in card.lark.
    4. clauses  Draw("own_hero", amount=2)                  `sentences` has `clauses` fill in what goes unsaid.
    5. card     Card(entry=(Draw(...),))                    `reading` files each effect under its moment.

A wrong reading is far worse than none. Words that the reader is unsure of are "left to the players": the app shows
them, and the players carry them out. Where two readings fit, `ambiguities` builds a question to ask.

`describing` goes the other way, from a card to text. `pad` edits a text when a player presses the pad's keys.

The modules share these terms:

    word class  a name for words that play one part in the grammar: "draw" covers "draws" and "dobierz"
    run         a list of consecutive tokens
    draft       one parse, or a part of one, as a dictionary
    moment      the time when an ability acts, such as "entry" (when played) or "deathrattle" (on dying)
    piece       a hero or a minion
    folded      in lower case and without diacritics
"""
