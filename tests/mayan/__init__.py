"""Mayan's kernel and search."""
