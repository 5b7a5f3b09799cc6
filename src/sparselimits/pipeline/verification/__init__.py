"""Comparing the tables of a run with the committed ones."""
