"""From a screenshot to moves to follow, on the page."""

import base64
import io

import pytest
from page_steps import COMPILING, new_game, press, says, serving, shows, start
from PIL import Image
from playwright.sync_api import expect

from tilefall import parse
from tilefall.render.raster import board_image

pytest_plugins = ["page_fixtures"]

ROWS = "rgyt\ngrtt\nyygr\ntrgy\nrryg"


def png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


SHOT = png(board_image(parse(ROWS)))


def choose(page, content=SHOT):
    page.set_input_files(
        "[name=file]", {"name": "s.png", "mimeType": "image/png", "buffer": content}
    )


def cell(page, column, row):
    return page.get_by_label(f"Column {column}, row {row} from the bottom")


@pytest.mark.parametrize("kind", ["paste", "drop"])
def test_a_picture_pasted_or_dropped_is_played(page, kind):
    page.evaluate(
        """([kind, content]) => {
            const data = new DataTransfer();
            const bytes = Uint8Array.from(atob(content), (c) => c.charCodeAt(0));
            data.items.add(new File([bytes], "s.png", { type: "image/png" }));
            dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, { clipboardData: data })
                                           : new DragEvent(kind, { dataTransfer: data }));
        }""",
        [kind, base64.b64encode(SHOT).decode()],
    )
    says(page, "4 × 5, 4 colors", "#new-status")  # noqa: RUF001
    start(page)
    shows(page, ROWS)


def test_moving_an_edge_changing_a_count_and_correcting_a_cell(page):
    new_game(page, "picture")
    choose(page)
    expect(cell(page, 4, 5)).to_be_visible(timeout=COMPILING)
    edge, pitch = (
        page.locator(".edge.right").bounding_box(),
        cell(page, 1, 1).bounding_box()["width"],
    )
    x, y = edge["x"] + edge["width"] / 2, edge["y"] + edge["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - pitch, y, steps=3)
    page.mouse.up()
    page.fill("[name=columns]", "3")
    says(page, "3 × 5, 4 colors", "#new-status")  # noqa: RUF001
    cell(page, 3, 1).click()  # yellow is the last color, so this empties it
    page.click("#start")
    says(page, "floats in column 3", "#new-status")
    cell(page, 3, 1).click()
    start(page)
    shows(page, "rgy\ngrt\nyyg\ntrg\nrrg")


def test_doubtful_cells_are_marked(page):
    def doubting(route):
        route.fulfill(json=route.fetch().json() | {"doubtful": [[1, 2]]})

    page.route("**/api/picture", doubting)
    new_game(page, "picture")
    choose(page)
    says(page, "Unsure of 1 marked cell", "#new-status")
    expect(page.locator("#shot .doubtful")).to_have_accessible_name(
        "Column 2, row 3 from the bottom: yellow, unsure"
    )


def test_what_cannot_be_read_is_said(page):
    new_game(page, "picture")
    page.click("#start")
    says(page, "Choose a picture first", "#new-status")
    choose(page, b"no picture")
    says(page, "no picture, or it is damaged", "#new-status")
    choose(page, png(Image.new("RGB", (200, 200))))
    says(page, "move the grid's edges onto it", "#new-status")
    expect(page.locator(".edge.left")).to_be_visible()


def test_solve_gives_the_moves_one_a_screen_also_behind_a_token(page):
    with serving("--host", "127.0.0.1") as link:
        page.goto(link)
        new_game(page, "picture")
        page.select_option("[name=pictureRules]", "tatham")
        choose(page)
        page.click("#start-solving")
        steps = page.frame_locator("#steps-dialog iframe")
        expect(steps.locator("section:visible")).to_contain_text("Move 1 of", timeout=COMPILING)
        steps.locator("section:visible").get_by_text("Next").click()
        expect(steps.locator("section:visible")).to_contain_text("Move 2 of")
        steps.locator("section:visible").get_by_text("All moves").click()
        expect(steps.locator("li").first).to_be_visible()
        with page.expect_download() as download:
            page.click("#steps-dialog a")
        assert "Tap: " in download.value.path().read_text()
        press(page, "Close")
        shows(page, ROWS)
        page.evaluate("localStorage.clear()")
