"""Where upstream's files are. The repo holds none of them."""

import os
from pathlib import Path

from tests.support.generating import REPO

SHARED = Path(os.environ.get("KUBETYPES_SHARED") or REPO.parent / "shared")
MIRROR = SHARED / "upstream"
FIXTURES = MIRROR / "kubernetes/api/v0.36.0/testdata/HEAD"
CNPG = MIRROR / "cloudnative-pg/cloudnative-pg"
CNPG_SAMPLES = CNPG / "v1.30.0/docs/src/samples"
OPERATORS = SHARED / "crds"


def swagger(version):
    return MIRROR / f"kubernetes/kubernetes/v{version}/api/openapi-spec/swagger.json"


def cnpg_release(version):
    return CNPG / f"v{version}/releases/cnpg-{version}.yaml"
