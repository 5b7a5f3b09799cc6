"""Numerical tools that both documents use: checks of arrays, roots, quadrature, Monte Carlo."""
