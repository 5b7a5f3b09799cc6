"""Comparing the tables and pictures of a run with the committed ones, which are the *gallery*."""
