"""Seeded mistakes in manifests. They know the schema, and none of our rules."""

import copy
from collections import defaultdict
from typing import Any, NamedTuple

from kubetypes.graph.release_tables import go_fields
from kubetypes.runtime.server.schema import Node

_TEXTS = ["a", "Not valid!", "a_b", "a.b", "-a", "1", "a/b", "../a", "/a", "*", "50%"]
_NUMBERS = [0, -1, 1, 2, 101, 512, 3601, 70000, 2**31 - 1, 2**31]
_QUANTITIES = ["0", "-1", "1m", "0.5", "3", "900Ti", "1GB"]
# The server takes these from the request, or sets them itself.
_SPARED = {"status", "managedFields", "resourceVersion", "uid", "selfLink"}


class Place(NamedTuple):
    holder: Any
    key: str | int
    node: Node

    @property
    def value(self):
        return self.holder[self.key]

    def put(self, value):
        self.holder[self.key] = copy.deepcopy(value)
        return True


def places(holder, node):
    for key in range(len(holder)) if isinstance(holder, list) else holder:
        part = node.item if isinstance(holder, list) else node.member(key)
        if part and not (node.kind and key in ("apiVersion", "kind")):
            yield Place(holder, key, part)
            if isinstance(holder[key], dict | list) and part.form != "object":
                yield from places(holder[key], part)


class Mutator:
    def __init__(self, corpus, random, release):
        """`corpus` is pairs of a manifest and its node. `release` is such as `1.34`."""
        self.random, self.release = random, release
        self.samples = defaultdict(list)
        for manifest, node in corpus:
            for place in places(manifest, node):
                self.samples[place.node.id or place.key].append(place.value)

    def mutated(self, manifest, node):
        """A copy with one edit."""
        edits = [
            *(self.drop, self.empty, self.number, self.recase, self.garble, self.long),
            *(self.duplicate, self.swap, self.rename_key, self.sibling, self.sibling),
        ]
        while True:
            result = copy.deepcopy(manifest)
            found = [*places(result, node)]
            edit = self.random.choice(edits)
            self.random.shuffle(found)
            for place in found[:20]:
                try:
                    if edit(place, found) and result != manifest:
                        return result
                except LookupError:
                    break

    def drop(self, place, _):
        del place.holder[place.key]
        return True

    def empty(self, place, _):
        return place.put(self.random.choice([type(place.value)()] * 3 + [None]))

    def number(self, place, _):
        if place.node.form == "quantity":
            return place.put(self.random.choice(_QUANTITIES))
        if place.node.form == "boolean":
            return place.put(not place.value)
        if place.node.form == "int-or-string":
            return place.put(self.random.choice([*_NUMBERS, "0%", "150%", "80"]))
        return type(place.value) is int and place.put(self.random.choice(_NUMBERS))

    def recase(self, place, _):
        change = self.random.choice([str.upper, str.lower, str.capitalize])
        return type(place.value) is str and place.put(change(place.value))

    def garble(self, place, _):
        return type(place.value) is str and place.put(self._garbled(place.value))

    def long(self, place, _):
        length = self.random.choice([16, 53, 63, 64, 254])
        return type(place.value) is str and place.put(place.value.ljust(length, "x"))

    def duplicate(self, place, _):
        if isinstance(place.holder, list):
            place.holder.append(copy.deepcopy(place.value))
            return True

    def swap(self, place, found):
        """Another value of the enum, or one that a field of this name has elsewhere."""
        others = [other.value for other in found if other.key == place.key]
        options = place.node.enum or [*others, *self.samples[place.key]]
        options = [o for o in options if type(o) is type(place.value) is str]
        return options and place.put(self.random.choice(options))

    def rename_key(self, place, _):
        if place.node.form == "map" and place.value:
            key = self.random.choice([*place.value])
            place.value[self._garbled(key)] = place.value.pop(key)
            return True

    def sibling(self, place, _):
        absent = place.node.id and self._fields(place.node).keys() - place.value.keys()
        if absent:
            key = self.random.choice(sorted(absent))
            value = self._invented(key, place.node.fields[key])
            return Place(place.value, key, place.node).put(value)

    def _garbled(self, text):
        cut = self.random.choice([0, len(text), self.random.randint(0, len(text))])
        mark = self.random.choice([*" _./:-!A7é", "..", ""])
        return text[:cut] + mark + text[cut + (not mark) :]

    def _fields(self, node):
        facts = go_fields()[node.id]
        return {
            key: field
            for key, field in node.fields.items()
            if key not in _SPARED and facts[key].first <= self.release
        }

    def _invented(self, key, node, depth=0):
        samples = [
            v for v in self.samples[node.id or key] if type(v) in node.json_types
        ]
        if node.enum:
            return self.random.choice(node.enum)
        if samples and node.form != "list" and self.random.random() < 0.7:
            return self.random.choice(samples)
        match node.form:
            case "struct":
                fields = self._fields(node)
                names = [name for name, field in fields.items() if field.is_required]
                if fields and depth < 2:
                    names.append(self.random.choice([*fields]))
                return {n: self._invented(n, fields[n], depth + 1) for n in names}
            case "list":
                return [self._invented(key, node.item, depth)]
            case "map":
                name = self.random.choice(["cpu", "a", "Not valid!"])
                return {name: self._invented(name, node.item, depth)}
        options = {
            "string": _TEXTS,
            "integer": _NUMBERS,
            "int-or-string": [*_NUMBERS, *_TEXTS],
            "quantity": _QUANTITIES,
            "boolean": [True, False],
            "bytes": ["YQ=="],
            "time": ["2027-01-02T03:04:05Z"],
        }
        return self.random.choice(options.get(node.form, [{}]))
