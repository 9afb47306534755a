"""Boards and solutions for people to look at: in a terminal, as SVG, PNG or GIF."""
