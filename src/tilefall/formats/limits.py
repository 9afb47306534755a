"""What the readers refuse as too large. docs/formats.md states the same numbers."""

MAX_BYTES = 16 << 20  # in a file, or in one line of a contest input, which is streamed
MAX_PICTURE_BYTES = 64 << 20
MAX_LINES = 500_000
MAX_SIDE = 1000  # columns or rows of a board
MAX_GRID_CELLS = 4_000_000  # in a UVa 339 grid
MAX_GRID_SIDE = 100_000
MAX_COLORS = 100
MAX_COLOR_LENGTH = 40
MAX_PUZZLE_MOVES = 99  # that a Mayan puzzle asks for
MAX_SOLUTION_MOVES = 10_000
