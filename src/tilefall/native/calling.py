"""The constants of the calling convention between Python and a kernel. wrapper.py describes it."""

SYMBOL = "tilefall_entry"  # the one function that a kernel's object file exports
MOST_RESULTS = 7  # numbers that a kernel may return
SCALAR = -1  # in place of the count of results, for a single result that is not in a tuple
FAULT = -(1 << 63)  # a routine's result if it went outside an array under NUMBA_BOUNDSCHECK=1
