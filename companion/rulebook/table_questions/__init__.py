"""These modules read questions about the live position, such as “Can my Kestrel attack the Elk?”.

`names` finds the table's names in the text, and `mentions` turns the text into terms. `about_moves` or `about_sides`
then says what is asked. The answer is worked out in `web/views/rules/`.
"""
