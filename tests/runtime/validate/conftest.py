import pytest

from tests.runtime.validate.cases import CRDS
from tests.support.generating import generate


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("checks"), *CRDS)
