"""Reading boards from pictures: real screenshots, and ones that the tests draw."""

import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.helpers.screenshots import (
    GAMES,
    SPARE_STYLES,
    STYLES,
    cut,
    encode,
    font,
    is_exact,
    no_board,
    pattern,
    screenshot,
    sprite,
)
from tilefall import parse
from tilefall.errors import InputError
from tilefall.formats.picture import seen
from tilefall.render.palette import palette
from tilefall.render.raster import board_image
from tilefall.vision.decode import is_picture

SHARED = [
    "brick-pop-1.png", "brick-pop-2.png", "former.png", "jawbreaker.png", "klickety.png",
    "ksame.png", "move-the-box.jpg", "popstar.png", "swell-foop-1.png", "swell-foop-2.png",
]  # fmt: skip
PAINTS = {
    "r": (220, 50, 50), "g": (60, 170, 70), "b": (50, 100, 230), "y": (240, 220, 60),
    "R": (240, 150, 150), "L": (248, 214, 214), "o": (222, 64, 50),
}  # fmt: skip
ROWS = ("r..g..", "gb.yb.", "ybrrgy", "rgbygb", "bbyrrg")
CELL, MARGIN = 40, 30
BOX = (MARGIN, MARGIN, 6 * CELL, 5 * CELL)
SAMEGAME, MAYAN = GAMES["samegame"], GAMES["mayan"]


def draw(rows=ROWS, style="balls", margin=MARGIN, paper=(20, 20, 30)):
    size = (len(rows[0]) * CELL + 2 * margin, len(rows) * CELL + 2 * margin)
    image = Image.new("RGB", size, paper)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                tile = sprite(style, 0, PAINTS[letter], seed=1).resize((CELL, CELL))
                image.paste(tile, (margin + x * CELL, margin + y * CELL), tile)
    return image


def read(image, game=SAMEGAME, **options):
    return seen(encode(image), game, **options)


def labelled(path):
    lines = path.with_suffix(".txt").read_text().splitlines()
    key, *rows = (line for line in lines if not line.startswith("#"))
    return Image.open(path), GAMES[key.split()[1]], rows


def answer(image, game):
    """The rows that would be solved, or None for a picture that is refused or in doubt."""
    try:
        reading = read(image, game)
    except InputError:
        return None
    return None if reading.doubts else reading.rows


def is_near(box, other):
    return np.abs(np.subtract(box, other)).max() <= 4


@pytest.mark.parametrize("name", SHARED)
def test_real_screenshots(data, name):
    image, game, rows = labelled(data / "screenshots" / name)
    reading = read(image, game)
    assert pattern(reading.rows, walls=True) == pattern(rows, walls=True)
    assert reading.doubts == ()


@pytest.mark.parametrize("seed, style", list(enumerate(STYLES + SPARE_STYLES)))
def test_drawn_screenshots_scaled_and_compressed(seed, style):
    shot = screenshot(seed, style)
    game = GAMES[shot.rules]
    reading = seen(shot.degraded(seed), game)
    assert pattern(reading.rows) == pattern(shot.rows)
    assert reading.doubts or is_exact(reading.rows, shot.rows, game)


@pytest.mark.parametrize("style", ["flat", "balls", "bevels"])
@pytest.mark.parametrize("margin", [0, MARGIN])
def test_letters_and_box(style, margin):
    reading = read(draw(style=style, margin=margin))
    assert (reading.rows, reading.size, reading.doubtful) == (ROWS, (6, 5), ())
    assert is_near(reading.box, (margin, margin, *BOX[2:]))


def test_our_own_pictures_read_back_in_their_colors():
    rows = ("rgbyopt", "mnsrgby", "optmnsw", "wrgbyop", "tmnswrg")
    assert read(board_image(parse("\n".join(rows)))).rows == rows


def test_letters_keep_their_hues_together():
    names = dict(zip("rgbyoptmnswk", [
        "red", "green", "blue", "yellow", "orange", "purple", "cyan", "pink", "brown", "gray",
        "white", "black",
    ], strict=True))  # fmt: skip
    by_letter, by_name = palette(names), palette(names.values())
    assert all(by_letter[letter].fill == by_name[name].fill for letter, name in names.items())


def test_a_lit_group_keeps_its_color():
    reading = read(draw([row.replace("brr", "bRR") for row in ROWS]))
    assert (reading.rows, reading.doubts) == (ROWS, ())


