import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.upstream import MIRROR

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _private_environment(tmp_path_factory):
    """No test touches the user's cache or cluster, or downloads from the internet."""
    folder = tmp_path_factory.mktemp("environment")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KUBETYPES_CACHE", str(folder / "cache"))
        patch.setenv("KUBETYPES_MIRROR", str(MIRROR))
        patch.setenv("KUBECONFIG", str(folder / "no-kubeconfig"))
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    from tests.support.server import running_server

    with running_server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _skipped_if_it_needs_another_feature((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _skipped_if_it_needs_another_feature((yield))


def _skipped_if_it_needs_another_feature(report):
    """For test_features.py, which runs each feature's tests on that feature alone."""
    is_alone = os.environ.get("KUBETYPES_ALONE")
    if is_alone and report.failed and "was generated without" in report.longreprtext:
        report.outcome, report.longrepr = "skipped", ("", 0, "needs another feature")
    return report


def pytest_sessionfinish(session):
    """In CI, a skipped test is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
