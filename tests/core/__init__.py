"""The board and the plain rules."""
