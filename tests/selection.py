"""A pytest plugin that chooses which tests run, and on how many processes.

With no arguments only the quick tests run. `--all`, `-m` or a path runs what it asks for.
"""

import os

import pytest

MARKERS = {
    "browser": "drives Chromium",
    "service": "starts PostgreSQL, Redis, nginx or PgBouncer",
    "slow": "starts the site's own processes, or takes seconds",
    "quick": "is none of the above",
    "database": "uses the test database",
}
LEFT_OUT_OF_THE_QUICK_RUN = {"browser", "service", "slow"}
# A test is marked by the fixtures that it asks for, so that no mark can be forgotten.
MARKED_BY_FIXTURE = {
    "chromium_path": "browser",
    "postgres": "service",
    "redis": "service",
    "db": "database",
    "transactional_db": "database",
}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run browser, service and slow tests")


def pytest_configure(config):
    for name, meaning in MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


def names_paths(config):
    return config.args_source is pytest.Config.ArgsSource.ARGS


def asks_for_more(config):
    return config.option.all or config.option.markexpr


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """Choose how many worker processes `-n auto` starts."""
    cores = yield
    if names_paths(config):
        return 0  # a few tests are done sooner than workers can start
    # Slow tests wait for servers, deadlines and network cuts, which would leave a core idle.
    return cores + 1 if asks_for_more(config) else cores


@pytest.hookimpl(tryfirst=True)  # before `-m` reads the marks
def pytest_collection_modifyitems(config, items):
    for item in items:
        for fixture in MARKED_BY_FIXTURE.keys() & item.fixturenames:
            item.add_marker(MARKED_BY_FIXTURE[fixture])
        if item.get_closest_marker("django_db"):
            item.add_marker("database")
        if is_quick(item):
            item.add_marker("quick")
    if not (asks_for_more(config) or names_paths(config)):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


def is_quick(item):
    return LEFT_OUT_OF_THE_QUICK_RUN.isdisjoint(mark.name for mark in item.iter_markers())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("STORYTABLE_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which counts as a failure here: {report.longrepr[-1]}"
    return report
