"""PopStar, Jawbreaker, Former and changed rules: the plain rules, and proofs for any scoring."""

from random import Random

import gymnasium
import pytest

import tilefall
import tilefall.env
from tests.helpers.brute import best_score
from tilefall import Board, IllegalMoveError, InputError, legal_moves, parse, play, replay, solve
from tilefall.core.registry import rule_set


@pytest.mark.parametrize(
    ("rules", "moves", "rows", "score"),
    [
        ("popstar", [(0, 0)], "b...\ncd..", 5 * 16 + 2000 - 20 * 9),
        ("jawbreaker", [(0, 0)], "..b.\n..cd", 4 * 3),
        ("former", [(0, 0), (2, 0)], "....\n..bd", None),
        ("samegame(points=n*(n-1), smallest=3)", [(0, 0)], "b...\ncd..", 12),
        ("samegame(ending=-r^2, closes=none)", [(0, 0)], "..b.\n..cd", 4 - 9),
        ("clickomania(points=7 if 2 < n <= 4 else -1)", [(0, 0)], "b...\ncd..", 7),
        ("former(ending=max(3, r, 1) // 2)", [(0, 0), (2, 0), (2, 0), (3, 0)], "....\n....", 1),
    ],
)
def test_games_worked_by_hand(rules, moves, rows, score):
    line = replay(parse("aab.\naacd", rules=rules), moves)
    assert (line.board, line.score) == (parse(rows, rules=rules), score)
    assert parse(str(line.board)) == line.board


def test_popstar_explains_its_ending():
    words = rule_set("popstar").instructions
    assert "2,000 with no tile left, 1,980 with 1 and 1,500 with 5" in words


def test_a_group_that_is_too_small_says_so():
    with pytest.raises(IllegalMoveError, match="in a group of 2, and a move needs 3"):
        play(parse("aab", rules="samegame(smallest=3)"), (0, 0))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ("points=5n^2", "cannot read the formula"),
        ("points=n/2", "cannot read the formula"),
        ("points=1.5*n", "cannot read the formula"),
        ("points=r", "cannot read the formula"),
        ("points=n # more", "cannot read the formula"),
        ("points=__import__('os').getpid()", "cannot read the formula"),
        ("points=n.real", "cannot read the formula"),
        ("points=", "cannot read the formula"),
        ("points=" + "-" * 199 + "(", "cannot read the formula"),
        ("points=" + "n+" * 120 + "n", "too long"),
        ("points=" + "n+" * 9999 + "n", "too long"),
        ("points=9^9^9^9", "too large"),
        ("points=2^n", "too large .* when n is 42"),
        ("points=n^-1", "negative exponent"),
        ("points=100//(n-7)", "divides by zero when n is 7"),
        ("ending=100//r", "divides by zero when r is 0"),
        ("smallest=0", "smallest is from 1"),
        ("smallest=two", "smallest is from 1"),
        ("closes=up", "left, right or none"),
        ("bonus=5", "points, ending, smallest or closes"),
        ("smallest=2, smallest=3", "twice"),
        ("3", "key=value"),
        ("points=n\n", "one line"),
    ],
    ids=lambda text: text[:25],
)
def test_bad_changes_are_refused_at_once(changes, cause):
    with pytest.raises(InputError, match=cause):
        Board([["a"]], 1, f"samegame({changes})")


@pytest.mark.parametrize("rules", ["mayan(match=4)", "move-the-box(walls=1)"])
def test_mayan_variants_are_refused_by_name(rules):
    with pytest.raises(InputError, match="walls, fixed blocks and runs of other lengths"):
        parse("aa.a", rules=rules)


POINTS = {
    "min(n, {k})^2": lambda n, k: min(n, k) ** 2,
    "n*(n-1)": lambda n, k: n * (n - 1),
    "{k} - n": lambda n, k: k - n,
    "-{k}": lambda n, k: -k,
    "100 if n == {k} else 1": lambda n, k: 100 if n == k else 1,
    "(n - n//2*2) * 30 - {k}": lambda n, k: n % 2 * 30 - k,
    "3000*n^3 + {k}": lambda n, k: 3000 * n**3 + k,
    "10^12 // n": lambda n, k: 10**12 // n,
    "0": lambda n, k: 0,
}
ENDINGS = {
    "0": lambda r, k: 0,
    "50*r": lambda r, k: 50 * r,
    "-{k}*r^2": lambda r, k: -k * r**2,
    "500 if r == {k} else 0": lambda r, k: 500 * (r == k),
    "10^12 * (r == 0)": lambda r, k: 10**12 * (r == 0),
    "-1000 * (r == 0)": lambda r, k: -1000 * (r == 0),
    "max(0, 2000 - 20*r^2)": lambda r, k: max(0, 2000 - 20 * r**2),
}