def test_a_nearly_white_lit_group_on_top_is_no_hole():
    rows = ("Lgbyrg", "Lybgby", *ROWS[2:])
    reading = read(draw(rows, "flat"))
    assert reading.rows == tuple(row.replace("L", "r") for row in rows)


def test_a_covered_tile_is_named():
    image = draw(style="squares")
    ImageDraw.Draw(image).rectangle((114, 154, 132, 186), "cyan")
    reading = read(image)
    assert (reading.rows, reading.doubtful) == (ROWS, ((2, 1),))
    assert [doubt.text for doubt in reading.doubts] == ["unsure of the color of (2, 1)"]


def test_colors_settles_near_shades():
    rows = [row.replace("y", "o") for row in ROWS]
    image = draw(rows, "squares")
    assert "of the color" in read(image).doubts[0].text
    apart, together = read(image, colors=4), read(image, colors=3)
    assert (pattern(apart.rows), apart.doubts) == (pattern(rows), ())
    assert together.rows == tuple(row.replace("y", "r") for row in ROWS)


@pytest.mark.parametrize("rows", [(".rgb.", ".gbr.", ".brg."), ("...rb", "r..gb", "g.rbg")])
def test_a_stack_lands_between_its_walls(rows):
    reading = read(draw(["....."] * 4 + list(rows), margin=8), MAYAN)
    assert (reading.rows, reading.doubts) == (rows, ())


def test_a_lone_tile_far_from_the_stack_is_kept():
    rows = ("......b", ".....gb", ".....rg", "r...gbr")
    assert read(draw(["." * 7] * 5 + list(rows), margin=4), GAMES["move-the-box"]).rows == rows


def test_walls_are_seen_or_else_in_doubt():
    rows = (".rgb.", ".gbr.", ".brg.")
    for well, is_seen in [((60, 60, 70), True), ((20, 20, 30), False)]:
        image = Image.new("RGB", (700, 400), (20, 20, 30))
        image.paste(draw(["....."] * 4 + list(rows), margin=4, paper=well), (130, 50))
        reading = read(image, MAYAN)
        assert (reading.rows == rows, not reading.doubts) == (is_seen, is_seen)


