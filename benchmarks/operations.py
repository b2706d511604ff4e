"""Each function of a generated package, on small and large inputs."""

import copy
import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from benchmarks.inputs import clusters, deployment, pods
from benchmarks.timing import Row, duration, time_calls
from benchmarks.worker import touched
from benchmarks.workspace import Workspace


def measure(workspace: Workspace) -> Iterator[Row]:
    k8s = workspace.module("ours")
    inputs: dict[str, Callable[[], Any]] = {
        "a Cluster": lambda: max(clusters(100), key=lambda cluster: len(str(cluster))),
        "a Deployment": deployment,
        "with 1,000 containers": lambda: deployment(containers=1000),
        "200 pods": pods,
        "2,000 pods": lambda: pods(10),
    }
    # One input at a time, as the collector's work depends on all that is alive.
    columns = [time_calls(_calls(k8s, make()), rounds=3) for make in inputs.values()]
    yield "operation", *inputs
    for name in columns[1]:
        yield name, *(duration(each[name]) if name in each else "" for each in columns)


def _calls(k8s: Any, data: Any) -> dict[str, Callable[[], object]]:
    """On objects that are fully built, which is the slower case."""
    old, new, twin = (touched(k8s.from_dict(data)) for _ in range(3))
    cls, is_list = type(old), "items" in data
    for item in new.items if is_list else [new]:
        item.metadata.ensure_labels()["edited"] = "yes"
    frozen = k8s.freeze(old)
    adapter, text = TypeAdapter(cls), json.dumps(data)
    calls = {
        "`json.loads`, to compare": partial(json.loads, text),
        "`from_dict`": partial(cls.from_dict, data),
        "`coerce`": partial(k8s.coerce, cls, data),
        "pydantic reads JSON": partial(adapter.validate_json, text),
        "pydantic writes JSON": partial(adapter.dump_json, old),
        "`from_dict`, strict": partial(cls.from_dict, data, strict=True),
        "`to_dict`": old.to_dict,
        "`from_yaml`": partial(cls.from_yaml, old.to_yaml()),
        "`to_yaml`": old.to_yaml,
        "`==`": lambda: old == twin,
        "`repr`": partial(repr, old),
        "`copy.deepcopy`": partial(copy.deepcopy, old),
        "`freeze`": partial(k8s.freeze, old),
        "`thaw`": partial(k8s.thaw, frozen),
        "`hash`": partial(hash, frozen),
        "`validate`": partial(k8s.validate, old),
        "`validate` with warnings": partial(k8s.validate, old, warnings=True),
        "`validate` with `old`": partial(k8s.validate, new, old=old),
        "`merge_from`": partial(k8s.merge_from, copy.deepcopy(old), new),
        "`merge_patch`": partial(k8s.merge_patch, old, new),
        "`json_patch`": partial(k8s.json_patch, old, new),
        "`json_schema`": partial(k8s.json_schema, cls),
    }
    if not is_list:
        calls["`overlay`"] = partial(k8s.overlay, old, new)
        calls["`drift`"] = partial(k8s.drift, new, old)
        calls["`without_server_fields`"] = partial(k8s.without_server_fields, old)
    if cls.__name__ == "Deployment":
        calls["`strategic_merge_patch`"] = partial(k8s.strategic_merge_patch, old, new)
    if cls.__name__ != "Cluster":
        encoded = k8s.protobuf.encode(old)
        calls["`protobuf.decode`"] = partial(k8s.protobuf.decode, cls, encoded)
        calls["`protobuf.encode`"] = partial(k8s.protobuf.encode, old)
    return calls


def measure_small(workspace: Workspace) -> Iterator[Row]:
    k8s, core = workspace.module("ours"), workspace.module("ours.core.v1")
    selectors, pod = k8s.selectors, k8s.from_dict(pods()).items[0]
    app, spec, status = k8s.from_dict(deployment()), pod.spec, core.PodStatus()
    query = "app in (web,db),!canary"
    selector = selectors.parse(query)
    node = core.Node.from_dict({"metadata": {"name": "a", "labels": {"disk": "ssd"}}})
    calls = {
        "a constructor": lambda: core.Toleration(key="a", operator="Equal", value="b"),
        "`partial`": lambda: k8s.partial(core.Container, image="a"),
        "`get_x()`": spec.get_node_name,
        "`x_or_empty()`": spec.volumes_or_empty,
        "`ensure_x()`": spec.ensure_volumes,
        "`url_path`": app.url_path,
        "`parse_quantity`": lambda: k8s.parse_quantity("1536Mi"),
        "`format_quantity`": lambda: k8s.format_quantity(3 * 2**29),
        "`owner_reference`": lambda: k8s.owner_reference(pod),
        "`set_condition`": lambda: k8s.set_condition(status, type="A", status=True),
        "`selectors.parse`": lambda: selectors.parse(query),
        "`selectors.to_query`": lambda: selectors.to_query(selector),
        "`selectors.matches`": lambda: selectors.matches(selector, {"app": "db"}),
        "`selectors.fits_node`": lambda: selectors.fits_node(spec, node),
        "`selectors.keep_apart`": lambda: selectors.keep_apart(selector),
    }
    yield "call", "time"
    for name, seconds in time_calls(calls, rounds=5).items():
        yield name, duration(seconds)
