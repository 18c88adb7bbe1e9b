"""A group is a set of friends' phones that share cards, decks, house rules and results. See docs/groups.md.

- `membership` creates a group and adds phones to it.
- `admission` lets a guest in at a table, and `phone_removal` removes a phone.
- `library_recovery` gets a member who has a new phone back to the group's cards.
- `standings` adds up results, and `game_lists` lists one browser's games.
- `deletion` deletes a group, and clears what is unused.
- `files/` exports a group to one file and imports it.
"""
