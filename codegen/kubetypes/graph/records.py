"""Structs as JSON, one field a line: the body of a lock, and of a schema module."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from json.encoder import encode_basestring_ascii as _quoted
from typing import Any, Literal, get_args

from ..runtime.server.schema import read_kind
from . import Field, Graph, ListOf, MapOf, OneOf, Primitive, Ref, Scalar, Struct, Type
from .rules import NO_RULES, rules_of
from .words import snake_case

Record = dict[str, Any]
Text = Literal["description", "fingerprint", "why"]

_PLAIN_ATTRIBUTES = (
    "origin",
    "home",
    "inline",
    "same_as",
    "deprecated",
    "deprecation_warning",
)
_PRIMITIVES = frozenset(get_args(Primitive))
_dumps = json.JSONEncoder(check_circular=False).encode
_DECODER = json.JSONDecoder()


def dump_structs(
    structs: Iterable[Struct],
    text: Text,
    more: Callable[[Struct], Record] = lambda struct: {},
) -> str:
    """A JSON object from id to struct: its facts, and one sort of text."""
    entries = []
    for struct in sorted(structs, key=lambda struct: struct.id):
        record = _struct_record(struct, text) | more(struct)
        head = ", ".join([f'"{key}": {_dumps(record[key])}' for key in record])
        fields = ",".join([_field_line(field, text) for field in struct.fields])
        entries.append(f'\n{_quoted(struct.id)}: {{{head}, "fields": {{{fields}\n}}}}')
    return "{" + ",".join(entries) + "\n}"


def on_one_line(text: str) -> str:
    """What `json.dumps` gives for the JSON that `dump_structs` wrote."""
    return text.replace("\n  ", "\n").replace(",\n", ", ").replace("\n", "")


def load_structs(records: Mapping[str, Record]) -> dict[str, Struct]:
    return {id_: _load_struct(id_, record) for id_, record in records.items()}


class StoredGraph(Graph):
    """Reads each struct on first use, from text just as `dump_structs` wrote it."""

    def __init__(self, text: str) -> None:
        entries = (entry.partition('": ') for entry in text.split('\n"')[1:])
        self._texts = {id_: record for id_, _, record in entries}
        self._structs: dict[str, Struct] = {}

    def __getitem__(self, id_: str) -> Struct:
        if id_ not in self._structs:
            record, _ = _DECODER.raw_decode(self._texts[id_])
            self._structs[id_] = _load_struct(id_, record)
        return self._structs[id_]

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    def kinds_without_fields(self) -> Iterator[Struct]:
        for id_, text in self._texts.items():
            if '"kind": {' in (first_line := text.partition("\n")[0]):
                yield _load_struct(id_, json.loads(first_line + "}}"))


def _struct_record(struct: Struct, text: Text) -> Record:
    record = {
        name: value for name in _PLAIN_ATTRIBUTES if (value := getattr(struct, name))
    }
    if struct.kind:
        record["kind"] = {
            k: value for k, value in struct.kind._asdict().items() if value
        }
    if struct.rules:
        record["rules"] = struct.rules
    if value := getattr(struct, text):
        record[text] = value
    return record


def _load_struct(id_: str, record: Record) -> Struct:
    group, version, name = id_.split(".", 2)
    plain = record.keys() & {*_PLAIN_ATTRIBUTES, "why", "fingerprint"}
    return Struct(
        id=id_,
        fields=tuple(_load_field(*entry) for entry in record["fields"].items()),
        rules=rules_of(record.get("rules", {})),
        kind=read_kind(record["kind"]) if "kind" in record else None,
        module=f"{group}.{version}",
        name="" if "same_as" in record else name,
        **{key: record[key] for key in plain},
    )


def _field_line(field: Field, text: Text) -> str:
    # Joined by hand, which takes a fraction of the time of `json.dumps`.
    members = _type_members(field.type)
    if field.required:
        members += ', "required": true'
    if field.name and field.name != snake_case(field.wire):
        members += f', "name": {_quoted(field.name)}'
    if field.numbers:
        members += f', "numbers": {list(field.numbers)}'
    if field.zero_is_unset is not None:
        members += f', "zero_is_unset": {"true" if field.zero_is_unset else "false"}'
    if field.boxed:
        members += ', "boxed": true'
    if field.deprecated:
        members += ', "deprecated": true'
    if text != "why" and (value := getattr(field, text)):
        members += f', "{text}": {_quoted(value)}'
    return f"\n  {_quoted(field.wire)}: {{{members}}}"


def _type_members(type_: Type) -> str:
    if isinstance(type_, Scalar):
        members = f'"type": "{type_.primitive}"'
    elif isinstance(type_, Ref):
        members = f'"ref": {_quoted(type_.id)}'
    elif isinstance(type_, OneOf):
        options = ", ".join(f"{{{_type_members(o)}}}" for o in type_.options)
        members = f'"options": [{options}]'
    else:
        key = "list" if isinstance(type_, ListOf) else "map"
        members = f'"{key}": {{{_type_members(type_.item)}}}'
    return f'{members}, "rules": {type_.rules.text}' if type_.rules else members


def _load_field(wire: str, record: Record) -> Field:
    return Field(
        wire,
        _load_type(record),
        required=record.get("required", False),
        name=record.get("name") or snake_case(wire),
        fingerprint=record.get("fingerprint", ""),
        numbers=tuple(record.get("numbers", ())),
        boxed=record.get("boxed", False),
        zero_is_unset=record.get("zero_is_unset"),
        deprecated=record.get("deprecated", False),
    )


def _load_type(record: Record) -> Type:
    rules = rules_of(record["rules"]) if "rules" in record else NO_RULES
    if record.get("type") in _PRIMITIVES:
        return Scalar(record["type"], rules)
    if "ref" in record:
        return Ref(record["ref"], rules)
    if "list" in record:
        return ListOf(_load_type(record["list"]), rules)
    if "map" in record:
        return MapOf(_load_type(record["map"]), rules)
    return OneOf(tuple(map(_load_type, record["options"])), rules)
