"""The methods that recover a signal from its measurements, ours and the user's.

All of them implement `interface.Method`, and `studies/contest.py` lists those that a study runs.
"""
