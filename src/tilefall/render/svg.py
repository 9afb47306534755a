"""Scenes as SVG."""

import hashlib
from html import escape

from tilefall.core.board import Board
from tilefall.core.play import Replay
from tilefall.core.words import printable
from tilefall.render.layouts import board_scene, line_scene
from tilefall.render.palette import Polygon
from tilefall.render.scene import INK, PAPER, WELL, Face, Scene
from tilefall.render.story import heading


def _points(polygon: Polygon) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in polygon)


def face_svg(face: Face, cell: int) -> str:
    fill, edge, ink = face.paints()
    half, corner, outline, radius = (share * cell for share in face.sizes())
    half -= outline / 2  # a stroke straddles its path
    body = (
        f'<rect x="{-half:g}" y="{-half:g}" width="{2 * half:g}" height="{2 * half:g}" '
        f'rx="{corner - outline / 2:g}" fill="{fill}" stroke="{edge}" stroke-width="{outline:g}"/>'
    )
    if face.style.shape:
        symbol = f'<polygon points="{_points(face.style.shape)}" transform="scale({radius:g})"/>'
    else:
        symbol = (
            f'<text y="{0.8 * radius:g}" font-size="{2.3 * radius:g}" text-anchor="middle">'
            f"{escape(face.style.letter)}</text>"
        )
    return f'<g transform="translate({cell / 2:g} {cell / 2:g})" fill="{ink}">{body}{symbol}</g>'


def scene_svg(scene: Scene, title: str) -> str:
    faces = dict.fromkeys(face for _, _, face in scene.tiles)
    drawn = {face: face_svg(face, scene.cell) for face in faces}
    # The pictures in a notebook share one page, so an id must mean the same in all of them.
    ids = {face: "t" + hashlib.sha256(svg.encode()).hexdigest()[:8] for face, svg in drawn.items()}
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{scene.width}" height="{scene.height}" viewBox="0 0 {scene.width} {scene.height}" '
        'font-family="system-ui, sans-serif" role="img">',
        f"<title>{escape(printable(title))}</title>",
        "<defs>",
        *(f'<g id="{ids[face]}">{svg}</g>' for face, svg in drawn.items()),
        "</defs>",
        f'<rect width="{scene.width}" height="{scene.height}" rx="10" fill="{PAPER}"/>',
        *(
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="{WELL}"/>'
            for x, y, width, height in scene.wells
        ),
        *(f'<use xlink:href="#{ids[face]}" x="{x}" y="{y}"/>' for x, y, face in scene.tiles),
        *(f'<polygon points="{_points(a)}" fill="{INK}" stroke="{PAPER}"/>' for a in scene.arrows),
        *(
            f'<text x="{x:g}" y="{y:g}" font-size="{size}" text-anchor="{anchor}" fill="{color}">'
            f"{escape(text)}</text>"
            for x, y, text, size, anchor, color in scene.labels
        ),
        "</svg>\n",
    ]
    return "\n".join(parts)


def board_svg(board: Board) -> str:
    return scene_svg(board_scene(board), heading(board))


def line_svg(line: Replay) -> str:
    return scene_svg(line_scene(line), heading(line.boards[0]))
