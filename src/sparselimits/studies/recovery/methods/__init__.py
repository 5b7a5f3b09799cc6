"""The methods that recover a signal from its measurements, ours and the user's.

All of them implement `interface.Method`, and `recovery/contest.py` lists those that a study runs.
"""
