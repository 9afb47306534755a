"""SameGame: remove groups."""
