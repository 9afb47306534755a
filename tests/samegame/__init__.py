"""SameGame's kernel and searches."""
