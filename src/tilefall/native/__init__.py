"""Machine code: compiling kernels with Numba, caching them, and calling them without it."""
