"""Priors, and what can be said of their tails: from a formula, a density or a sample."""
