"""Mayan: swap, fall, match three."""
