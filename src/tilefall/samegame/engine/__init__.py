"""The compiled SameGame searches."""
