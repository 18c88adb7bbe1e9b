"""The pages and the JSON interface: two thin fronts on the same commands."""
