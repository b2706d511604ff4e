"""Finds a class's schema, in the `_v1_schema` module beside its `v1`."""

from __future__ import annotations

import json
from functools import cache
from importlib import import_module

from ..model.fields import ROOT, is_generated, is_own, package_of
from ..model.model import Model
from ..model.state import mutable_class
from .schema import UNSTRUCTURED, Node, Record, Schemas


def schema_of(cls: type) -> Node:
    """The schema of a generated class, or of the one that a user's class extends."""
    for base in cls.__mro__:
        if is_generated(base):
            package = package_of(base)
            module = base.__module__.removeprefix(f"{package}.")
            return _package_schemas(package).struct(f"{module}.{base.__name__}")
        if base.__name__ == "Unstructured" and is_own(base):
            return _package_schemas(ROOT).struct(UNSTRUCTURED)
    raise TypeError(f"{cls.__name__} is not a class of {ROOT}")


@cache
def _package_schemas(package: str) -> Schemas:
    """A package with a core finds the built-in structs there."""
    about = import_module(f"{package}._about")
    if set(about.FEATURES.split()) <= {"operator"}:
        raise LookupError(
            f"{package} has no schemas; add this function's feature to its --features"
        )

    def record(id_: str) -> Record:
        group, version, _ = id_.split(".", 2)
        module = f"{group}._{version}_schema"
        return (_records(package, module) or _records(ROOT, module))[id_]

    release = import_module(f"{ROOT}._about").KUBERNETES
    if package == ROOT:
        return Schemas(record, release)
    return Schemas(record, release, evaluator=f"{package}._cel")


@cache
def _records(package: str, module: str) -> dict[str, Record]:
    try:
        text = import_module(f"{package}.{module}").STRUCTS
    except ModuleNotFoundError:
        return {}
    records: dict[str, Record] = json.loads(text)
    return records


def _origin(instance: object) -> object:
    """Identifies the class by name, since `importlib.reload` makes each one anew."""
    for base in type(instance).__mro__:
        if is_generated(base):
            return base.__module__, base.__name__
    return mutable_class(instance) if isinstance(instance, Model) else None


def require_one_class(function: str, first: object, second: object) -> None:
    """Both must be of one generated class, or of a user's subclasses of it."""
    if not (isinstance(first, Model) and _origin(first) == _origin(second)):
        names = (f"{type(v).__module__}.{type(v).__name__}" for v in (first, second))
        found = " and ".join(name.removeprefix("builtins.") for name in names)
        raise TypeError(f"{function}() needs two objects of one class, got {found}")
    # One class, `Unstructured`, serves every kind that the package lacks.
    if not getattr(type(first), "KIND", None):
        kinds = [getattr(instance, "KIND", "") for instance in (first, second)]
        if all(kinds) and kinds[0] != kinds[1]:
            found = " and ".join(kinds)
            raise TypeError(f"{function}() needs two objects of one kind, got {found}")
