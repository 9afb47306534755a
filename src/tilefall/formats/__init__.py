"""Reading and writing boards and solutions.

`boards.py` is the way in. It opens a `Document`, and hands it to the first format in
`registry.py` that recognizes it. A format that leaves the meaning of its cells to the author gives
back a `Draft`, which becomes a `Board` only if `plausibility.py` believes it. The `table` package
finds the rows in loosely written text.
"""
