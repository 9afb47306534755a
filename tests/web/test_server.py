"""The play server, in this process and on a loopback port of its own."""

import socket
import threading
from dataclasses import asdict
from types import SimpleNamespace

import httpx
import pytest
import uvicorn

from tests.helpers.page_steps import serving
from tilefall import Board, analyze, generate, parse, solve
from tilefall.web import access, boards, server

PIXELS = {"pixels": "AAAA", "width": 1, "area": [0, 0, 1, 1]}
MAYAN = "rules: mayan\nmoves: 1\naa.a.\n"


@pytest.fixture(scope="module")
def client():
    listener = server.listen(0)
    host, port = listener.getsockname()
    running = uvicorn.Server(uvicorn.Config(server.create_app([]), lifespan="off", log_config=None))
    thread = threading.Thread(target=running.run, args=[[listener]])
    thread.start()
    with httpx.Client(base_url=f"http://{host}:{port}", trust_env=False, timeout=200) as client:
        yield client
    running.should_exit = True
    thread.join()


def game(text, *moves):
    return {"board": asdict(parse(text)), "moves": list(moves)}


def test_it_listens_on_loopback_and_loads_nothing_from_elsewhere(client):
    assert client.base_url.host == "127.0.0.1"
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:9", "origin": "http://localhost:9"}, 200),
        ({"host": "other.example"}, 403),
        ({"host": "localhost.other.example", "origin": "http://localhost.other.example"}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://127.0.0.1:9"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_foreign_host_and_origin_headers_are_refused(client, headers, status):
    assert client.get("/", headers=headers).status_code == status
    assert client.post("/api/opening", json={}, headers=headers).status_code == status


def test_requests_are_capped_with_or_without_a_length(client):
    body = b" " * server.MAX_REQUEST_BYTES + b"{}"
    assert client.post("/api/opening", content=body[2:]).status_code == 200
    assert client.post("/api/opening", content=body).status_code == 413
    assert client.post("/api/opening", content=iter([body])).status_code == 413


@pytest.mark.parametrize(
    ("action", "data", "cause"),
    [
        ("position", [], "the JSON: input should be a valid dictionary"),
        ("position", {}, "needs 'board'"),
        ("position", game("aab") | {"mvoes": []}, "mvoes: unexpected keyword"),
        ("position", game("aab", [2, 0]), "lone tile"),
        ("position", game("aab", [1]), "a move under samegame rules"),
        ("position", game("aab", *[[0, 0]] * 1001), "at most 1000 moves"),
        ("position", {"board": {"columns": [[1]]}, "moves": []}, "columns.0.0"),
        ("parse", {"text": "aabb" * 11, "rules": ""}, "up to 40x40"),
        ("parse", {"text": "a.\n.a", "rules": ""}, "upside down"),
        ("generate", {"rules": "mayan", "size": [99, 99], "level": "easy"}, "from the menu"),
        ("advice", game("aab") | {"seconds": 1000}, "up to 96 seconds"),
        ("review", game("aab"), "not over"),
        ("advice", game("aab") | {"record": [{"played": [], "rest": [[2, 0]]}]}, "lone tile"),
        ("daily", {"rules": "mayan", "date": "2026-02-30"}, "valid date"),
        ("daily", {"rules": "tatham", "date": "2026-02-03"}, "no puzzle of the day"),
        ("text", {"content": "A"}, "base64"),
        ("picture", PIXELS | {"rules": "former"}, "not the pixels"),
        ("refusal", game("aab") | {"move": ["x"]}, "a move under samegame rules"),
    ],
)
def test_bad_requests_get_a_sentence(client, action, data, cause):
    answer = client.post(f"/api/{action}", json=data)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]


@pytest.mark.parametrize(
    "word", ["hello", "banana", "mississippi", "haha", "coffee", "papaya", "1212", "tomtom"]
)
def test_a_word_is_no_board_unless_its_game_is_chosen(client, word):
    assert "looks like words" in client.post("/api/parse", json={"text": word}).json()["error"]
    assert client.post("/api/parse", json={"text": word, "rules": "former"}).json()["boards"]


def test_a_notice_about_pasted_text_is_passed_on(client):
    answer = client.post("/api/parse", json={"text": "My board\naab\nabb\n", "rules": ""}).json()
    assert [board["height"] for board in answer["boards"]] == [2]
    assert len(answer["notices"]) == 1


