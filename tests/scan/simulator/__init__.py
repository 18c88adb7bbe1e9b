"""The simulator makes seeded photos of invented cards.

`cards` invents them, `faces` draws them in one of the `layouts`, and `photos` photographs them.
"""
