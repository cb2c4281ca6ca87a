import gc
import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings
from keeping import KEPT
from odd_games import folder  # noqa: F401 (a fixture)

from fishbook.compiler.targets.c import BuildError, compiler
from fishbook.dsl.load import bundled_names, load_rulebook

SAMPLE = {
    "cassino", "kaszino", "koi-koi", "mulle", "pisti", "scopa", "seep", "stealing-bundles",
}  # fmt: skip
"""Unlike games, for tests that would take too long with them all."""

# The same few examples in every run. `--hypothesis-profile search` tries many new ones.
settings.register_profile(
    "quick",
    max_examples=24,
    derandomize=True,
    database=None,
    deadline=None,
    report_multiple_bugs=False,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile("unsampled", settings.get_profile("quick"), max_examples=60)
settings.register_profile(
    "search", settings.get_profile("quick"), max_examples=1_000, derandomize=False, print_blob=True
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption(
        "--update-snapshots",
        action="store_true",
        help="Write the files of tests/snapshots anew, and run no other tests.",
    )
    parser.addoption(
        "--unsampled", action="store_true", help="Try every case of the tests that take a sample."
    )
    parser.addoption(
        "--exhaustive",
        action="store_true",
        help="As --unsampled, and with every reading and number of players, at more length.",
    )
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")


def pytest_configure(config):
    if not (is_sampling(config) or config.getoption("--hypothesis-profile")):
        settings.load_profile("unsampled")


def refusing_skips(config, report):
    if config.getoption("--no-skips") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"--no-skips: {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return refusing_skips(collector.config, (yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return refusing_skips(item.config, (yield))


def pytest_itemcollected(item):
    if item.path.suffix == ".rules":
        item.add_marker("slow")
        item.add_marker("sampled")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--update-snapshots"):
        items[:] = [item for item in items if "updating" in getattr(item, "fixturenames", ())]
    elif is_sampling(config):
        kept = sample_of(items)
        config.hook.pytest_deselected(items=list(set(items) - set(kept)))
        items[:] = kept


def pytest_collection_finish():
    gc.freeze()  # thousands of tests are too many to look through for garbage
    gc.set_threshold(20_000)


def is_sampling(config):
    return not (config.getoption("--unsampled") or config.getoption("--exhaustive"))


def sample_of(items):
    """A test marked `sampled` keeps the bundled games of SAMPLE, or else `one_in` its cases."""
    others, met, kept = set(bundled_names()) - SAMPLE, Counter(), []
    for item in items:
        if item.name == "laws and random play":  # of a rulebook among the tests
            continue
        if (mark := item.get_closest_marker("sampled")) and hasattr(item, "callspec"):
            met[item.function] += 1
            if "one_in" in mark.kwargs:
                if met[item.function] % mark.kwargs["one_in"] != 1:
                    continue
            elif others & {it for it in item.callspec.params.values() if isinstance(it, str)}:
                continue
        kept.append(item)
    return kept


@pytest.fixture
def sampling(request):
    """Whether a test marked `sampled` may do less."""
    return is_sampling(request.config)


@pytest.fixture
def fresh_plans(monkeypatch):
    """For a test that tampers with the compiler."""
    monkeypatch.setattr(KEPT, "on", False)


@pytest.fixture
def exhaustive(request):
    return request.config.getoption("--exhaustive")


@pytest.fixture
def readings_of(exhaustive):
    """A game's default, and under --exhaustive each other choice of each of its readings."""

    def readings(name):
        choices = load_rulebook(name).readings.items() if exhaustive else ()
        return [{}, *({reading: choice} for reading, listed in choices for choice in listed[1:])]

    return readings


@pytest.fixture
def updating(request):
    """Whether a snapshot is to be written, not compared."""
    wanted = request.config.getoption("--update-snapshots")
    if wanted and hasattr(request.config, "workerinput"):
        pytest.fail("update snapshots without -n: several tests write to one file", pytrace=False)
    return wanted


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    """Output must not depend on the terminal that the tests happen to be run from."""
    for name in ("LINES", "NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "120")


@pytest.fixture(scope="session")
def cache_home(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def c_compiler(cache_home, monkeypatch):
    """Builds quickly, with every index checked, and away from the user's cache."""
    try:
        compiler()
    except BuildError:
        pytest.skip("there is no C compiler")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache_home))
    monkeypatch.setenv("CFLAGS", f"-O0 -DCHECK_INDEXES {os.environ.get('CFLAGS', '')}")