def test_a_board_cut_by_the_edge_is_in_doubt():
    image = draw(ROWS[2:] * 2).crop((0, 0, MARGIN + 4 * CELL + CELL // 2, 300))
    assert "whole board" in read(image).doubts[0].text


@pytest.mark.parametrize("name", ["former.png", "klickety.png", "ksame.png", "popstar.png"])
@pytest.mark.parametrize("side", range(4))
def test_a_screenshot_cut_near_a_border_is_not_answered(data, name, side):
    image, game, _ = labelled(data / "screenshots" / name)
    whole = read(image, game)
    for depth in 0.85, 1.04:
        assert not answer(cut(image, whole.box, whole.size, side, depth), game)


@pytest.mark.parametrize("name", SHARED)
def test_a_screenshot_on_its_side_is_not_answered(data, name):
    image, game, _ = labelled(data / "screenshots" / name)
    assert not any(answer(image.rotate(angle, expand=True), game) for angle in (90, 270))


@pytest.mark.parametrize("seed", [30007, 30016, 30017, 30035])
def test_the_text_around_a_full_board_shows_that_it_is_on_its_side(seed):
    shot = screenshot(seed, STYLES[seed % len(STYLES)])
    assert not answer(shot.image.rotate(90, expand=True), GAMES[shot.rules])


@pytest.mark.parametrize(
    "seed, style",
    {
        50029: "rings",
        60191: "crates",
        70039: "rings",
        90178: "toys",
        100158: "shapes",
        110103: "shapes",
    }.items(),
)
def test_no_colors_are_joined_or_parted_and_no_tiles_lost_in_silence(seed, style):
    shot = screenshot(seed, style)
    reading = seen(shot.degraded(seed), GAMES[shot.rules])
    assert reading.doubts or pattern(reading.rows) == pattern(shot.rows)


@pytest.mark.parametrize(
    "seed, style",
    {
        110096: "crates",  # a kind has the color of the scenery
        120057: "shapes",  # a dull kind fills the lowest row
        201252: "flat",  # a kind is one column at the picture's edge
        301723: "toys",  # one dull tile is on top
        302700: "flat",  # a column stands apart
        302870: "squares",  # so does the one tile that is not lit
        202334: "squares",  # a strip of scenery stands on the stack
        400021: "outlined",  # so do checkered slots
        201106: "rings",  # a grid of half the size fits
        303816: "flat",  # a border tints three tiles
        303208: "balls",  # an empty column lies beside a stack of the usual width
        303432: "flat",  # a tall column looks like a wall
        304171: "toys",  # a margin looks like an empty column
        404642: "squares",  # so does a panel
    }.items(),
)
def test_a_misleading_picture_is_read_exactly_or_doubted(seed, style):
    shot = screenshot(seed, style)
    game = GAMES[shot.rules]
    reading = seen(shot.degraded(seed), game)
    assert reading.doubts or is_exact(reading.rows, shot.rows, game)


def test_a_lost_kind_is_named_by_its_cells():
    reading = seen(screenshot(110096, "crates").degraded(110096), GAMES["move-the-box"])
    assert reading.doubtful == ((1, 2), (3, 1), (6, 0), (6, 1))  # (1, 3) is above the rows read


@pytest.mark.parametrize("seed, style", [(90118, "outlined"), (100056, "bevels")])
def test_a_wide_board_loses_no_empty_columns_in_silence(seed, style):
    shot = screenshot(seed, style)
    reading = seen(shot.degraded(seed), GAMES[shot.rules])
    assert reading.doubts or len(reading.rows[0]) == len(shot.rows[0])


def test_an_empty_column_of_slots_is_kept():
    shot = screenshot(20025, "gems")
    assert is_exact(answer(shot.image, GAMES[shot.rules]), shot.rows, GAMES[shot.rules])


@pytest.mark.parametrize("name", SHARED)
def test_a_gray_screenshot_is_answered_only_if_shapes_tell(data, name):
    image, game, rows = labelled(data / "screenshots" / name)
    found = answer(image.convert("L"), game)
    assert is_exact(found, rows, game) if found else name != "former.png"


@pytest.mark.parametrize("seed, style", [(1, "letters"), (2, "toys"), (3, "letters"), (4, "toys")])
def test_tiles_of_one_color_are_told_apart_by_their_drawings(seed, style):
    shot = screenshot(seed, style, "popstar", twins=True)
    assert pattern(seen(shot.degraded(seed), GAMES["popstar"]).rows) == pattern(shot.rows)


@pytest.mark.parametrize("name", ["odd-exif.jpg", "photo-background.png", "two-dim-reds.png"])
def test_hard_pictures(data, name):
    _, game, rows = labelled(path := data / "hard-pictures" / name)
    reading = seen(path.read_bytes(), game)
    assert is_exact(reading.rows, rows, game)
    assert not reading.doubts or name == "photo-background.png"  # its tiles touch three edges


def test_hanging_tiles_are_refused():
    with pytest.raises(InputError, match="hang in the air"):
        read(draw(("rgbyrg", "gbyrgb", "yb.gbr", "r..y.g", "b..r.y", "g....b")))


@pytest.mark.parametrize(
    "name, box, empty",
    [
        ("former.png", (48, 181, 499, 631), [0, 1]),
        ("former.png", (48, 181, 499, 631), [0, 3, 6]),
        ("jawbreaker.png", (46, 127, 768, 768), [0]),
        ("jawbreaker.png", (46, 127, 768, 768), [0, 1, 2, 3]),
    ],
)
def test_empty_columns_at_the_side_are_kept(data, name, box, empty):
    image, game, rows = labelled(data / "screenshots" / name)
    (left, top, width, height), image = box, image.convert("RGB")
    paper, pitch = image.getpixel((left + 2, top + 1)), width / len(rows[0])
    for x in empty:
        image.paste(
            paper, (round(left + x * pitch), top, round(left + (x + 1) * pitch), top + height)
        )
    rows = ["".join("." if x in empty else cell for x, cell in enumerate(row)) for row in rows]
    assert pattern(answer(image, game), walls=True) == pattern(rows, walls=True)


@pytest.mark.parametrize(
    "rules, rows, cells",
    [
        ("samegame", ("rg.gb", "gb.yb", "yb.rg"), ((2, 0),)),
        ("mayan", (".....",) * 5 + (".rgb.", "rgrg."), ((3, 1),)),
    ],
)
def test_what_the_rules_make_unlikely_is_in_doubt(rules, rows, cells):
    assert read(draw(rows), GAMES[rules]).doubtful == cells


def test_only_decoding_needs_pillow():
    script = "import sys, tilefall.vision.reader; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_crop_chooses_a_board():
    image = Image.new("RGB", (700, 300), (20, 20, 30))
    image.paste(draw(), (0, 0))
    image.paste(draw(ROWS[2:]), (390, 13))
    reading = read(image, crop=(400, 0, 300, 200))
    assert reading.rows == ROWS[2:] and is_near(reading.box, (420, 43, 240, 120))


def test_crop_with_size_is_obeyed():
    crop = (MARGIN + CELL + 2, MARGIN - 1, 3 * CELL, 4 * CELL)
    reading = read(draw(), crop=crop, size=(3, 4))
    assert (reading.rows, reading.box) == (tuple(row[1:4] for row in ROWS[:4]), crop)


def test_a_reading_survives_being_told_its_own_grid():
    first = read(draw())
    again = read(draw(), crop=first.box, size=first.size)
    assert (again.rows, again.box, again.doubts) == (first.rows, first.box, ())


@pytest.mark.parametrize("rules, padded", [("samegame", "{}.."), ("jawbreaker", "..{}")])
def test_size_adds_the_empty_cells(rules, padded):
    reading = read(draw(margin=100), GAMES[rules], size=(8, 6))
    assert reading.rows == ("." * 8, *map(padded.format, ROWS)) and not reading.doubts


def test_a_size_that_cuts_off_tiles_is_in_doubt():
    reading = read(draw(), size=(4, 4))
    assert reading.size == (4, 4) and "unsure" in str(reading.doubts[0])


def test_kinds_of_files():
    image, turned = draw(), Image.Exif()
    turned[0x0112] = 6
    clear = image.convert("RGBA")
    clear.putalpha(Image.fromarray((np.asarray(image) != (20, 20, 30)).any(axis=2)))
    files = [
        encode(image.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=turned),
        encode(image.convert("CMYK"), "JPEG"),
        encode(image, "WEBP"),
        encode(image.quantize(200)),
        encode(clear),
        *(encode(image, kind) for kind in ("GIF", "BMP", "TIFF", "AVIF", "PPM", "TGA")),
    ]
    assert all(map(is_picture, files))
    assert {seen(file, SAMEGAME).rows for file in files} == {ROWS}


def test_sixteen_bits():
    gray = np.asarray(draw(style="shapes").convert("L")).astype(np.uint16) * 257
    assert pattern(read(Image.fromarray(gray)).rows)[0] == pattern(ROWS)[0]


def with_size(png, width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("side", [8000, 100_000])
def test_a_huge_picture_is_refused_by_its_header(side):
    with pytest.raises(InputError, match="limit is 50 million pixels"):
        seen(with_size(encode(draw()), side, side), SAMEGAME)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_damaged_picture_is_refused(kind):
    whole = encode(draw(), kind)
    for content in (whole[:18], whole[: len(whole) // 2], whole[:16] + bytes(500)):
        with pytest.raises(InputError, match="damaged or cut short"):
            seen(content, SAMEGAME)


def test_pictures_with_no_grid_are_refused():
    text = Image.new("RGB", (600, 400), "white")
    words = "The quick brown fox jumps over the lazy dog, and again. " * 3
    lines = "\n".join(words[k:] for k in range(0, 90, 5))
    ImageDraw.Draw(text).multiline_text((10, 10), lines, "black", font(16))
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8))
    blanks = [Image.new("RGB", size, "teal") for size in [(1, 1), (3000, 2), (300, 200)]]
    for image in [text, noise, no_board(0), *blanks]:
        with pytest.raises(InputError, match="found no grid"):
            read(image)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"size": (0, 5)}, "the size must be"),
        ({"colors": 0}, "colors must be"),
        ({"crop": (500, 0, 50, 50)}, "300x260 pixels"),
        ({"crop": (0, 0, -5, 50)}, "300x260 pixels"),
        ({"crop": (0, 0, 20, 20), "size": (15, 15)}, "too small"),
        ({"crop": (0, 0, 25, 25), "size": (2, 2)}, "no tiles"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        read(draw(), **options)


def test_other_files_are_not_pictures():
    assert not is_picture(b"rgb\nbgr\n")
    with pytest.raises(InputError, match="not a picture"):
        seen(b"PK\3\4" + bytes(30), SAMEGAME)
