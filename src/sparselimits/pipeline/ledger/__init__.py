"""The ledger: each statement of the documents that can be checked, and whether a run agrees.

A claim is a function that measures one number, with a range in which that number agrees with the
statement. Write your own in `ours.py`, whose docstring shows how.
"""
