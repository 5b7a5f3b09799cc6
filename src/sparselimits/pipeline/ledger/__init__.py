"""The ledger: what a document states, and whether a run agrees.

A claim is a function that measures one number, with a range in which that number agrees with the
statement. `registry.py` says how to declare one.
"""
