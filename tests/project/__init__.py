"""The docs, the examples and the wheel."""
