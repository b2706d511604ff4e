"""Finds a class's schema, in the `_v1_schema` module beside its `v1`."""

from __future__ import annotations

import json
from functools import cache

from ..values.schema import UNSTRUCTURED, Node, Record, Schemas
from .package import ROOT, generated_module, is_generated


def schema_of(cls: type) -> Node:
    """The schema of a generated class, or of the one that a user's class extends."""
    for base in cls.__mro__:
        if is_generated(base):
            module = base.__module__.removeprefix(f"{ROOT}.")
            return package_schemas().struct(f"{module}.{base.__name__}")
        if base.__module__ == f"{__package__}.unstructured":
            return package_schemas().struct(UNSTRUCTURED)
    raise TypeError(f"{cls.__name__} is not a class of {ROOT}")


@cache
def package_schemas() -> Schemas:
    return Schemas(_record, generated_module("_kinds").KUBERNETES)


def _record(id_: str) -> Record:
    group, version, _ = id_.split(".", 2)
    return _module_records(group, version)[id_]


@cache
def _module_records(group: str, version: str) -> dict[str, Record]:
    try:
        text = generated_module(f"{group}._{version}_schema").STRUCTS
    except ModuleNotFoundError as error:
        raise LookupError(str(error)) from error
    records: dict[str, Record] = json.loads(text)
    return records
