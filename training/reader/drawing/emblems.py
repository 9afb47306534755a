"""What is drawn on a tile's body: a shape, a letter, a face, the boards of a crate.

Each painter has two generators. `game` gives the same numbers for all kinds of a game, and `own`
gives each kind its own, unless the game puts one emblem on all.
"""

from collections.abc import Callable

from PIL import Image, ImageDraw

from training.reader.drawing import art
from training.reader.drawing.dice import Dice
from training.reader.drawing.palettes import BLACK, WHITE, Color, any_color, shade
from training.reader.drawing.shapes import around, outline, placed, rounded, stamp, write

SIDE = 80  # pixels of a sprite while it is drawn
MIDDLE = SIDE / 2
LETTERS = "ABCDEFGHKMNPRSTXYZ0123456789#@%&*+"

Painter = Callable[[Image.Image, Dice, Dice, Color, Color], None]


def plain(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    """Most games have no emblem."""


def shape(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    pen, radius = ImageDraw.Draw(image), game.uniform(0.14, 0.42) * SIDE
    points = outline(own)
    if game.chance(0.4):  # embossed
        pen.polygon(placed(points, MIDDLE + 1, MIDDLE + 3, radius), shade(body, -0.4))
    corners = placed(points, MIDDLE, MIDDLE, radius)
    if game.chance(0.75):
        pen.polygon(corners, ink)
        ink = game.one_of(ink, shade(body, -0.5), shade(body, 0.7))
    pen.line([*corners, corners[0]], ink, game.randint(2, 5))


def letter(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    mask = art.glyph(own.choice(LETTERS), game.choice(art.LATIN_FONTS), game.uniform(30, 62))
    write(image, mask, MIDDLE, MIDDLE, ink, game.one_of(None, None, None, shade(body, -0.6)))


def symbol(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    mask = art.glyph(own.choice(art.SYMBOLS), art.SYMBOL_FONT, game.uniform(28, 64))
    write(image, mask, MIDDLE, MIDDLE, ink, game.one_of(None, None, shade(body, -0.6)))


def picture(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    stamp(image, art.emoji(own, game.uniform(36, 70)), MIDDLE, MIDDLE)


def pips(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    pen, radius, step = ImageDraw.Draw(image), game.uniform(5, 9), game.uniform(14, 20)
    pairs = own.sample([(1, 1), (1, -1), (1, 0), (0, 1), (0, 0)], own.randint(1, 3))
    for across, down in pairs:
        for sign in -step, step:
            pen.ellipse(around(MIDDLE + sign * across, MIDDLE + sign * down, radius), ink)


def face(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    pen, eye, level = ImageDraw.Draw(image), own.uniform(4, 11), own.uniform(26, 40)
    apart = own.one_of(0, 10, 13, 13, 16)
    for x in MIDDLE - apart, MIDDLE + apart:
        pen.ellipse(around(x, level, eye), WHITE, BLACK, own.randint(0, 2))
        pen.ellipse(around(x, level + 1, eye / 2), BLACK)
    mouth = around(MIDDLE, level + 16, own.uniform(6, 18), own.uniform(4, 11))
    if own.chance(0.5):
        pen.arc(mouth, *own.one_of((20, 160), (200, 340)), BLACK, 3)
    else:
        pen.chord(mouth, 0, 180, own.one_of(BLACK, WHITE, shade(body, -0.6)))


def inset(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    """A smaller square, disk or ring in the tile."""
    box = around(MIDDLE, MIDDLE, game.uniform(9, 31))
    fill = game.one_of(None, ink, ink, (0, 0, 0, 0))
    rounded(ImageDraw.Draw(image), box, own.one_of(0, 6, SIDE, SIDE), fill, ink, game.randint(2, 7))


def studs(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    """Two by two knobs or panes, which suggest a lattice of half the size."""
    pen, radius, step = ImageDraw.Draw(image), game.uniform(6, 13), game.uniform(14, 20)
    corner = game.one_of(0, SIDE)
    for x in MIDDLE - step, MIDDLE + step:
        for y in MIDDLE - step, MIDDLE + step:
            rounded(pen, around(x, y + 2, radius), corner, shade(body, -0.35))
            rounded(pen, around(x, y, radius), corner, shade(body, 0.25))


def stripes(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    pen, step, width = ImageDraw.Draw(image), own.randint(12, 30), own.randint(3, 9)
    for direction in own.sample(range(4), own.one_of(1, 1, 2)):
        for at in range(-SIDE, 2 * SIDE, step):
            ends = (at, 0, at, SIDE), (0, at, SIDE, at), (at, 0, at + SIDE, SIDE), (at, 0, 0, at)
            pen.line(ends[direction], ink, width)


def facets(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    """The cut of a gem."""
    pen, points = ImageDraw.Draw(image), outline(own)
    table = game.uniform(0, 24)
    outer, inner = (placed(points, MIDDLE, MIDDLE, radius) for radius in (SIDE, table))
    depth = game.uniform(0.25, 0.6)
    for corner, (x, y) in enumerate(points):
        light = depth * (-0.7 * y - 0.4 * x + 0.25 * (-1) ** corner)
        quad = outer[corner - 1], outer[corner], inner[corner], inner[corner - 1]
        pen.polygon(quad, shade(body, light))


def crate(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    """Planks, braces, a frame, straps and labels."""
    pen, dark = ImageDraw.Draw(image), shade(body, -own.uniform(0.3, 0.7))
    step, is_upright = own.one_of(11, 16, 20, 27, SIDE), own.chance(0.5)
    for at in range(0, SIDE, step):
        plank = (at, 0, at + step, SIDE) if is_upright else (0, at, SIDE, at + step)
        pen.rectangle(plank, shade(body, own.uniform(-0.25, 0.12)), dark)
    beam, width = shade(body, own.uniform(-0.35, 0.35)), own.randint(7, 13)
    for ends in own.sample([(0, 0, SIDE, SIDE), (0, SIDE, SIDE, 0)], own.one_of(0, 0, 1, 2)):
        pen.line(ends, dark, width + 3)
        pen.line(ends, beam, width)
    if own.chance(0.65):
        pen.rectangle((0, 0, SIDE, SIDE), None, dark, width + 2)
        pen.rectangle((0, 0, SIDE, SIDE), None, beam, width)
    strap = own.one_of(dark, shade(body, 0.5), any_color(own))
    for at in own.one_of((), (), (), (SIDE // 2,), (20, 60)):
        pen.line((0, at, SIDE, at) if is_upright else (at, 0, at, SIDE), strap, own.randint(4, 11))
    if own.chance(0.35):
        for corner in (7, 7), (7, 73), (73, 7), (73, 73):
            pen.rectangle(around(*corner, width / 2), strap)
    for _ in range(own.one_of(0, 0, 1, 1, 3)):
        x, y = own.uniform(22, 58), own.uniform(22, 58)
        if own.chance(0.5):
            pen.rectangle(around(x, y, own.uniform(5, 15), own.uniform(4, 10)), any_color(own))
        else:
            write(image, art.glyph(own.choice(art.SYMBOLS), art.SYMBOL_FONT, 24), x, y, dark)


def pixel_art(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    """A symmetric figure of large pixels."""
    pen, count = ImageDraw.Draw(image), game.one_of(5, 6, 7, 8)
    step = game.uniform(50, 72) / count
    for row in range(count):
        for column in range((count + 1) // 2):
            if color := own.one_of(None, None, ink, ink, shade(body, -0.5)):
                across, down = (column + 0.5 - count / 2) * step, (row + 0.5 - count / 2) * step
                pen.rectangle(around(MIDDLE + across, MIDDLE + down, step / 2), color)
                pen.rectangle(around(MIDDLE - across, MIDDLE + down, step / 2), color)


def swirl(image: Image.Image, game: Dice, own: Dice, body: Color, ink: Color) -> None:
    """The twist of color in a glass marble or a sweet."""
    pen = ImageDraw.Draw(image)
    for _ in range(own.randint(1, 4)):
        start = own.uniform(0, 360)
        box = around(own.uniform(30, 50), own.uniform(30, 50), own.uniform(14, 34))
        pen.arc(box, start, start + own.uniform(90, 240), ink, own.randint(6, 20))


# How often each is drawn.
PAINTERS: dict[Painter, float] = {
    plain: 22,
    shape: 16,
    letter: 8,
    symbol: 6,
    picture: 5,
    pips: 1.5,
    face: 4,
    inset: 7,
    studs: 1.5,
    stripes: 2,
    facets: 4,
    crate: 16,
    pixel_art: 2.5,
    swirl: 2.5,
}
# Those that can tell kinds apart without the help of color.
TELLING = (shape, letter, symbol, picture, pips, crate, pixel_art, stripes)
