"""Test sets laid out for Hydro, Luogu and Kattis."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml

PAIRS = {f"0{n}.{end}" for n in "123" for end in ("in", "out")}


def package(cli, folder, problem, judge, *options):
    path = folder / f"{judge}.zip"
    assert cli("testset", problem, "--output", path, "--for", judge, *options).returncode == 0
    return ZipFile(path)


def test_hydro_gets_the_tests_and_the_limits(cli, tmp_path):
    archive = package(cli, tmp_path, "339", "Hydro", "--count", 3)
    assert set(archive.namelist()) == {*PAIRS, "config.yaml"}
    config = yaml.safe_load(archive.read("config.yaml"))
    assert (config["time"], config["memory"]) == ("3s", "128m")
    plain = cli("testset", "339", "--output", tmp_path / "plain", "--count", 3)
    assert "time limit of 3 s" in (tmp_path / "plain/tests.txt").read_text() == plain.stdout
    assert all(archive.read(name) == (tmp_path / "plain" / name).read_bytes() for name in PAIRS)


def test_luogu_gets_limits_and_scores_for_each_test(cli, tmp_path):
    archive = package(cli, tmp_path, "339", "luogu", "--count", 3)
    assert set(archive.namelist()) == {*PAIRS, "config.yml"}
    config = yaml.safe_load(archive.read("config.yml"))
    assert list(config) == ["01.in", "02.in", "03.in"]
    assert {(c["timeLimit"], c["memoryLimit"]) for c in config.values()} == {(3000, 131072)}
    assert sum(each["score"] for each in config.values()) == 100


@pytest.mark.parametrize("options", [[], ["--for", "codeforces"]])
def test_a_zip_needs_its_judge(cli, tmp_path, options):
    result = cli("testset", "mayan", "--output", tmp_path / "ts.zip", *options)
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "--for hydro, luogu or kattis" in result.stderr


@pytest.mark.parametrize("name", ["ts.zip", "folder"])
def test_a_package_is_replaced_only_by_force(cli, tmp_path, name):
    command = "testset", "758", "--output", tmp_path / name, "--for", "kattis", "--count", 1
    assert [cli(*command, *more).returncode for more in ([], [], ["--force"])] == [0, 2, 0]


@pytest.fixture
def verifyproblem():
    program = shutil.which("verifyproblem", path=Path(sys.executable).parent)
    if not (program and shutil.which("lualatex") and shutil.which("g++")):
        missing = pytest.fail if os.environ.get("TILEFALL_REQUIRE_TOOLS") else pytest.skip
        missing("this needs problemtools, LuaLaTeX and g++; see .ci/run")
    return lambda *words: subprocess.run([program, *words], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("problem", "invalid"),
    [
        ("mayan", "1\n1 0\n1 0\n1 0\n0\n0\n"),
        ("uva339", "1 2\n1 10\n0 0\n0 0\n"),
        ("uva758", "1\n\n" + ("R" * 15 + "\n") * 9),
    ],
    ids=["mayan", "uva339", "uva758"],
)
def test_verifyproblem_passes_the_kattis_package(cli, tmp_path, verifyproblem, problem, invalid):
    package(cli, tmp_path, problem, "kattis").extractall(folder := tmp_path / problem)
    result = verifyproblem(folder)
    assert "tested: 0 errors" in result.stdout, result.stdout + result.stderr
    assert "No validator rejects" not in result.stdout + result.stderr
    assert len(list(folder.glob("data/sample/*.ans"))) == 2
    assert (folder / "domjudge-problem.ini").read_text() == "timelimit = 3\n"
    (folder / "data/secret/01.in").write_text(invalid)
    assert verifyproblem(folder, "--parts", "data").returncode == 1
