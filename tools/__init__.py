"""Commands for maintainers. The Makefile runs them."""
