"""The solver on the page: hints, Solve, and the comparison at the end of a game."""

from playwright.sync_api import expect

from tests.helpers.page_steps import (
    COMPILING,
    FIRST,
    OFFLINE,
    ONE_MOVE,
    TWO_RUNS,
    click,
    cut_off,
    drag,
    finish_animations,
    first_of,
    freeze_animations,
    hint,
    hold,
    keys,
    new_game,
    paste,
    press,
    says,
    shows,
    spot,
)

pytest_plugins = ["tests.helpers.page_fixtures"]


def test_solve_pauses_for_a_button_or_a_dialog_and_steps(page):
    paste(page, "aabbccddee" * 3)
    page.emulate_media(reduced_motion="no-preference")
    freeze_animations(page)  # so the solver gets no further than one move by itself

    def rests_after(played):
        finish_animations(page)
        expect(page.locator("#solve")).to_have_text("Solve")
        expect(page.locator(".hinted")).to_have_count(0)
        expect(page.locator("#moves")).to_have_text(str(played))

    for played, stop in enumerate(["#solve", "#more", "#new"], 1):
        page.click("#solve")
        expect(page.locator("#moves")).to_have_text(str(played), timeout=COMPILING)
        expect(page.locator("#solve")).to_have_text("Pause")
        page.click(stop)
        rests_after(played)
        keys(page, "Escape")
    page.click("#step")
    expect(page.locator("#moves")).to_have_text("4")
    rests_after(4)


def test_a_move_during_a_hint_is_played_and_the_hint_given_up(page):
    held = hold(page, "advice")
    page.click("#hint")
    first_of(page, held)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/advice")):
        click(page, 1, 0)
    shows(page, FIRST, (1, 0))
    expect(page.locator("#status")).to_be_empty()


def test_step_joins_the_search_that_is_under_way(page):
    held = hold(page, "advice")
    page.click("#hint")
    search = first_of(page, held)
    page.click("#step")
    search.continue_()
    expect(page.locator("#moves")).to_have_text("1", timeout=COMPILING)
    assert len(held) == 1


def test_the_best_line_comes_first_and_the_best_clearing_line_beside_it(page):
    paste(page, "rules: tatham\nabaa\nabaa\nbbab")
    page.click("#hint")
    says(page, "The best line ends with 29 points. It leaves")
    press(page, "Clearing line: 18 points")
    expect(page.locator("#offers button")).to_have_text(["Best line: 29 points"])
    page.click("#solve")
    says(page, "Cleared in")
    expect(page.locator("#score")).to_have_text("18")


def test_off_target_a_hint_leads_back_to_the_win(page):
    paste(page, TWO_RUNS)
    for played, (here, there) in enumerate([(3, 4), (4, 3)], 1):
        drag(page, (here, 0), (there, 0))
        expect(page.locator("#moves")).to_have_text(f"{played} / 2")
    hint(page, "no")
    says(page, "2 Undos bring the win back.")
    expect(page.locator(".hinted")).to_have_count(0)
    press(page, "Undo 2 moves")
    shows(page, TWO_RUNS)


def test_a_miss_is_explained_and_can_be_tried_again(page):
    paste(page, ONE_MOVE)
    drag(page, (3, 0), (4, 0))
    hint(page, "no")
    press(page, "Clear it anyway")
    page.click("#solve")
    says(page, "The target is 1.")
    says(page, "Solver: 1 move, the fewest possible. The win slipped away at move 1.", "#review")
    press(page, "Try again")
    shows(page, ONE_MOVE)


def test_a_board_that_was_never_solvable_asks_for_no_undo(page):
    paste(page, "rules: mayan\naa.b.")
    hint(page, "no")
    expect(page.locator("#status")).to_have_text("No, the board cannot be cleared from here.")


def test_when_time_runs_out_the_player_can_search_longer(page):
    nothing = {"played": [], "rest": None, "aim": "best", "seconds": 15}
    paste(page, "rules: mayan\nabcab\nbcabc\ncabca")
    page.route("**/api/advice", lambda route: route.fulfill(json={"record": [nothing]}), times=1)
    hint(page, "unknown")
    says(page, "Time ran out")
    with page.expect_request("**/api/advice") as asked:
        press(page, "Search longer")
    assert asked.value.post_data_json["seconds"] == 60
    says(page, "No, the board cannot be cleared")


def test_a_finished_game_is_set_beside_the_solver(page):
    text = "ddbbaaab"
    paste(page, text)
    for played in 1, 2, 3:
        click(page, 0, 0)
        shows(page, text, *[(0, 0)] * played)
    says(page, "You: 1 point. Solver: 1002 points, the best possible.", "#review")
    says(page, "Move 2 cost the most: 1001 points.", "#review")
    press(page, "Back to move 2")
    shows(page, text, (0, 0))
    expect(page.locator("#review")).to_be_empty()


def test_a_game_of_fewest_moves_is_told_in_moves(page):
    text = "rules: former\na\nb\na"
    paste(page, text)
    page.click("#hint")
    says(page, "the game takes 2 moves, the fewest possible")
    for played in 1, 2, 3:
        click(page, 0, 0)
        shows(page, text, *[(0, 0)] * played)
    says(page, "You: 3 moves. Solver: 2 moves, the fewest possible. Move 1 cost", "#review")


