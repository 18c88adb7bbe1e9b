"""This package moves a group between servers in one `.herdstone` file.

- `archive` defines the file's format.
- `exporting` writes a group's file.
- `unpacking` decodes an uploaded file in a child process.
- `importing` checks the decoded parts and stores them.
- `reread_cards` updates the cards that another edition of the card reader produced.
"""
