"""Numerical tools that know neither document: checks of arrays, roots, quadrature, Monte Carlo."""
