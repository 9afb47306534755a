"""The package as a wheel, outside the checkout, and its compile cache."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests.helpers.paths import ROOT

PUZZLE, ANSWER = "1\n1 0\n1 0\n0\n1 0\n0\n", "3 0 -1\n"


@pytest.fixture
def site(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        wheel.extractall(tmp_path / "site")
    return tmp_path / "site"


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in found if path.suffix != ".pyc"}


def test_the_wheel_holds_the_page_and_the_weights(site):
    assert files(site / "tilefall") == files(ROOT / "src/tilefall")
    assert {".npz", ".html", ".js"} <= {path.suffix for path in files(site)}


def test_first_runs_at_once_then_a_warm_run_then_an_upgrade(site, tmp_path):
    def judge():
        env = os.environ | {"PYTHONPATH": str(site), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [sys.executable, "-m", "tilefall", "judge", "mayan", "puzzle.in"]
        return subprocess.Popen(command, env=env, cwd=tmp_path, **pipes)

    (tmp_path / "puzzle.in").write_text(PUZZLE)
    installed = files(site)
    first = [process.communicate() for process in [judge(), judge()]]
    assert [out for out, _ in first] == [ANSWER] * 2 and any("compiling" in err for _, err in first)
    assert judge().communicate() == (ANSWER, "")
    with (site / "tilefall/native/simd/vector.py").open(
        "a"
    ) as source:  # which Numba would not notice
        source.write("# a new release\n")
    out, err = judge().communicate()
    assert out == ANSWER and "compiling" in err
    assert files(site) == installed


def test_a_generic_cpu_gives_the_same_answers(cli):
    boards = [ROOT / "examples" / name for name in ("codingame.in", "mayan.txt")]
    here, generic = (
        cli("solve", *boards, "--effort", 1, "--json", env=os.environ | cpu).stdout.splitlines()
        for cpu in ({}, {"NUMBA_CPU_NAME": "generic"})
    )
    assert len(here) == 2
    assert [json.loads(x)["moves"] for x in here] == [json.loads(x)["moves"] for x in generic]


@pytest.mark.parametrize(
    ("module", "command", "extra"),
    [("distributed", "solve - --scheduler 127.0.0.1:1", "cluster"), ("uvicorn", "play", "web")],
)
def test_a_missing_extra_names_its_install_command(module, command, extra):
    code = f"import sys; sys.modules[{module!r}] = None; import tilefall.__main__"
    run = [sys.executable, "-c", code, *command.split()]
    done = subprocess.run(run, input="aa", capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and f'pip install ".[{extra}]"' in done.stderr


@pytest.mark.parametrize("command", ["solve - --json", "show -"])
def test_a_closed_pipe_ends_quietly(command):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    process = subprocess.Popen([sys.executable, "-m", "tilefall", *command.split()], **pipes)
    process.stdout.close()
    process.stdin.write(b"ab\nba\n\n" * 500)
    process.stdin.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_a_failed_write_leaves_the_old_file(cli, tmp_path):
    import resource

    cli("show", ROOT / "examples/mayan.txt", "--output", tmp_path / "old.svg")
    old = (tmp_path / "old.svg").read_text()
    done = cli(
        *("show", ROOT / "examples/samegame.txt", "--output", tmp_path / "old.svg"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.returncode == 2 and "cannot write" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [old]


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 2)])
def test_on_windows_an_invalid_argument_is_a_closed_pipe(platform, status):
    code = f"""
import errno, sys, tilefall.cli.app
def run():
    sys.platform = {platform!r}
    raise OSError(errno.EINVAL, "Invalid argument")
tilefall.cli.app.run = run
tilefall.cli.main()
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == status


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
@pytest.mark.parametrize("megabytes", [90, 200, 330])
def test_running_out_of_address_space_is_said_plainly(cli, megabytes):
    import resource

    done = cli(
        *("solve", ROOT / "examples/codingame.in", "--time", 0.2, "--threads", 200),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2),
    )
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert "out of memory" in done.stderr.splitlines()[-1]
