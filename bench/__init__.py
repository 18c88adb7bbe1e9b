"""The benchmark: `make bench`. All traffic stays on loopback."""
