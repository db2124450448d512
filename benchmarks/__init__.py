"""Measurements. `make bench` runs the main one: see docs/performance.md."""
