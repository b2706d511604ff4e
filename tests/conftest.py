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


def pytest_sessionfinish(session):
    """In CI, a skipped test is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
