"""The experiments, each of which turns a figure's settings into its table.

Every figure has a file of its own. `protocol.py` says what the workflow expects of one.
"""
