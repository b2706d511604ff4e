"""Real CRDs with their examples, and one package generated from them all."""

from functools import cache

from tests.runtime.validate.mutations import read_documents, served_schemas
from tests.support.generating import import_package, succeed
from tests.support.upstream import CNPG, CNPG_SAMPLES, OPERATORS, SHARED

_CRD_FILES = [
    *sorted((CNPG / "v1.30.0/config/crd/bases").glob("*.yaml")),
    *sorted(OPERATORS.glob("*/crds/*.yaml")),
    SHARED / "cases/awkward-crd.yaml",
]


@cache
def operator_crds():
    documents = read_documents(_CRD_FILES)
    return [data for data in documents if data["kind"] == "CustomResourceDefinition"]


@cache
def operator_examples():
    """Pairs of a custom resource and its schema."""
    schemas = served_schemas(operator_crds())
    paths = [
        *sorted(CNPG_SAMPLES.rglob("*.yaml")),
        *sorted(OPERATORS.glob("*/examples/*.yaml")),
        *[SHARED / "cases/awkward-object.json"] * 20,  # It has the most odd shapes.
    ]
    return [
        (data, schema)
        for data in read_documents(paths)
        if (schema := schemas.get((data.get("apiVersion"), data.get("kind"))))
    ]


@cache
def operator_package(base):
    folder = base / "operator_models"
    succeed("generate", *_CRD_FILES, "-o", folder, "--no-descriptions")
    return import_package(folder)
