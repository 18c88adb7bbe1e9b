"""This package is the benchmark that `make bench` runs. All its traffic stays on loopback."""
