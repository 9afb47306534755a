import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# A shell's background job ignores Ctrl-C, and so would the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

pytest.register_assert_rewrite("tests.helpers.other_browsers", "tests.helpers.site_fixtures")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    """The site's tests take as long as half the others, so they start first."""
    items.sort(key=lambda item: item.path.name != "test_site.py")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """CI sets TILEFALL_REQUIRE_DATA if it has the public data. No test of that may then skip."""
    report = yield
    needs_data = "data" in getattr(item, "fixturenames", ())
    if report.skipped and needs_data and os.environ.get("TILEFALL_REQUIRE_DATA"):
        report.outcome, report.longrepr = (
            "failed",
            f"skipped though the data is there: {report.longrepr}",
        )
    return report


@pytest.fixture(scope="session")
def data():
    """The folder of public test data, which is kept beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public test data (../shared/data) is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def cli():
    """Run `tilefall ARGS...` as a process. Output is bytes if `stdin` is, and text otherwise."""

    def run(*args, stdin="", **options):
        return subprocess.run(
            [sys.executable, "-m", "tilefall", *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding=None if isinstance(stdin, bytes) else "utf-8",
            timeout=300,
            **options,
        )

    return run
