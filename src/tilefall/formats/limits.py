"""What the readers refuse as too large. docs/formats.md states the same numbers."""

MAX_BYTES = 16 << 20  # in a file, or in one line of a contest input, which is streamed
MAX_PICTURE_BYTES = 64 << 20
MAX_LINK_BYTES = 1 << 20  # in the board file that one link unpacks to
MAX_LINES = 500_000
# In all the boards of a file, empty cells included. It is more than MAX_BYTES of rows can spell
# out, so only boards that are padded, as by "size: 1000x1000", ever reach it.
MAX_FILE_CELLS = 20_000_000
MAX_SIDE = 1000  # columns or rows of a board
MAX_GRID_CELLS = 4_000_000  # in a UVa 339 grid
MAX_GRID_SIDE = 100_000
MAX_COLORS = 100
MAX_COLOR_LENGTH = 40
MAX_PUZZLE_MOVES = 99  # that a Mayan puzzle asks for
MAX_SOLUTION_MOVES = 10_000
