"""All compiled code. No other package imports numba."""