def test_a_level_that_solve_cleared_is_no_win_but_one_played_by_hints_is(page):
    paste(page, "name: one\nbbaab\n\nname: two\ncc\n", "bbaab")
    page.click("#solve")
    says(page, "You followed the solver: 1001 points.", "#review")
    expect(page.locator("#levels option").first).to_have_text("1 of 2: one")
    page.click("#restart")
    shows(page, "bbaab")
    for move, played in ((2, 0), [(2, 0)]), ((0, 0), [(2, 0), (0, 0)]):
        click(page, *move)
        shows(page, "bbaab", *played)
    expect(page.locator("#levels option").first).to_have_text("1 of 2: one ✓ won")


def test_a_reload_changes_neither_the_line_nor_the_review(page):
    paste(page, "ddbbaaab")
    hint(page, "yes")
    cut_off(page, "advice")
    page.reload()
    hint(page, "yes")
    for played in 1, 2, 3:
        click(page, 0, 0)
        shows(page, "ddbbaaab", *[(0, 0)] * played)
    says(page, "Move 2 cost the most", "#review")
    cut_off(page, "review")
    page.reload()
    says(page, "Move 2 cost the most", "#review")


def test_search_longer_starts_from_the_known_lines_and_keeps_the_clearing_one(page):
    def unproven(route):
        record = route.fetch(timeout=0).json()["record"]
        route.fulfill(json={"record": [each | {"proven": False} for each in record]})

    paste(page, "rules: tatham\nabaa\nabaa\nbbab")
    page.route("**/api/advice", unproven, times=1)
    page.click("#hint")
    press(page, "Clearing line: 18 points")
    says(page, "This line clears it")
    with page.expect_request("**/api/advice") as asked:
        press(page, "Search longer")
    assert len(asked.value.post_data_json["record"]) == 2
    expect(page.locator("#offers button")).to_have_text(["Best line: 29 points"])


def test_what_a_longer_search_finds_is_in_the_review_too(page):
    text, own = "ddbbaaab", [[0, 0]] * 3
    poor = {"played": [], "rest": own, "aim": "best", "seconds": 1.5}
    paste(page, text)
    page.route("**/api/review", lambda route: route.fulfill(json={"record": [poor]}), times=1)
    for played in 1, 2, 3:
        click(page, 0, 0)
        shows(page, text, *own[:played])
    says(page, "Solver: 1 point.", "#review")
    page.click("#restart")
    page.click("#hint")
    press(page, "Search longer")
    says(page, "The best line ends with 1002 points")
    for _ in own:
        page.click("#redo")
    says(page, "Solver: 1002 points", "#review")


def test_back_never_exchanges_a_clearing_line_for_one_that_leaves_a_tile(page):
    text = "rules: tatham\nabaa\nabaa\nbbab"
    paste(page, text)
    click(page, 0, 1)  # from here the best line clears, but from the start it does not
    shows(page, text, (0, 1))
    press(page, "Move by move")
    says(page, "The best line ends with 18 points")
    press(page, "Back")
    says(page, "This line clears it, and ends with 18 points")


def test_watching_the_solver_leaves_the_players_game_and_result_alone(page):
    text = "ddbbaaab"
    paste(page, text)
    for played in 1, 2, 3:
        click(page, 0, 0)
        shows(page, text, *[(0, 0)] * played)
    press(page, "Back to move 2")
    page.click("#solve")
    says(page, "Score 1002")
    page.reload()
    new_game(page, "recent")
    expect(page.locator("#recent .result").first).to_contain_text("1 tile left after 3 moves")
    press(page, "Cancel")
    press(page, "Back to your game")
    page.click("#redo")
    shows(page, text, (0, 0), (0, 0))


def test_without_a_limit_a_hint_leads_back_to_the_shortest_line_and_takes_one(page):
    paste(page, text := "rules: move-the-box\naa.a...")
    drag(page, (3, 0), (4, 0))
    shows(page, text, (3, 0, "right"))
    hint(page, "no")
    says(page, "won in 1 move, but this way takes 3 moves. 1 Undo brings the shortest line back")
    press(page, "Enter the move limit")
    page.fill("[name=moveLimit]", "3")
    press(page, "Close")
    expect(page.locator("#moves")).to_have_text("1 / 3")
    says(page, "Yes, the board can still be cleared on target.")


def test_a_search_that_fails_can_be_tried_again(page):
    cut_off(page, "advice")
    press(page, "Move by move")
    says(page, OFFLINE)
    page.unroute_all()
    press(page, "Try again")
    expect(page.locator(".ring")).to_be_visible(timeout=COMPILING)


def test_a_hint_does_not_look_like_the_group_under_the_pointer(page):
    hint(page, "yes")
    page.mouse.move(*spot(page, 3, 1))
    expect(page.locator(".lit").first).to_be_visible()
    expect(page.locator(".mark.ring")).to_have_count(1)
