"""The mathematics of the paper by Gribonval, Cevher and Davies: which priors are compressible.

A signal x has N independent entries X, whose distribution is the prior. An encoder takes m
measurements y = Φx, at the rate δ = m/N, and a decoder estimates x from them. Errors are relative
and squared, ‖x̂ − x‖²/‖x‖², unless a function says otherwise. Equation numbers are those of
"Compressible Priors for High-dimensional Statistics" (HAL inria-00563207, version 1).
"""

import lazy_loader

# The names in __init__.pyi load on first use, so that a curve does not wait for numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
