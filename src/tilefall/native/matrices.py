"""Products of float32 matrices, which are nearly all of the picture reader's work.

NumPy's own is fast everywhere but in a browser, where it comes without BLAS. There a kernel takes
its place. Elsewhere that kernel is never compiled, so nobody waits for it.
"""

import sys

if sys.platform == "emscripten":
    from tilefall.native.matrix_kernel import product
else:
    from numpy import matmul as product

__all__ = ["product"]
