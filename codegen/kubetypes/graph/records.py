"""Structs as JSON, one field a line: the body of a lock, and of a schema module."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from json.encoder import encode_basestring_ascii as _quoted
from typing import Any, Literal, get_args

from ..runtime.server.schema import read_kind
from .description_fingerprints import fingerprint_of
from .rules import NO_RULES, rules_of
from .structs import Field, Struct
from .types import ListOf, MapOf, OneOf, Primitive, Ref, Scalar, Type
from .words import snake_case

Record = dict[str, Any]
Text = Literal["description", "fingerprint", "why"]

_SCALARS = {primitive: Scalar(primitive) for primitive in get_args(Primitive)}
_PLAIN_ATTRIBUTES = (
    "origin",
    "home",
    "inline",
    "same_as",
    "deprecated",
    "deprecation_warning",
)
_dumps = json.JSONEncoder(check_circular=False).encode


def dump_structs(
    structs: Iterable[Struct],
    text: Text,
    more: Callable[[Struct], Record] | None = None,
) -> str:
    """A JSON object from id to struct: its facts, and one sort of text."""
    entries = []
    for struct in sorted(structs, key=lambda struct: struct.id):
        record = _struct_record(struct, text)
        if more:
            record |= more(struct)
        head = _dumps(record)[:-1]
        fields = ",".join([_field_line(field, text) for field in struct.fields])
        entries.append(f'\n{_quoted(struct.id)}: {head}, "fields": {{{fields}\n}}}}')
    return "{" + ",".join(entries) + "\n}"


def on_one_line(text: str) -> str:
    """What `json.dumps` gives for the JSON that `dump_structs` wrote."""
    return text.replace("\n  ", "\n").replace(",\n", ", ").replace("\n", "")


def load_structs(records: Mapping[str, Record]) -> dict[str, Struct]:
    return {id_: _load_struct(id_, record) for id_, record in records.items()}


def _struct_record(struct: Struct, text: Text) -> Record:
    record = {
        name: value for name in _PLAIN_ATTRIBUTES if (value := getattr(struct, name))
    }
    if struct.kind:
        record["kind"] = _present(struct.kind._asdict())
    if struct.rules:
        record["rules"] = dict(struct.rules.items())
    if value := _text_of(struct, text):
        record[text] = value
    return record


def _present(record: Record) -> Record:
    return {key: value for key, value in record.items() if value}


def _load_struct(id_: str, record: Record) -> Struct:
    group, version, name = id_.split(".", 2)
    kind = record.get("kind")
    return Struct(
        id=id_,
        fields=tuple(_load_field(*entry) for entry in record["fields"].items()),
        rules=rules_of(record.get("rules", {})),
        kind=kind and read_kind(kind),
        module=f"{group}.{version}",
        name="" if "same_as" in record else name,
        **{
            key: record[key]
            for key in (*_PLAIN_ATTRIBUTES, "why", "fingerprint")
            if key in record
        },
    )


def _text_of(described: Field | Struct, text: Text) -> str:
    return (
        fingerprint_of(described)
        if text == "fingerprint"
        else getattr(described, text, "")
    )


def _field_line(field: Field, text: Text) -> str:
    # Joined by hand, as most fields share their type's text with many others.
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
    if value := _text_of(field, text):
        members += f', "{text}": {_quoted(value)}'
    return f"\n  {_quoted(field.wire)}: {{{members}}}"


@lru_cache(maxsize=4096)
def _type_members(type_: Type) -> str:
    return _dumps(_type_record(type_))[1:-1]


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


def _type_record(type_: Type) -> Record:
    record: Record
    match type_:
        case Scalar():
            record = {"type": type_.primitive}
        case Ref():
            record = {"ref": type_.id}
        case ListOf():
            record = {"list": _type_record(type_.item)}
        case MapOf():
            record = {"map": _type_record(type_.item)}
        case OneOf():
            record = {"options": [_type_record(option) for option in type_.options]}
    if type_.rules:
        record["rules"] = dict(type_.rules)
    return record


def _load_type(record: Record) -> Type:
    rules = rules_of(record["rules"]) if "rules" in record else NO_RULES
    if plain := _SCALARS.get(record.get("type")):
        return plain if rules is NO_RULES else Scalar(plain.primitive, rules)
    if "ref" in record:
        return Ref(record["ref"], rules)
    if "list" in record:
        return ListOf(_load_type(record["list"]), rules)
    if "map" in record:
        return MapOf(_load_type(record["map"]), rules)
    return OneOf(tuple(map(_load_type, record["options"])), rules)
