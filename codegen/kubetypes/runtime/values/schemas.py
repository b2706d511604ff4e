"""The facts that annotations cannot hold, from the `_v1_schema` beside each `v1`.

A struct's record has its `fields` by wire name, and may have `rules`, a `description`
and `same_as`. A field's record has one of `type`, `ref`, `list`, `map` or `options`,
and may have `rules`, `required`, `numbers` and a `description`.

A `ref` gives the schema at that very path. Where a CRD's copy of a type shares another
class, it has a struct of its own, whose `same_as` names the class.
"""

from __future__ import annotations

import json
from functools import cache
from typing import Any

from ..objects.package import ROOT, generated_module, is_generated

Record = dict[str, Any]

OBJECT_META = "meta.v1.ObjectMeta"
OPEN = "x-kubernetes-preserve-unknown-fields"
EMBEDDED = "x-kubernetes-embedded-resource"


def struct_record(id_: str) -> Record:
    group, version, _ = id_.split(".", 2)
    return _module_records(group, version)[id_]


@cache
def struct_id(cls: type) -> str:
    """The id of a generated class, or of the one that a user's class extends."""
    for base in cls.__mro__:
        if is_generated(base):
            return f"{base.__module__.removeprefix(f'{ROOT}.')}.{base.__name__}"
    raise TypeError(f"{cls.__name__} is not a class of {ROOT}")


@cache
def _module_records(group: str, version: str) -> dict[str, Record]:
    text = generated_module(f"{group}._{version}_schema").STRUCTS
    records: dict[str, Record] = json.loads(text)
    return records
