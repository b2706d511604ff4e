"""Rewrites calls: macros to the evaluator's few forms, and the rest to plain calls."""

from typing import Any

Tree = Any

_NAMESPACES = {
    "format": """
        named dns1123Label dns1123Subdomain dns1035Label qualifiedName labelValue
        dns1123LabelPrefix dns1123SubdomainPrefix dns1035LabelPrefix
        uri uuid byte date datetime
    """,
    "ip": "isCanonical",
    "lists": "range",
    "optional": "of ofNonZeroValue none unwrap",
    "sets": "contains equivalent intersects",
    "strings": "quote",
}
"""Functions that look like methods. They are listed, as `ip` may be a variable too."""


def global_call(name: str, arguments: list[Tree]) -> Tree:
    match name, arguments:
        case "has", [[".", holder, field]]:
            return ["has", holder, field]
        case "has", [_]:
            raise ValueError("has() needs a field, as in has(self.name),")
    return [f"{name}()", *arguments]


def method_call(name: str, operands: list[Tree]) -> Tree:
    target, *arguments = operands
    match target:
        case ["$", space] if name in _NAMESPACES.get(space, "").split():
            return [f"{space}.{name}()", *arguments]
    match name, arguments:
        case "or" | "orValue", [other]:
            return [name, target, other]
        case "all" | "exists", [*names, test] if len(names) in (1, 2):
            return [name, target, _variables(names), test]
        case "exists_one" | "existsOne", [*names, test] if len(names) in (1, 2):
            matching = ["collect", target, _variables(names), test, True]
            return ["==", ["size()", matching], 1]
        case "filter", [item, test]:
            return ["collect", target, _variables([item]), test, item]
        case "map", [item, *body] if len(body) in (1, 2):
            return _collect(target, [item], body)
        case "transformList", [key, item, *body] if len(body) in (1, 2):
            return _collect(target, [key, item], body)
        case "transformMap", [key, item, *test, result] if len(test) < 2:
            entry = ["map", key, result]
            return ["@joinMaps()", _collect(target, [key, item], [*test, entry])]
        case "transformMapEntry", [key, item, *body] if len(body) in (1, 2):
            return ["@joinMaps()", _collect(target, [key, item], body)]
        case "sortBy", [item, key]:
            return ["@sortPairs()", _collect(target, [item], [["list", key, item]])]
        case "optFlatMap", [item, result]:
            return [name, target, *_variables([item]), result]
        case "optMap", [item, result]:
            wrapped = ["optional.of()", result]
            return ["optFlatMap", target, *_variables([item]), wrapped]
    return [f".{name}()", target, *arguments]


def reads(tree: Tree, variable: str) -> bool:
    """Like the server, this counts a loop's variable of the same name."""
    if type(tree) is not list:
        return False
    return tree == ["$", variable] or any(reads(part, variable) for part in tree)


def _collect(target: Tree, names: list[Tree], body: list[Tree]) -> Tree:
    test, result = [True, *body][-2:]
    return ["collect", target, _variables(names), test, result]


def _variables(trees: list[Tree]) -> list[str]:
    names = {tree[1]: 0 for tree in trees if type(tree) is list and tree[0] == "$"}
    if len(names) != len(trees):
        raise ValueError("a loop needs a plain name for each variable")
    return list(names)
