"""Saves manifests in the current folder, and reads the command's report."""

import json
from pathlib import Path

from tests.support.generating import run, write_yaml
from tests.support.schemas import INTEGER, STRING, crd, obj

GOOD = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n"
BAD = GOOD + "data:\n  port: 80\nimutable: true\n"
FROZEN = {"rule": "self == oldSelf", "message": "is immutable"}
WIDGET = crd(
    obj(
        {
            "size": {**INTEGER, "format": "int32"},
            "zone": {**STRING, "x-kubernetes-validations": [FROZEN]},
        },
        **{"x-kubernetes-validations": [{"rule": "self.size != 13", "message": "no"}]},
    )
)


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def widget(name, namespace=None, **spec):
    metadata = {"name": "a"} | ({"namespace": namespace} if namespace else {})
    data = {"apiVersion": "example.com/v1", "kind": "Widget", "metadata": metadata}
    return write_yaml(Path(name), data | {"spec": {"size": 1} | spec})


def report(*arguments, **options):
    result = run("validate", *arguments, **options)
    assert result.exit_code == 1, result.output
    return result.stdout


def as_json(*arguments, **options):
    result = run("validate", *arguments, "--format=json", **options)
    assert result.exit_code in (0, 1), result.output
    return json.loads(result.stdout)


def problems(*arguments, keys=("line", "path"), **options):
    found = as_json(*arguments, **options)["problems"]
    return [tuple(problem[key] for key in keys) for problem in found]
