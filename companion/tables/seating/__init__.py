"""This package decides which device holds each of a table's two seats.

- `seats` has sitting down, leaving, swapping and the host's seat keys. Its `reseat` moves seats between devices.
- `seat_requests` lets a new device ask for a seat, and a seated player hand it over (`answer`).
- `takeovers` lets that device take the seat over when nobody answers (`take_over_seat`), and the old one reverse that.
- `shared_phone` lets one phone log moves for both players.
- `locked_seats` locks the seats of a phone that was removed from its group.

The page routes that lead here are in `web/routes/joining.py`.
"""
