"""Solving, analyzing and generating, for any rules."""
