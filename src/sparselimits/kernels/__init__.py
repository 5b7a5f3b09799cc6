"""All compiled code. No other package imports numba.

A kernel is a function that numba compiles and that Python calls. Kernels check neither types nor
indices, so the functions of `compressibility` and `denoising` check the input first.

The tools for writing a kernel are these modules:

jit           the decorators, and the cache of machine code
vectors       short vectors that live in registers, for the innermost loops
vector_type   how numba represents those vectors, and their arithmetic
products      products of matrices and vectors
internals     every use of numba's private names

The name of the cache includes a digest of the source in this folder, and of nothing else. A
function or constant that a kernel uses must therefore be defined here, or an edit to it would leave
stale machine code in use.
"""
