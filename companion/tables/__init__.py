"""A table is one game with its two seats and its log. This package applies what the players send to it.

Start at `dispatch.submit`, which every command passes through.

- `commands` defines what a seat can send, and `dispatch` carries it out.
- `registry` loads tables, and opens the transaction in which one is changed.
- `change` collects one command's changes and writes its log entries.
- `live_table` holds a table in memory and wakes its streams.
- `new_table` opens a table or a rematch.
- `size_limits` refuses a position or a log that is too large.
- `offline_counts` compares a table with the numbers that were counted without the host.
- `results`, `group_defaults` and `library_updates` pass a change on to the group's results, settings and cards.
- `seating/` decides which device holds which seat, including when a seat is handed over or taken over.
- `disputes/` handles what needs both players: proposals, challenges, amendments and final results.
- `history/` reads the log, rewinds it and replays it.
"""