def test_proofs_hold_under_random_formulas_smallest_groups_and_closings():
    rng = Random(0)
    for _ in range(600):
        points, ending, k = rng.choice([*POINTS]), rng.choice([*ENDINGS]), rng.randint(1, 5)
        smallest, closes = rng.choice([1, 2, 2, 3, 4]), rng.choice(["left", "right", "none"])
        penalty, colors = (
            rng.choice(["none", "none", "colors", "total"]),
            "abc"[: rng.randint(2, 3)],
        )
        heights = [0, 2, 3, 3] if smallest == 1 else [0, 3, 5, 5, 5]
        columns = [
            "".join(rng.choices(colors, k=rng.choice(heights))) for _ in range(4 + (smallest > 1))
        ]
        rules = f"tatham(points={points}, ending={ending}, smallest={smallest}, closes={closes})"
        answer = solve(Board(columns, 5, rules.format(k=k)), penalty=penalty)
        scoring = (lambda count, f=f, k=k: f(count, k) for f in (POINTS[points], ENDINGS[ending]))
        expected = best_score(columns, *scoring, smallest, closes, penalty)
        assert (answer.score, answer.proven) == (expected, True), (rules, k, columns, penalty)


def test_large_points_do_not_spoil_a_beam():
    """The same scoring times a million is searched about as well."""
    boards = [p.board for p in tilefall.generate("tatham", colors=4, random=True, count=4, seed=0)]
    usual, large = (
        sum(solve(Board(b.columns, b.height, rules), effort=1).score for b in boards)
        for rules in ("tatham", "tatham(points=10^6 * (n-2)^2)")
    )
    assert large / 10**6 > 0.97 * usual


RULES = ["popstar", "jawbreaker", "former", "samegame(points=n*(n-1), ending=-r, smallest=3)"]


@pytest.mark.parametrize("rules", RULES)
def test_generate_solve_verify_and_show(cli, tmp_path, rules):
    def run(*words, **options):
        done = cli(*words, cwd=tmp_path, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    (tmp_path / "b").write_text(run("generate", "--rules", rules, "--seed", 1, "--solutions", "s"))
    assert "cleared" in run("verify", "b", "s")
    answer = run("solve", "b", "--effort", 1, "--json")
    assert "ok" in run("verify", "b", "-", stdin=answer)
    assert run("show", "b", "-", stdin=answer).startswith(f"seed1-1: {rules}, ")


@pytest.mark.parametrize("rules", [*RULES, "tatham(smallest=9, closes=right)"])
def test_gymnasium_follows_the_plain_rules(rules):
    env, rng = gymnasium.make("tilefall/SameGame-v0", rules=rules, size=(6, 5)).unwrapped, Random(0)
    for seed in range(8):
        mask, over = env.reset(seed=seed)[1]["action_mask"], False
        start, moves, total = env.board, [], 0
        while not over:
            board, allowed = env.board, [divmod(action, 5) for action in mask.nonzero()[0].tolist()]
            assert {play(board, move) for move in allowed} == {
                play(board, m) for m in legal_moves(board)
            }
            moves.append(rng.choice(allowed))
            _, reward, over, _, info = env.step(moves[-1][0] * 5 + moves[-1][1])
            mask, total = info["action_mask"], total + reward
            assert env.board == play(board, moves[-1]) and over == (not legal_moves(env.board))
        assert total == (-len(moves) if rules == "former" else replay(start, moves).score)


def test_where_moves_cost_an_illegal_action_does_not_pay():
    env = gymnasium.make("tilefall/SameGame-v0", rules="former", size=(2, 2))
    env.reset(options={"board": "a.\nbc"})
    assert env.step(3)[1:3] == (-3, True)
