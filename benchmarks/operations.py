"""Each operation of a generated package, on inputs of four sizes."""

import copy
import gc
import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tests.support.upstream import CNPG_SAMPLES

from .timing import Row, duration, time_calls
from .workspace import PODS_JSON, Workspace


def measure(workspace: Workspace) -> Iterator[Row]:
    k8s, core = workspace.module("ours"), workspace.module("ours.core.v1")
    pods = json.loads(PODS_JSON.read_bytes())
    samples = [
        o for p in CNPG_SAMPLES.rglob("*.yaml") for o in k8s.load_yaml(p.read_bytes())
    ]
    clusters = [sample for sample in samples if sample.kind == "Cluster"]
    inputs = {
        "a Toleration": core.Toleration(key="a", operator="Equal", value="b"),
        "a Cluster": max(clusters, key=lambda cluster: len(cluster.to_json())),
        "200 pods": k8s.from_dict(pods),
        "2,000 pods": k8s.from_dict(pods | {"items": pods["items"] * 10}),
    }
    calls = {name: _calls(k8s, instance) for name, instance in inputs.items()}
    gc.freeze()  # Else collecting before each sample would scan all these inputs.
    yield "operation", *inputs
    for operation in calls["a Toleration"]:
        available = {
            name: own[operation] for name, own in calls.items() if operation in own
        }
        seconds = time_calls(available, rounds=3)
        yield operation, *(duration(seconds[n]) if n in seconds else "" for n in inputs)

    spec = inputs["200 pods"].items[0].spec
    single = {
        "constructor": lambda: core.Toleration(key="a", operator="Equal", value="b"),
        "`get_x()`": spec.get_node_name,
        "`x_or_empty()`": spec.volumes_or_empty,
        "`ensure_x()`": spec.ensure_volumes,
    }
    for operation, seconds_each in time_calls(single).items():
        yield operation, duration(seconds_each), "", "", ""


def _calls(k8s: Any, instance: Any) -> dict[str, Callable[[], object]]:
    cls, twin = type(instance), copy.deepcopy(instance)
    calls = {
        "`from_dict`": partial(cls.from_dict, instance.to_dict()),
        "`from_dict`, strict": partial(cls.from_dict, instance.to_dict(), strict=True),
        "`to_dict`": instance.to_dict,
        "`from_json`": partial(cls.from_json, instance.to_json()),
        "`to_json`": instance.to_json,
        "`from_yaml`": partial(cls.from_yaml, instance.to_yaml()),
        "`to_yaml`": instance.to_yaml,
        "`==`": lambda: instance == twin,
        "`copy.deepcopy`": partial(copy.deepcopy, instance),
        "`merge_from`": partial(k8s.merge_from, copy.deepcopy(instance), instance),
        "`merge_patch`": partial(k8s.merge_patch, instance, twin),
        "`validate`": partial(k8s.validate, instance),
        "`json_schema`": partial(k8s.json_schema, cls),
    }
    if cls.__name__ != "Cluster":
        encoded = k8s.protobuf.encode(instance)
        calls["`protobuf.decode`"] = partial(k8s.protobuf.decode, cls, encoded)
        calls["`protobuf.encode`"] = partial(k8s.protobuf.encode, instance)
    return calls
