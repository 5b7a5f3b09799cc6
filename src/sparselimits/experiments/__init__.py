"""Typed settings in, a tidy table out. `protocol.py` says how, and each figure has a file."""
