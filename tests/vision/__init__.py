"""Reading boards from pictures."""
