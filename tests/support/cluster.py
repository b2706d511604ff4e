"""Requests to the real server, for tests that compare a result with its own."""

import itertools
import json
from pathlib import Path

import yaml

APPLY = "application/apply-patch+yaml"
_DATA = Path(__file__).parents[1] / "data"
_numbers = itertools.count()


def new_name():
    return f"case-{next(_numbers)}"


def path_of(cls, name=None, namespace="default"):
    return cls.url_path(namespace if cls.NAMESPACED else None, name)


def attempt(server, method, path, body=None, content_type=None):
    """The reply, or None if the server refuses."""
    status, reply = server.request(method, path, body, content_type)
    return json.loads(reply) if status < 300 else None


def send(server, method, path, body=None, content_type=None):
    status, reply = server.request(method, path, body, content_type)
    assert status < 300, reply
    return json.loads(reply)


def content(value):
    """An object without the metadata that differs from one write to the next."""
    noise = (
        "managedFields",
        "resourceVersion",
        "generation",
        "uid",
        "creationTimestamp",
    )
    metadata = {k: v for k, v in value["metadata"].items() if k not in noise}
    return value | {"metadata": metadata}


def everyday_objects():
    """Minimal objects of many kinds, each with a new name."""
    objects = yaml.safe_load((_DATA / "everyday-objects.yaml").read_bytes())
    return [named(value) for value in objects]


def as_stored():
    """The same objects, as kube-apiserver 1.34 gave them back, less what is its own."""
    lines = (_DATA / "everyday-objects-stored.jsonl").read_bytes().splitlines()
    return [json.loads(line) for line in lines]


def named(value):
    return value | {"metadata": value.get("metadata", {}) | {"name": new_name()}}
