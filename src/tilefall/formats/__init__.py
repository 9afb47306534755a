"""Boards and solutions in and out. `boards.py` is the way in; `registry.py` has the formats."""
