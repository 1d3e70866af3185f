"""Benchmarks, with the peers side by side: `python develop.py bench`."""
