"""Measuring a signal, and recovering it by each method."""
