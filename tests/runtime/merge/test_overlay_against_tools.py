"""`overlay` against `kubectl patch --local` and kustomize, on random bases and layers.

kubectl judges order and the directives that only it has. kustomize judges where kubectl
loses data: ports that share a number, and `$patch` in an object.
"""

import json
import subprocess
from random import Random

import k8s_models as k8s
import pytest
import yaml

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
            if key in ("strategy", "resources") and random.random() < 0.5:
                layer[key]["$retainKeys"] = list(part)
        else:
            layer[key] = None if rarely() else part
    return layer


def without_leftovers(members):
    """kubectl leaves a new item's directives and nulls in it, as if they were data."""
    return {
        key: value
        for key, value in members.items()
        if value is not None and (key == "$patch" or key[0] != "$")
    }


def edited(value, edit):
    """A copy in which `edit` has seen each object, the innermost first."""
    return json.loads(json.dumps(value), object_hook=edit)


def with_distinct_ports(members):
    return members | {"containerPort": 54} if "UDP" in members.values() else members


@pytest.mark.parametrize("seed", range(40))
def test_overlay_equals_kubectl(seed):
    random = Random(seed)
    *bases, layer = (
        edited(deployment(random, f"base-{number}"), with_distinct_ports)
        for number in range(26)
    )
    layer = with_directives(random, layer)
    del layer["metadata"]["name"]
    expected = kubectl_patch(bases, layer)
    for base, patched in zip(bases, expected, strict=True):
        result = k8s.overlay(k8s.from_dict(base), layer).to_dict()
        assert '"$' not in json.dumps(result)
        assert result == patched or "$patch" in json.dumps(patched)


def with_protocol(members):
    """kustomize passes over a layer's port if either side leaves this out."""
    return {"protocol": "TCP"} | members if "containerPort" in members else members


def unordered(members):
    """kustomize moves each item that a layer names to the front."""
    return {
        key: (
            sorted(value, key=lambda item: json.dumps(item, sort_keys=True))
            if key in (*KEYS, "finalizers")
            else value
        )
        for key, value in members.items()
    }


@pytest.mark.parametrize("seed", range(10))
def test_overlay_equals_kustomize(tmp_path, seed):
    random = Random(seed)

    def with_patch_directives(members):
        for key in members.keys() & {"valueFrom", "resources", "labels", "strategy"}:
            if action := random.choice(["replace", "delete", None, None]):
                members[key] |= {"$patch": action}
        for key in members.keys() & KEYS.keys():
            for item in members[key]:
                if random.random() < 0.1:
                    item["$patch"] = "delete"
        return members

    bases, layers = (
        [edited(deployment(random, f"a{n}"), with_protocol) for n in range(20)]
        for _ in "12"
    )
    layers = [edited(layer, with_patch_directives) for layer in layers]
    patches = [{"patch": json.dumps(layer)} for layer in layers]
    (tmp_path / "bases.yaml").write_text("\n---\n".join(map(json.dumps, bases)))
    (tmp_path / "kustomization.yaml").write_text(
        yaml.safe_dump({"resources": ["bases.yaml"], "patches": patches})
    )
    text = subprocess.check_output([binary("kustomize"), "build", tmp_path])
    built = {value["metadata"]["name"]: value for value in yaml.safe_load_all(text)}
    for base, layer in zip(bases, layers, strict=True):
        expected = built[base["metadata"]["name"]]
        assert edited(k8s.overlay(base, layer), unordered) == edited(
            expected, unordered
        )
