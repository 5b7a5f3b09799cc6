"""The mathematics of Fletcher's thesis: denoising by sparse approximation.

A frame, or dictionary, is an N × M matrix whose columns are called atoms. A signal x is a
combination of K atoms, and is observed in Gaussian noise of variance σ² as y. Sparse approximation
estimates x by the combination of K atoms that is closest to y. Equation numbers are those of
"Estimation via Sparse Approximation: Error Bounds and Random Frame Analysis" (Berkeley, 2005).
"""

import lazy_loader

# The names in __init__.pyi load on first use, so that a curve does not wait for numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
