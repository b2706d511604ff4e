"""Small swagger files in the styles of other projects."""

import json

from tests.support.generating import import_package, run
from tests.support.schemas import STRING, array, obj

GVK = "x-kubernetes-group-version-kind"


def ref(name, **keywords):
    return {"$ref": f"#/definitions/{name}", **keywords}


def resource(spec, *gvks, metadata="v1.ObjectMeta"):
    fields = {"apiVersion": STRING, "kind": STRING, "metadata": ref(metadata)}
    declared = [dict(zip(("group", "version", "kind"), g, strict=True)) for g in gvks]
    return obj(fields | {"spec": spec}, **({GVK: declared} if gvks else {}))


def list_of(name):
    fields = {"apiVersion": STRING, "kind": STRING, "metadata": ref("v1.ListMeta")}
    return obj(fields | {"items": array(ref(name))})


def returns(name, method="get"):
    return {method: {"responses": {"200": {"schema": ref(name)}}}}


def write_swagger(folder, definitions, paths=None):
    document = {"swagger": "2.0", "paths": paths or {}, "definitions": definitions}
    (folder / "swagger.json").write_text(json.dumps(document))
    return folder / "swagger.json"


def generate_from(folder, definitions, paths=None, include=("*_*",)):
    """The package, by default of the file's own modules, and what the run noted."""
    source = write_swagger(folder, definitions, paths)
    options = [f"--include={pattern}" for pattern in include]
    result = run("generate", source, "-o", folder / "models", *options)
    assert result.exit_code == 0, result.output
    return import_package(folder / "models"), result.stderr
