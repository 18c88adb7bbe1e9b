"""This package reads cards from photos and PDFs, and stores the cards' pictures.

Only `reader/` needs the optional extra `scan`, and only a child process imports it.
"""
