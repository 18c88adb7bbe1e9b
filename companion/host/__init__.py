"""This package runs the server: it listens, warms up, does the housekeeping and shuts down."""
