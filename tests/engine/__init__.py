"""The public engine."""
