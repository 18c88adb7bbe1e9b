"""Herdstone Companion keeps score for the paper card game.

Only `companion.cli.main` is public; other names may change.
"""
