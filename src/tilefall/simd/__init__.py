"""Vector and bit types for Numba: the only code that speaks LLVM."""
