"""SameGame and its relatives: a move removes a group of joined tiles of one color.

rules.py        the rules in plain Python, for any size
kernel.py       the same rules on bitboards, compiled
packing.py      converts boards and moves to and from the kernel's form
objective.py    what a search maximizes, and an upper bound on it
compiled.py     the kernel behind the interface that `engine/` and `env/` use
generator.py    random boards, and boards that can be cleared
players.py      simple players, whose results rate a board
search/         the solver
"""

# Numba optimizes each compiled function of this package by itself before they are linked (see
# native/pipeline.py). That makes the beam search 5% faster.
OPTIMIZE_EACH_FUNCTION = True
