"""Finding boards in loose text: rows as people type, export and paste them.

`blocks.py` cuts a file into the lines of each board, and `boundaries.py` checks that each cut is
sure. `layout.py` then takes the frames and labels off one board's lines, and `rows.py` cuts them
into cells. Boards in brackets go through `lists.py` instead.
"""
