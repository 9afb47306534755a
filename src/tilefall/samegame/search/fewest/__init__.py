"""The fewest moves that clear a board, and the proof that no fewer do.

search.py               shares the limits between finding a short line and proving it
deepening.py            iterative deepening: tries one length after another
depth_first.py          the compiled search of one length, where columns never close
pattern_database.py     its lower bound
column_states.py        numbers the states of each column, for those two
"""
