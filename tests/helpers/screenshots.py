"""Made-up screenshots of tile games, with the boards they show. A seed decides everything."""

import colorsys
import io
import math
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from tilefall.core.registry import RULE_SETS

GAMES = {
    name: rules for name, rules in RULE_SETS.items() if name not in ("tatham-s1", "panel-de-pon")
}
STYLES = ("flat", "outlined", "squares", "bevels", "balls", "badges", "shapes", "toys", "crates")
SPARE_STYLES = ("gems", "rings", "letters")  # hardly used in tuning
SIZES = ((6, 5), (5, 5), (8, 8), (10, 10), (12, 8), (15, 10), (20, 15), (9, 14), (25, 15))
SCREENS = ((720, 1280), (1080, 2340), (750, 1334), (1280, 800), (1920, 1080), (1024, 768))
HUES = (0, 0.08, 0.15, 0.33, 0.5, 0.61, 0.77, 0.9)
WORDS = ("Score: 1250", "New game", "Level 12", "Undo", "Best 98765", "Moves 3 of 3", "Help", "0")
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
SPRITE = 96  # pixels a side, before scaling


class Shot(NamedTuple):
    image: Image.Image
    rows: list[str]
    rules: str
    box: tuple[int, int, int, int]
    style: str

    def degraded(self, seed):
        """The picture's bytes, scaled and compressed, with cells of 14 pixels or more."""
        return degrade(self.image, seed, max(0.4, 14 * len(self.rows[0]) / self.box[2]))


def hsv(hue, saturation, value):
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(hue % 1, saturation, value))


def mix(a, b, share):
    return tuple(round(p + (q - p) * share) for p, q in zip(a, b, strict=True))


def group(columns, x, y):
    found, todo = set(), [(x, y)]
    while todo:
        a, b = cell = todo.pop()
        inside = 0 <= a < len(columns) and 0 <= b < len(columns[a])
        if inside and cell not in found and columns[a][b] == columns[x][y]:
            found.add(cell)
            todo += [(a + 1, b), (a - 1, b), (a, b + 1), (a, b - 1)]
    return found


def some_group(rng, columns):
    cells = [(x, y) for x, column in enumerate(columns) for y in range(len(column))]
    groups = (group(columns, *cell) for cell in rng.sample(cells, len(cells)))
    return next((found for found in groups if len(found) > 1), set())


