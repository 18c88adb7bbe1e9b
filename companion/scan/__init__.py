"""Cards from photos and PDFs, and the pictures that cards carry.

Only `reader/` needs the optional extra `scan`, and only a child process imports it.
"""
