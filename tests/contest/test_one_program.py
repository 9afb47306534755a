"""`stress` refuses a command that names programs which it would not run, and no other."""

import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.helpers.contests import PYTHON, contestant
from tilefall import InputError
from tilefall.contest.running import STDIN_STDOUT, IOFiles
from tilefall.contest.stress.tester import StressTester

RIGHT = shlex.join(contestant("uva339"))
WRONG = shlex.join(contestant("uva339", "upside-down"))
FILES = {
    "a": f"#!/bin/sh\n{RIGHT}",
    "b": f"#!/bin/sh\n{WRONG}",
    "a.sh": f"#!/bin/sh\n{RIGHT}",
    "chatty": f"#!/bin/sh\necho process $$ >&2; {RIGHT}",
    "crashes": "#!/bin/sh\nexit 3",
    "with_files": f"#!/bin/sh\n{RIGHT} < uva339.in > uva339.out",
    "a.py": f"import os; os.system({RIGHT!r})",
    "b.py": f"import os; os.system({WRONG!r})",
    "run.sh": '#!/bin/sh\nexec "$@"',
    "runner": '#!/bin/sh\n"$1" || true',
    "runner.py": "import subprocess, sys; subprocess.run(sys.argv[1:])",
    "data.txt": "1 2 3",
    **{f"bin/{name}": f"#!/bin/sh\n{RIGHT}" for name in ("ann", "bob.py", "test")},
    **{f"class/{name}/uva339": f"#!/bin/sh\n{RIGHT}" for name in ("ann", "bob")},
    **dict.fromkeys(["sols/a.cpp", "sols/b.cpp", "a.exe", "b.exe", "A.java", "B.java"], "code"),
    **dict.fromkeys(["a.js", "b.js"], "code"),
    # Stand-ins for tools that may not be installed. Each needs its first argument, and no other.
    **{f"jdk/{name}": f'#!/bin/sh\ntest -f "$1" && {RIGHT}' for name in ("java", "node", "wine")},
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text + "\n")
        Path(name).chmod(0o755)  # even data, as on a Windows disk
    Path("python").symlink_to(sys.executable)
    shutil.copy(shutil.which("cat"), "binary")
    Path("case").write_text("2 1 5 6 0 0 0 0")


def as_a_shell_gives_it(command):
    words = []
    for word in shlex.split(command.replace("python3", shlex.join(PYTHON))):
        words += sorted(map(str, Path().glob(word))) if "*" in word else [word]
    return words


def stress(command, files=STDIN_STDOUT):
    tester = StressTester("uva339", as_a_shell_gives_it(command), timeout=60, files=files)
    tester.run_cases_in_file("case")
    return tester


@pytest.mark.parametrize(
    ("command", "unused"),
    [
        ("bin/*", "bin/bob.py"),
        ("class/*/uva339", "class/bob/uva339"),
        ("./a ./b", "./b"),
        ("./b ./a", "./a"),
        ("./a b", "b"),
        ("./a binary", "binary"),
        ("./a.sh ./b", "./b"),
        ("./a --fast ./b data.txt", "./b"),
        ("./chatty ./b", "./b"),
        ("./crashes ./a", "./a"),
        ("python3 a.py b.py", "b.py"),
        ("python3 *.py", "b.py"),
        ("./python a.py ./b", "./b"),
        ("jdk/java A.java B.java", "B.java"),
        ("jdk/node *.js", "b.js"),
        ("jdk/wine *.exe", "b.exe"),
        ("sols/*.cpp", "sols/b.cpp"),
        ("*.exe", "b.exe"),
        ("env X=1 bin/*", "bin/bob.py"),
        ("./run.sh ./a ./b", "./b"),
    ],
)
def test_several_programs_are_refused(command, unused):
    with pytest.raises(InputError, match="one program at a time") as refusal:
        stress(command)
    assert refusal.value.source == unused


@pytest.mark.parametrize(
    "command",
    [
        "./{} --flag data.txt",
        "env X=1 ./{}",
        "/usr/bin/env ./{}",
        "python3 {}.py",
        "./python {}.py",
        "/usr/bin/env ./python {}.py",
        "./run.sh ./{}",
        "./runner ./{}",
        "python3 runner.py ./{}",
        "/bin/sh {}",
        "sh -c './{} ./b'",
    ],
)
def test_a_command_that_runs_its_program_is_tested(command):
    assert stress(command.format("a")).passed == 1
    assert stress(command.format("b")).failure.run.output == "Grid 1.\n    5\n    6\n"


def test_the_rule_holds_in_a_scratch_folder():
    files = IOFiles("uva339.in", "uva339.out")
    assert stress("./run.sh ./with_files", files).passed == 1
    with pytest.raises(InputError, match="one program at a time"):
        stress("./with_files ./b", files)


def test_a_launcher_that_cannot_start_gets_its_own_cure():
    with pytest.raises(InputError, match=r"write \./ before"):
        stress("run.sh ./a")


def test_the_refusal_is_bad_usage(cli, tmp_path):
    result = cli("stress", "uva339", "--", *as_a_shell_gives_it("bin/*"), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert "run stress once for each program" in result.stderr
