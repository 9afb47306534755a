"""Random SameGame boards with any number of colors, and perhaps with gaps."""

from tilefall import Board


def random_board(rng, width, height, colors, gaps=False, rules="samegame"):
    """With `gaps`, a third of the columns are empty and a third are not full."""

    def column():
        tiles = [f"c{rng.randrange(colors)}" for _ in range(height)]
        return tiles[: rng.choice([0, rng.randrange(height), height])] if gaps else tiles

    return Board([column() for _ in range(width)], height, rules)
