"""Make a contact sheet of drawings: python -m training.reader.drawing SHEET.png [FIRST_SEED]"""

import argparse
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from training.reader.drawing.pictures import draw

COLUMNS, ROWS, SIDE = 8, 5, 250


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    options = parser.parse_args()
    sheet = Image.new("RGB", (COLUMNS * SIDE, ROWS * SIDE), "gray")
    for index in range(COLUMNS * ROWS):
        drawing = draw(options.seed + index)
        corner = index % COLUMNS * SIDE, index // COLUMNS * SIDE
        sheet.paste(ImageOps.contain(drawing.image, (SIDE - 6, SIDE - 6)), corner)
        names = sorted(mishap.name for mishap in drawing.mishaps)
        caption = " ".join([str(options.seed + index), *names])
        ImageDraw.Draw(sheet).text(corner, caption, "white", stroke_width=2, stroke_fill="black")
    sheet.save(options.sheet)


if __name__ == "__main__":
    main()
