"""These modules turn a sentence's parse into the engine's effects, triggers and passive abilities.

    {"do": "draw", "amount": 2}  ->  Draw("own_hero", amount=2)

Each function pops the fields that it understands from a draft. A field that remains is a word that nothing understood,
so the parse is rejected. Start at `context` and `effects`.
"""
