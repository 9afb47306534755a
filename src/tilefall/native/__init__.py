"""Machine code: compiling kernels with Numba, caching them, and calling them without Numba.

A *kernel* is a compiled function that Python calls. Start at jit.py, which has the decorators.
"""
