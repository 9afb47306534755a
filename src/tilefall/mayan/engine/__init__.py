"""The compiled Mayan search."""
