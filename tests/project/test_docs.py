"""The commands and Python sessions in the docs run, and their links lead somewhere."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers.paths import ROOT
from tilefall.cli import COMMANDS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pages_with("sh")
def test_commands(page):
    script = "".join(blocks(page, "sh"))
    done = subprocess.run(
        ["bash", "-exo", "pipefail", "-c", script], capture_output=True, input=b""
    )
    assert done.returncode == 0, done.stderr.decode()[-2000:]


@pages_with("pycon")
def test_python_sessions(page):
    text = "\n".join(blocks(page, "pycon"))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert result.attempted and not result.failed


def test_links():
    links = [
        page.parent / link
        for page in PAGES
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert [link for link in links if not link.exists()] == []
    assert set(PAGES[1:]) <= set(links)


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_to_headings():
    links = [
        (page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, anchor) for page, anchor in links if anchor not in anchors(page)] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_imports_nothing_heavy(cli, command):
    done = cli(command, "--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert f"tilefall {command}" in done.stdout.partition("Example:")[2]
    assert "typer" in done.stderr and not re.search(
        r"\| +(numpy|numba|PIL|rich)$", done.stderr, re.M
    )