@pytest.mark.parametrize(
    ("data", "won", "words"),
    [
        (game("aab", [0, 0]), False, "No moves left"),
        (game(MAYAN, [3, 0, "left"]), True, "Cleared in 1 move"),
        (game(MAYAN, [0, 0, "right"], [3, 0, "left"]), False, "The target is 1"),
        (game("2\n1 0\n1 0\n0\n1 0\n0", [3, 0, "left"]), False, "exactly 2 moves"),
    ],
)
def test_endings(client, data, won, words):
    answer = client.post("/api/position", json=data).json()
    assert answer["won"] is won
    assert words in answer["ending"]


@pytest.mark.parametrize("rules", ["former", "mayan", "samegame"])
def test_todays_puzzle_depends_on_the_date_alone(client, rules):
    first, again, other = (
        client.post("/api/daily", json={"rules": rules, "date": f"2027-01-0{day}"}).json()["boards"]
        for day in "112"
    )
    assert first == again
    assert (first[0]["rules"], first[0]["name"]) == (rules, "Puzzle of 2027-01-01")
    assert first[0]["columns"] != other[0]["columns"]


@pytest.mark.parametrize("rules", ["samegame", "mayan", "move-the-box"])
def test_generated_puzzles_match_the_menu(client, rules):
    menu = client.post("/api/opening", json={}).json()["rules"][rules]
    wish = {"rules": rules, "size": menu["sizes"][0], "level": "easy"}
    (board,) = (Board(**each) for each in client.post("/api/generate", json=wish).json()["boards"])
    assert [board.width, board.height] == wish["size"]
    assert [len(board.colors), board.moves] == menu["levels"]["easy"]
    assert solve(board, threads=1, goal=None if board.moves else "clear").cleared


def test_easy_to_hard_take_the_easiest_to_the_hardest_of_the_boards_made(client, monkeypatch):
    made = list(generate("clickomania", size=(6, 6), colors=4, count=3, seed=5))
    monkeypatch.setattr(boards, "generate_puzzles", lambda *rules, **options: made)
    size = client.post("/api/opening", json={}).json()["rules"]["clickomania"]["sizes"][0]
    names = []
    for level in "easy", "medium", "hard":
        wish = {"rules": "clickomania", "size": size, "level": level}
        names += [each["name"] for each in client.post("/api/generate", json=wish).json()["boards"]]
    difficulties = sorted({analyze(each.board).difficulty for each in made})
    assert names == [f"Difficulty {difficulty}" for difficulty in difficulties]


def test_it_answers_during_a_search_and_stops_one_that_is_abandoned(client, monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    def search(data, stop):
        started.set()
        if stop.wait(60):
            stopped.set()

    monkeypatch.setitem(server.SLOW, "advice", search)
    with socket.create_connection((client.base_url.host, client.base_url.port)) as asker:
        asker.sendall(
            b"POST /api/advice HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{}"
        )
        assert started.wait(30)
        assert client.post("/api/position", json=game("aaa", [0, 0])).json()["score"] == 1001
        assert not stopped.is_set()
    assert stopped.wait(30)


def test_a_port_in_use_is_an_error(client, cli):
    done = cli("play", "--no-browser", "--port", client.base_url.port)
    assert done.returncode == 2
    assert "it is in use" in done.stderr


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_with_a_host_every_request_needs_the_token(host):
    with serving("--host", host) as link, httpx.Client(trust_env=False) as phone:
        root, token, _ = link.rsplit("/", 2)
        assert len(token) >= 20 and "<title>" in phone.get(link).text
        assert phone.get(f"{link}start.js", headers={"host": "desk.example"}).status_code == 200
        assert phone.post(f"{link}api/opening", json={}).status_code == 200
        assert "<title>" in phone.get(link.rstrip("/"), follow_redirects=True).text
        assert phone.get(root).text.startswith("This needs the link")
        foreign = {"origin": "http://other.example"}
        assert phone.post(f"{link}api/opening", json={}, headers=foreign).status_code == 403
        for start in "", f"/{token[:-1]}", f"/{token}x", "/" + "é" * len(token):
            assert phone.get(f"{root}{start}/").status_code == 403
            assert phone.get(f"{root}{start}/start.js").status_code == 403
            assert phone.post(f"{root}{start}/api/opening", json={}).status_code == 403


def test_a_link_names_an_address_that_a_phone_can_reach(monkeypatch):
    ips = ["127.0.0.1", "172.17.0.1", "192.168.1.7", ("fe80::1", 0, 2)]
    card = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [card])
    assert access.reachable("0.0.0.0") == ["192.168.1.7", "172.17.0.1"]
    assert access.reachable("::1") == ["[::1]"]
