"""These modules turn the engine's facts, refusals and cards into text in the reader's language.

The English text is in the code, and the Polish is in `translations/pl.po`.
"""
