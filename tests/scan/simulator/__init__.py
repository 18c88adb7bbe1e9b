"""Seeded pictures of invented cards: `cards` words them, `faces` draws them in `layouts`, and `photos` shoots them."""
