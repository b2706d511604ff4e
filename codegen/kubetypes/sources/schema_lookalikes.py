"""Tells the user of a document that seems to be a schema, but is of no form we read."""

from typing import Any

from ..progress import notify

_DEPTH = 5


def note_if_schema(data: dict[str, Any], origin: str) -> None:
    if what := _what_it_seems(data):
        notify(
            f"{origin}: passed over {what}. Only CRDs, Crossplane's XRDs, and OpenAPI 2"
            " and 3 documents are read."
        )


def _what_it_seems(data: dict[str, Any]) -> str:
    kind = data.get("kind")
    if isinstance(kind, str) and "apiVersion" in data:
        defines = kind.endswith(("ResourceDefinition", "GraphDefinition", "Schema"))
        if defines or _holds_schema(data, _DEPTH):
            return f"the {kind} of {data['apiVersion']}, which seems to define a type"
    elif "swaggerVersion" in data:
        return "a Swagger 1 document"
    elif any(isinstance(data.get(key), dict) for key in ("definitions", "components")):
        return "a document with definitions, but no `swagger` or `openapi` version"
    elif isinstance(data.get("properties", data.get("$defs")), dict) and (
        data.keys() & {"$schema", "$defs", "type"}
    ):
        return "a JSON Schema"
    elif _holds_schema(data, _DEPTH):
        return "a CRD's schema with no `kind: CustomResourceDefinition`"
    return ""


def _holds_schema(value: object, depth: int) -> bool:
    if isinstance(value, dict):
        if "openAPIV3Schema" in value:
            return True
        value = list(value.values())
    if depth < 0 or not isinstance(value, list):
        return False
    return any(_holds_schema(part, depth - 1) for part in value)
