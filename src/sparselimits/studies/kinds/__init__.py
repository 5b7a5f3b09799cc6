"""The kinds of study, with their keys."""
