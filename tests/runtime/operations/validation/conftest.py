import pytest

from tests.support.generating import generate

from .cases import CRDS


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("checks"), *CRDS)
