"""Herdstone Companion. Only `companion.cli.main` is public; every other name may change."""
