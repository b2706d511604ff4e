"""Reads from a release's `types.go` files what its swagger.json leaves out.

Upstream runs gofmt on them, so a declaration starts a line, and a member of a struct
or of a `const` block is one line that starts with one tab.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

_UNMARKED_ENUMS = {"meta.v1.LabelSelectorOperator"}
"""The server refuses any other value, although the type has no `+enum`."""
_SCALAR = re.compile(r"string|bool|byte|u?int\d*|float\d+|pkg\.types\.\w+")
"""Go's own scalars, and apimachinery's names for a string, such as `types.UID`."""
_RELEASES_PER_STAGE = 3
"""Unless marked otherwise, an alpha or beta is deprecated and removed at this pace."""

_BLOCK_COMMENT = re.compile(r"^\s?/\*.*?\*/", re.MULTILINE | re.DOTALL)
_DECLARATION = re.compile(
    r"^(?:(?://.*)?\n)*+(?:(import|type|const) (.*[({]\n(?:(?:\t.*)?\n)*+|.*)|.*)",
    re.MULTILINE,
)
_IMPORT = re.compile(r'^\t?(\w+ )?"(?:[\w.-]+/)*([\w.-]+)/(\w+)"', re.MULTILINE)
_TYPE = re.compile(r"(\w+) (= )?(\S+)")
_MEMBER = re.compile(r'^\t(\w+ +)?(\S+) +`(?:.* )?json:"([^",]*)([^"]*)"', re.MULTILINE)
_CONSTANT = re.compile(
    r'^\t?(\w+) +(?:([\w.]+) +)?= (?:([\w.]+)\()?("[^"]*"|[\w.]+)', re.MULTILINE
)
_CONTAINER = re.compile(r"\*|\[\]|map\[[^\]]*\]")
_ENUM = re.compile(r"^// ?\+enum\b", re.MULTILINE)
_LIFECYCLE = re.compile(r"\+k8s:prerelease-lifecycle-gen:(\w+)=(\S+)")


class FieldFacts(NamedTuple):
    zero_is_unset: bool
    values: list[str]
    """The enum of the field, or of its items or map values. Empty if it has none."""


class Lifecycle(NamedTuple):
    deprecated: str = ""
    removed: str = ""
    replacement: str = ""
    """Such as `apps/v1 Deployment`."""


class _Type(NamedTuple):
    definition: str
    """`struct`, or another type, with each name as an id: `[]core.v1.Container`."""
    is_alias: bool
    comments: str
    members: list[tuple[str, str, bool]]
    """Each one's wire name (none if it is embedded), type, and `omitempty`."""


class GoTypes:
    """The declarations of one release, by ids such as `core.v1.Pod`."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        """`files` are by import path: `k8s.io/api/core/v1/types.go`."""
        self._types: dict[str, _Type] = {}
        self._constants: dict[str, tuple[str, str]] = {}
        """Each one's type, and its quoted value or another constant's id."""
        for path, content in files.items():
            module = ".".join(path.split("/")[-3:-1])
            self._read(module, content.decode(errors="replace"))
        self._values: dict[str, set[str]] = defaultdict(set)
        for type_, value in self._constants.values():
            # AddressType's values come by way of other constants, those of core.v1.
            while value in self._constants:
                value = self._constants[value][1]
            if value.startswith('"'):
                self._values[self._unaliased(type_)].add(value[1:-1])

    def structs(self) -> dict[str, dict[str, FieldFacts]]:
        """The facts of each struct's fields, by wire name."""
        found = {id_: dict(self._fields(id_)) for id_ in self._types}
        return {id_: fields for id_, fields in found.items() if fields}

    def lifecycle(self, id_: str) -> Lifecycle:
        comments = self._types[id_].comments if id_ in self._types else ""
        marks = dict(_LIFECYCLE.findall(comments))
        if "introduced" in marks and re.search(r"\.v\d+(alpha|beta)", id_):
            marks.setdefault("deprecated", _next_stage(marks["introduced"]))
            marks.setdefault("removed", _next_stage(marks["deprecated"]))
        # The marker is `group,version,kind`, and the core group has no name.
        marker = marks.get("replacement", "").replace(",", "/", 1).lstrip("/")
        # IngressClass's marker names its list by mistake.
        kind = marker.replace(",", " ").removesuffix("List")
        return Lifecycle(marks.get("deprecated", ""), marks.get("removed", ""), kind)

    def _read(self, module: str, source: str) -> None:
        imports: dict[str, str] = {}

        def qualified(text: str) -> str:
            name = _CONTAINER.sub("", text)
            if name[:1] in ("", '"') or name == "struct" or _SCALAR.fullmatch(name):
                return text
            package, _, bare = name.rpartition(".")
            home = imports.get(package, package or module)
            return f"{text.removesuffix(name)}{home}.{bare}"

        for found in _DECLARATION.finditer(_BLOCK_COMMENT.sub("", source)):
            keyword, body = found.groups("")
            if keyword == "import":
                for alias, group, version in _IMPORT.findall(body):
                    imports[alias.strip() or version] = f"{group}.{version}"
            elif keyword == "const":
                for name, declared, converted, value in _CONSTANT.findall(body):
                    type_ = qualified(declared or converted)
                    self._constants[f"{module}.{name}"] = type_, qualified(value)
            elif keyword == "type" and (head := _TYPE.match(body)):
                members = [
                    (wire, qualified(type_), "omitempty" in options)
                    for name, type_, wire, options in _MEMBER.findall(body)
                    if wire != "-" and (wire or not name)
                ]
                comments = found.string[found.start() : found.start(1)]
                self._types[f"{module}.{head[1]}"] = _Type(
                    qualified(head[3]), bool(head[2]), comments, members
                )

    def _unaliased(self, id_: str) -> str:
        while id_ in self._types and self._types[id_].is_alias:
            id_ = self._types[id_].definition
        return id_

    def _fields(self, id_: str) -> Iterator[tuple[str, FieldFacts]]:
        """An embedded struct's come first, so that the outer one's replace them."""
        if id_ not in self._types:
            return
        yield from self._fields(self._types[id_].definition)
        for wire, type_, omits_empty in sorted(self._types[id_].members):
            if wire:
                is_unset = omits_empty and self._is_plain(type_)
                yield wire, FieldFacts(is_unset, self._enum(type_))
            else:
                yield from self._fields(type_.lstrip("*"))

    def _is_plain(self, type_: str) -> bool:
        """Whether it is a scalar under any name, or a list or map that has no name."""
        if type_.startswith(("[]", "map[")):
            return True
        while type_ in self._types:
            type_ = self._types[type_].definition
        return bool(_SCALAR.fullmatch(type_))

    def _enum(self, type_: str) -> list[str]:
        id_ = self._unaliased(_CONTAINER.sub("", type_))
        declared = self._types.get(id_)
        if id_ in _UNMARKED_ENUMS or (declared and _ENUM.search(declared.comments)):
            return sorted(self._values[id_])
        return []


def _next_stage(release: str) -> str:
    major, minor = release.split(".")
    return f"{major}.{int(minor) + _RELEASES_PER_STAGE}"
