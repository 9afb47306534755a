"""The SameGame solver. Start at search.py; docs/samegame-solver.md gives the overview.

search.py           shares the limits between the genetic search and the exact one
game.py             a board and its goal, prepared for all the searches
genetic.py          a genetic algorithm over lines, with parameters.py and variation.py
beam_runner.py      runs one beam search for it
beam.py             the compiled beam search, with workspace.py and gain_cache.py
evaluation.py       what a position is likely to score: network.py over features.py, positional.py
exact.py            branch and bound, for small boards
fewest/             the search for the fewest moves
"""
