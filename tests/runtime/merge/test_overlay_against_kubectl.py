"""`overlay` against `kubectl patch --local`, on random bases and layers."""

import json
import subprocess
from random import Random

import k8s_models as k8s
import pytest

from tests.support.server import binary
from tests.support.workloads import deployment

pytestmark = pytest.mark.server

KEYS = {
    "containers": "name",
    "initContainers": "name",
    "env": "name",
    "volumes": "name",
    "ports": "containerPort",
}


def kubectl_patch(bases, layer):
    options = ["--local", "-f", "-", "-o", "jsonpath={@}{'\\n'}", "-p"]
    command = [binary("kubectl"), "patch", *options, json.dumps(layer)]
    text = "\n".join(map(json.dumps, bases))
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    lines = done.stdout.splitlines()
    return [json.loads(line, object_hook=without_leftovers) for line in lines]


def with_directives(random, value):
    def rarely():
        return random.random() < 0.12

    layer = {}
    for key, part in value.items():
        if key in ("apiVersion", "kind", "name", "containerPort"):
            layer[key] = part
        elif key in KEYS:
            name = KEYS[key]
            items = [
                {name: item[name], "$patch": "delete"} if rarely() else item
                for item in (with_directives(random, item) for item in part)
            ]
            if rarely():
                items.append({"$patch": "replace"})
            elif items and random.random() < 0.4:
                order = [{name: item[name]} for item in items if "$patch" not in item]
                extra = {name: 443 if key == "ports" else random.choice("abcd")}
                if extra not in order:
                    order.insert(random.randint(0, len(order)), extra)
                layer[f"$setElementOrder/{key}"] = order
            layer[key] = items
        elif key == "finalizers":
            layer[key] = part
            if part and random.random() < 0.5:
                rest = [name for name in ("x.io/d", "x.io/a") if name not in part]
                layer["$setElementOrder/finalizers"] = rest[:1] + part
                layer["$deleteFromPrimitiveList/finalizers"] = rest[1:]
        elif isinstance(part, dict):
            layer[key] = with_directives(random, part)
            if key not in ("spec", "template", "metadata") and rarely():
                layer[key] = part | {"$patch": random.choice(["replace", "delete"])}
            elif key in ("strategy", "resources") and random.random() < 0.5:
                layer[key]["$retainKeys"] = list(part)
        else:
            layer[key] = None if rarely() else part
    return layer


def without_leftovers(members):
    """kubectl leaves a new item's directives in it, as if they were data."""
    return {k: v for k, v in members.items() if k == "$patch" or k[0] != "$"}


@pytest.mark.parametrize("seed", range(40))
def test_overlay_equals_kubectl(seed):
    random = Random(seed)
    bases = [deployment(random, f"base-{number}") for number in range(25)]
    layer = with_directives(random, deployment(random, ""))
    del layer["metadata"]["name"]
    expected = kubectl_patch(bases, layer)
    for base, patched in zip(bases, expected, strict=True):
        result = k8s.overlay(k8s.from_dict(base), layer).to_dict()
        assert '"$' not in json.dumps(result)
        assert result == patched or "$patch" in json.dumps(patched)
