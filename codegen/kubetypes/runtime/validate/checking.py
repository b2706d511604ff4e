"""Checks a decoded custom resource, or any other value that is not built in."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from ..model.errors import Steps
from ..model.reading import Object
from ..server.names import DNS_SUBDOMAIN
from ..server.problems import STOPS_RULES, Problem, below, inside, missing
from ..server.schema import OBJECT_META, UNSTRUCTURED, Node
from ..server.value_types import type_fault
from .keywords import keyword_problems, repeated_items, required_fields
from .metadata import embedded_problems, generated_name, is_resource, metadata_problems
from .update import Update


def custom_problems(value: Object, node: Node, old: Object | None) -> list[Problem]:
    found: list[Problem] = []
    if node.kind and node.kind.unserved:
        found.append(Problem(("apiVersion",), "its CRD does not serve this version"))
    if node.kind and node.kind.plural and is_resource(node):
        metadata = value.get("metadata", {})
        found += inside(
            "metadata", metadata_problems(metadata, DNS_SUBDOMAIN, node.kind.namespaced)
        )
        if not metadata.get("name") and (prefix := metadata.get("generateName")):
            metadata["name"] = generated_name(prefix)
    update = None if old is None else Update(value, old, node)
    checked = Checked(value, node, update)
    found += checked.problems
    if checked.repeats and not (old and Checked(old, node).repeats):
        found += checked.repeats
    if checked.with_rules and STOPS_RULES.isdisjoint(p.reason for p in found):
        root = Located((), value, node)
        found += _evaluator(node).rule_problems(root, checked.with_rules, update)
    return found


def _evaluator(node: Node) -> ModuleType:
    """Imported by name, since only a package that has CEL rules carries it."""
    try:
        return import_module(f"{node.schemas.evaluator}.rules", __package__)
    except ModuleNotFoundError as error:
        raise ImportError(
            f"the package of {node.id} cannot run its CEL rules; add validate to its"
            " --features (`features` in a config), and generate it again"
        ) from error


class Located(NamedTuple):
    steps: Steps
    value: Any
    node: Node


class Checked:
    """What one walk over a value finds."""

    def __init__(self, value: Any, node: Node, update: Update | None = None) -> None:
        self._update = update
        self.problems: list[Problem] = []
        """In an update, only those of values that have changed."""
        self.repeats: list[Problem] = []
        """Repeated items. An update forgives all of them if the old object had any."""
        self.with_rules: list[Located] = []
        """The values that have CEL rules, each before its parts."""
        self._visit(value, node, ())

    def _visit(self, value: Any, node: Node, steps: Steps) -> None:
        if node.dialect != "built-in" and (fault := type_fault(value, node)):
            self._report(steps, [Problem((), fault, "type")])
            return
        if node.cel_rules or node.all_of:
            self._note_rules(value, node, steps)
        found = keyword_problems(value, node)
        if node.form == "union" and node.for_value(value) is not node:
            self._visit(value, node.for_value(value), steps)
        elif value.__class__ is dict:
            plain = _plain_fields(node)
            for key, item in value.items():
                if plain.get(key) is not item.__class__ and (part := node.member(key)):
                    self._visit(item, part, (*steps, key))
            found += [missing(key) for key in required_fields(node) if key not in value]
            if node.is_embedded_resource and (steps or node.id == UNSTRUCTURED):
                self.problems += below(steps, embedded_problems(value, node))
        elif node.form == "list" and value:
            for index, item in enumerate(value):
                self._visit(item, node.item, (*steps, index))
            # Only server-side apply refuses a repeat in a built-in list.
            if node.dialect != "built-in" and (node.list_type or node.unique_items):
                self.repeats += below(steps, repeated_items(value, node))
        if node.id == OBJECT_META:
            # The server ratchets each of a CRD's own rules for metadata separately.
            for problem in found:
                self._report((*steps, *problem.steps), [replace(problem, steps=())])
        elif found:
            self._report(steps, found)

    def _note_rules(self, value: Any, node: Node, steps: Steps) -> None:
        if node.cel_rules and value is not None:
            self.with_rules.append(Located(steps, value, node))
        for branch in node.all_of:
            self._note_branch(value, branch, steps)

    def _note_branch(self, value: Any, branch: Node, steps: Steps) -> None:
        """A CRD's constraints on the resource's `metadata` are kept under `allOf`."""
        self._note_rules(value, branch, steps)
        if value.__class__ is dict:
            for key, item in value.items():
                part = branch.fields.get(key, branch.item)
                self._note_branch(item, part, (*steps, key))
        elif value.__class__ is list:
            for index, item in enumerate(value):
                self._note_branch(item, branch.item, (*steps, index))

    def _report(self, steps: Steps, found: list[Problem]) -> None:
        if not (self._update and self._update.is_unchanged(steps)):
            self.problems += below(steps, found)


@cache
def _plain_fields(node: Node) -> Mapping[str, type]:
    """The fields in which any value of the right type is valid."""
    return {
        key: field.json_types[0]
        for key, field in node.fields.items()
        if field.form in ("string", "boolean") and not field.keywords
    }
