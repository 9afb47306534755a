"""Random pictures of tile games that do not exist, each with the truth about it."""