def deal(rng, game, width, height, colors):
    """Columns of color numbers: a stack of crates, or a board at some point in its game."""
    if game.walled:
        used = rng.randint(3, width)
        heights = [0] * rng.randint(0, width - used)
        heights += [rng.randint(1, height - 2) for _ in range(used)]
        heights += [0] * (width - len(heights))
        tiles = [k % min(colors, max(2, sum(heights) // 3)) for k in range(sum(heights))]
        rng.shuffle(tiles)
        return [[tiles.pop() for _ in range(count)] for count in heights]
    columns = [[rng.randrange(colors) for _ in range(height)] for _ in range(width)]
    left = max(14, rng.choice((1, 1, 1, 0.9, 0.7, 0.5, 0.3, 0.12)) * width * height)
    while sum(map(len, columns)) > left and (gone := some_group(rng, columns)):
        if sum(map(len, columns)) - len(gone) < 8:
            break
        columns = [
            [tile for y, tile in enumerate(column) if (x, y) not in gone]
            for x, column in enumerate(columns)
        ]
        if game.closes != "none":
            columns.sort(key=lambda column: bool(column) == (game.closes == "right"))
    return columns


def polygon(corners, outer, inner=None, turn=0.0):
    radii = [outer, inner or outer] * corners
    angles = [turn + 2 * math.pi * k / corners for k in range(corners)]
    return [
        (SPRITE * (0.5 + r * math.sin(a)), SPRITE * (0.5 - r * math.cos(a)))
        for a, r in zip(angles, radii, strict=False)
    ]


def symbol(number, radius):
    corners, waist, turn = (
        (32, 1, 0), (10, 0.55, 0), (4, 1, 0), (6, 1, 0), (3, 1, 0), (4, 1, 0.785), (16, 0.7, 0)
    )[number % 7]  # fmt: skip
    return polygon(corners, radius, radius * waist, turn)


def sprite(style, number, color, seed):
    """One tile. What `seed` decides is the same for all the colors of a game."""
    rng, image = Random(seed), Image.new("RGBA", (SPRITE, SPRITE))
    own = Random(seed * 100 + number)
    draw, gap = ImageDraw.Draw(image), rng.choice((0, 1, 2, 3, 5, 8))
    near, far = gap, SPRITE - 1 - gap
    box, light, dark = (near, near, far, far), mix(color, WHITE, 0.5), mix(color, BLACK, 0.45)
    if style in ("flat", "outlined"):
        return Image.new("RGBA", image.size, color)
    if style == "squares":
        draw.rounded_rectangle(box, rng.choice((0, 8, 20)), color, rng.choice((None, dark)), 3)
    elif style == "bevels":
        rim = rng.randint(5, 16)
        draw.rectangle(box, dark)
        draw.polygon([(near, near), (far, near), (near, far)], light)
        draw.rectangle((near + rim, near + rim, far - rim, far - rim), color)
    elif style == "balls":
        for step in range(20):
            a, b, shade = near + step * 1.3, far - step * 2.9, step / 19
            shine = mix(color, WHITE, max(0, 2.4 * shade - 1.5))
            draw.ellipse((a, a, max(a, b), max(a, b)), mix(dark, shine, min(1, 3 * shade)))
    elif style == "badges":
        plate, ink = rng.choice(((color, light), (color, dark), (light, color), (color, WHITE)))
        draw.rounded_rectangle(box, rng.randint(0, 20), plate)
        shape = symbol(rng.choice((number, 1, 0)), rng.uniform(0.2, 0.36))
        draw.polygon(shape, rng.choice((ink, ink, None)), rng.choice((ink, dark)), 3)
    elif style == "shapes":
        draw.polygon(symbol(rng.choice((number, number, 1)), 0.49), color, dark, rng.randint(0, 3))
    elif style == "toys":
        blob = [polygon(9, own.uniform(0.33, 0.49))[k] for k in range(9)]
        draw.polygon(blob, color, dark, 3)
        draw.pieslice((20, 20, 76, 76), turn := own.randrange(360), turn + 80, light)
        draw.line((48, 22, own.randint(25, 70), 5), (60, 110, 40), 7)
    elif style == "crates":
        edge = min(gap, 3)
        draw.rounded_rectangle((edge, edge, 95 - edge, 95 - edge), 7, color, (40, 25, 15), 2)
        for _ in range(own.randint(4, 8)):
            a, b = own.randint(10, 85), own.randint(10, 85)
            line = own.choice(((a, 6, a, 89), (6, b, 89, b), (a, 8, b, 87)))
            draw.line(line, own.choice((light, dark, dark)), own.randint(2, 8))
        a, b = own.randint(15, 55), own.randint(15, 60)
        draw.rectangle((a, b, a + 24, b + 16), own.choice((light, WHITE, dark)), BLACK)
    elif style == "gems":
        rim = polygon(rng.choice((5 + number, 8)), 0.48, turn=0.39)
        for a, b in zip(rim, rim[1:] + rim[:1], strict=True):
            draw.polygon([a, b, (48, 48)], mix(light, dark, (a[0] + a[1]) / (2 * SPRITE)))
        draw.polygon(polygon(len(rim), 0.27, turn=0.39), color, light)
    elif style == "rings":
        draw.ellipse(box, rng.choice((dark, light, None)), color, rng.randint(16, 28))
    else:
        draw.rounded_rectangle(box, 10, color, dark, 2)
        draw.text((48, 48), "ABCDEFGH"[number], rng.choice((WHITE, BLACK)), font(60), "mm")
    shade = Image.linear_gradient("L").resize(image.size).point(lambda v: v // 4)
    if rng.random() < 0.3:
        image.paste(Image.composite(Image.new("RGBA", image.size, BLACK), image, shade), image)
    return image


def font(size):
    return ImageFont.load_default(max(8, round(size)))


def backdrop(rng, size, kind):
    """A plain color, a gradient, or scenery with a skyline."""
    value = rng.choice((0.02, 0.12, 0.25, 0.92, 1))
    top = hsv(rng.random(), rng.uniform(0, 0.7 if value < 0.5 else 0.15), value)
    image = Image.new("RGB", size, top)
    if rng.random() < 0.15:
        top = hsv(rng.random(), 0.45, 0.5)
        image.paste(top, (0, 0, *size))
    if kind != "plain":
        low = Image.new("RGB", size, mix(top, hsv(rng.random(), 0.5, 0.6), 0.45))
        image.paste(low, mask=Image.linear_gradient("L").resize(size))
    if kind == "scenery":
        draw, (width, height) = ImageDraw.Draw(image), size
        for _ in range(rng.randint(10, 40)):
            x, y = rng.uniform(-0.1, 1) * width, rng.random() * height
            w, paint = rng.uniform(0.02, 0.25) * width, hsv(rng.random(), 0.4, rng.uniform(0.3, 1))
            shape, bottom = rng.choice(((draw.rectangle, height), (draw.ellipse, y + w / 2)))
            shape((x, y, x + w, bottom), mix(top, paint, rng.uniform(0.15, 0.9)))
        grain = np.random.default_rng(rng.getrandbits(32)).integers(0, 256, (90, 90), np.uint8)
        grain = Image.fromarray(grain).resize(size, Image.Resampling.BILINEAR).convert("RGB")
        image = Image.blend(image, grain, rng.choice((0, 0, 0.06, 0.15)))
        image = image.filter(ImageFilter.BoxBlur(rng.choice((0, 0, 2))))
    return image


def toolbar(rng, draw, left, top, right, tall):
    """A strip of labels, buttons and icons."""
    paint = hsv(rng.random(), rng.choice((0, 0.2, 0.7)), rng.choice((0.15, 0.6, 0.95)))
    if rng.random() < 0.6:
        draw.rectangle((left, top, right, top + tall), paint)
    x, ink = left + rng.uniform(0, 2) * tall, BLACK if sum(paint) > 400 else WHITE
    while x < right - 2 * tall:
        word, face = rng.choice(WORDS), font(tall * rng.uniform(0.35, 0.55))
        is_icon, fill = rng.random() < 0.35, hsv(rng.random(), 0.7, 0.85)
        wide = 0.8 * tall if is_icon else draw.textlength(word, face) + tall / 2
        if is_icon or rng.random() < 0.4:
            box = (x, top + 0.1 * tall, x + wide, top + 0.9 * tall)
            draw.rounded_rectangle(box, tall // rng.choice((3, 8)), fill)
        draw.text((x + wide / 2, top + tall / 2), word[0] if is_icon else word, ink, face, "mm")
        x += wide + rng.uniform(0.2, 2) * tall


def surroundings(rng, screen, box, cell, scenery):
    """Everything but the tiles."""
    left, top, right, bottom = box
    image = backdrop(rng, screen, rng.choice(("plain", "plain", "gradient", "scenery")))
    if scenery:
        image = backdrop(rng, screen, "scenery")
    draw, rim = ImageDraw.Draw(image), round(rng.uniform(0.05, 0.3) * cell)
    if not scenery and (screen[0] > screen[1] or rng.random() < 0.5):
        well = (left - rim, top - rim, right + rim, bottom + rim)
        size = (well[2] - well[0], well[3] - well[1])
        image.paste(backdrop(rng, size, rng.choice(("plain", "plain", "gradient"))), well)
        draw.rectangle(well, None, (128, 128, 128), rng.choice((0, 1, 2)))
    tall = rng.uniform(0.035, 0.07) * max(screen) * (1 if screen[0] < screen[1] else 0.5)
    for y in (top - rim - tall * rng.uniform(1, 2), bottom + rim + tall * rng.random()):
        toolbar(rng, draw, left - rim, y, right + rim, tall)
    for y in (0, screen[1] - tall):
        if not top - 3 * tall < y < bottom + 2 * tall:
            toolbar(rng, draw, 0, y, screen[0], tall)
    if left > 260:
        for y in range(top, rng.randint(top, bottom), 22):
            draw.text((20, y), " ".join(rng.sample(WORDS, 3)), (128, 128, 128), font(14))
    return image


def paints(rng, count, style):
    saturation, value = rng.uniform(0.5, 1), rng.uniform(0.75, 1)
    colors = [
        hsv(hue + rng.uniform(-0.01, 0.01), saturation * rng.uniform(0.85, 1), value)
        for hue in rng.sample(HUES, count)
    ]
    if style == "crates":
        colors[:2] = (110, 70, 45), (185, 135, 85)
    elif style not in ("flat", "outlined", "squares") and rng.random() < 0.25:
        colors[0] = rng.choice(((225, 225, 225), (140, 140, 140), (55, 55, 60)))
    return colors


def screenshot(seed, style=None, rules=None, twins=False):
    """With `twins`, two kinds of tile have one color, and only their drawings differ."""
    rng = Random(seed)
    style = style or rng.choice(STYLES)
    crates = style == "crates"
    rules = rules or rng.choice([name for name in GAMES if GAMES[name].walled or not crates])
    game = GAMES[rules]
    is_usual = game.closes == "none" or rng.random() < 0.5
    width, height = game.size if is_usual else rng.choice(SIZES)
    colors = paints(rng, rng.choice((2, 3, 3, 4, 4, 5, 5, 6, 7)), style)
    if twins:
        colors[1] = colors[0]
    columns = deal(rng, game, width, height, len(colors))

    screen = rng.choice(SCREENS[:3] if crates else SCREENS)
    aspect = rng.uniform(0.75, 1.3) if rng.random() < 0.12 else 1
    fill = rng.uniform(0.88, 1) if screen[0] < screen[1] else rng.uniform(0.5, 1)
    wide = fill * min(screen[0] / width, 0.8 * screen[1] / height / aspect)
    tall = wide * aspect
    across = 0.5 if screen[0] < screen[1] or crates else rng.choice((0.5, rng.random()))
    left = round((screen[0] - wide * width) * across)
    top = round((screen[1] - tall * height) * rng.uniform(0.35, 0.7))
    xs = [left + round(x * wide) for x in range(width + 1)]
    ys = [top + round((height - y) * tall) for y in range(height + 1)]
    image = surroundings(rng, screen, (left, top, xs[-1], ys[0]), wide, crates)

    draw, has_slots = ImageDraw.Draw(image, "RGBA"), not crates and rng.random() < 0.15
    lit = some_group(rng, columns) if not game.walled and rng.random() < 0.3 else set()
    glow, ring = rng.choice(((0.2, 0), (0.3, 0), (0.45, 0), (0.3, 0.06), (0, 0.1), (0, 0.22)))
    seam = slot = rng.choice((BLACK, WHITE))
    sprites = [sprite(style, k, color, seed) for k, color in enumerate(colors)]
    lit_sprites = [sprite(style, k, mix(c, WHITE, glow), seed) for k, c in enumerate(colors)]
    for x, y in np.ndindex(width, height):
        a, b, c, d = cell = xs[x], ys[y + 1], xs[x + 1] - 1, ys[y] - 1
        if has_slots and seed % 3 == 0:
            draw.rounded_rectangle((a + 2, b + 2, c - 2, d - 2), round(wide / 6), (*slot, 45))
        elif has_slots:
            draw.rectangle(cell, (128, 128, 128, 20 * ((x + y) * seed % 2)), (128, 128, 128, 70))
        if y >= len(columns[x]):
            continue
        tile = (lit_sprites if (x, y) in lit else sprites)[columns[x][y]]
        tile = tile.resize((c - a + 1, d - b + 1), Image.Resampling.LANCZOS)
        image.paste(tile, (a, b), tile)
        if ring and (x, y) in lit:
            draw.rectangle(cell, None, WHITE, max(1, round(wide * ring)))
        if style == "outlined":
            if columns[x][y + 1 : y + 2] != [columns[x][y]]:
                draw.line((a, b, c, b), seam, 1 + seed % 2)
            if x + 1 == width or columns[x + 1][y : y + 1] != [columns[x][y]]:
                draw.line((c, b, c, d), seam, 1 + seed % 2)
    if rng.random() < 0.2:
        margin = min(rng.choice((0, 2, 10, 40)), left, top, screen[0] - xs[-1], screen[1] - ys[0])
        image = image.crop((left - margin, top - margin, xs[-1] + margin, ys[0] + margin))
        box = (margin, margin, xs[-1] - left, ys[0] - top)
    else:
        box = (left, top, xs[-1] - left, ys[0] - top)
    rows = [
        "".join(str(column[y]) if y < len(column) else "." for column in columns)
        for y in reversed(range(height))
    ]
    return Shot(image, rows, rules, box, style)


def no_board(seed):
    """Scenery, toolbars and text around no tiles."""
    rng = Random(seed)
    width, height = screen = rng.choice(SCREENS)
    box = (width // rng.choice((4, 20)), height // 4, width * 3 // 4, height * 3 // 4)
    return surroundings(rng, screen, box, 60, rng.random() < 0.3)


def encode(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **({"compress_level": 1} if kind == "PNG" else {}) | options)
    return file.getvalue()


def degrade(image, seed, smallest=0.4):
    """The picture's bytes after it was scaled by at least `smallest` and, mostly, compressed."""
    rng = Random(f"degrade {seed}")
    scale = rng.choice((1, rng.uniform(min(smallest, 1), 1), rng.uniform(min(smallest, 1), 1.3)))
    method = rng.choice((Image.Resampling.LANCZOS, Image.Resampling.BILINEAR))
    image = image.convert("RGB").resize([round(side * scale) for side in image.size], method)
    kind = rng.choice(("PNG", "JPEG", "JPEG", "WEBP"))
    return encode(image, kind, quality=rng.randint(40, 92), method=0)


def cut(image, box, size, side, depth):
    """The picture less all that lies beyond `depth` cells inside one `side` of the board's `box`.

    The sides are numbered as the left, top, right and bottom of a crop are.
    """
    edges, axis = [0, 0, *image.size], side % 2
    inward = depth * box[2 + axis] / size[axis]
    edges[side] = round(box[axis] + (inward if side < 2 else box[2 + axis] - inward))
    return image.crop(edges)


def is_exact(rows, truth, game):
    """Whether each tile is in its place and color. Empty columns count where they number moves."""
    lefts = [len(each[-1]) - len(each[-1].lstrip(".")) for each in (rows, truth)]
    is_placed = game.closes == "left" or lefts[0] == lefts[1]
    return is_placed and pattern(rows, game.walled) == pattern(truth, game.walled)


def pattern(rows, walls=False):
    """The rows with colors numbered as they appear, less the empty cells that mean nothing."""
    rows = [row for row in rows if row.strip(".")]
    if not walls:
        used = [x for x, cell in enumerate(rows[-1]) if cell != "."]
        rows = [row[used[0] : used[-1] + 1] for row in rows]
    numbers = {".": 0}
    return [[numbers.setdefault(cell, len(numbers)) for cell in row] for row in rows]
