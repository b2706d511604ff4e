"""Bytes to parsed documents, and digests of what was parsed."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..errors import UserError
from ..progress import notify
from ..runtime.model.errors import DecodeError
from ..runtime.model.lists import open_lists
from ..runtime.model.reading import check_depth
from ..runtime.model.text import load_yaml_documents

CRD_KIND = "CustomResourceDefinition"
_XRD = "apiextensions.crossplane.io", "CompositeResourceDefinition"
HELM_REMEDY = (
    "render the chart first:"
    " helm template CHART --include-crds | kubetypes generate - -o DIR"
)
_SCHEMA_DEPTH = 5
_UNINDENTED_ACTION = re.compile(rb"^\{\{", re.MULTILINE)
_TEMPLATE_ACTION = re.compile(rb"[\s-]*(?:[^\s:]+:.*?)?\{\{")


class Document(NamedTuple):
    data: dict[str, Any]
    origin: str
    """Names the file in messages."""
    group: str = ""
    """Its source's `group`."""

    @property
    def is_crd(self) -> bool:
        group = str(self.data.get("apiVersion", "apiextensions.k8s.io"))
        return self.data.get("kind") == CRD_KIND and group.startswith("apiextensions")

    @property
    def is_xrd(self) -> bool:
        group = str(self.data.get("apiVersion")).partition("/")[0]
        return (group, self.data.get("kind")) == _XRD

    @property
    def is_openapi(self) -> bool:
        # Kustomize has an `openapi` key too, which holds a mapping.
        version = self.data.get("swagger", self.data.get("openapi"))
        return isinstance(version, str | int | float)

    @property
    def kinds_defined(self) -> list[tuple[str, str]]:
        """Each `apiVersion` and `kind` that a CRD defines, as far as it can be told."""
        match self.data.get("spec"):
            case {
                "group": str(group),
                "names": {"kind": str(kind), **names},
                "versions": [*entries],
            }:
                return [
                    (f"{group}/{entry.get('name')}", name)
                    for entry in entries
                    if isinstance(entry, dict)
                    for name in (kind, str(names.get("listKind") or f"{kind}List"))
                ]
        return []

    def digest(self) -> str:
        # Of a CRD only the spec counts: a cluster keeps changing the rest.
        return digest_of(self.data if self.is_openapi else self.data.get("spec"))


def parse(content: bytes, origin: str) -> list[Document]:
    """The CRDs, XRDs and OpenAPI documents in a file. The rest is passed over."""
    try:
        values = load_yaml_documents(content)
        check_depth(values, -1)
    except DecodeError as error:
        if _is_template(content, str(error)):
            problem = f"this is an unrendered Helm template ({error}); {HELM_REMEDY}"
            raise UserError(f"{origin}: {problem}") from None
        raise UserError(f"{origin}: {error}") from None
    schemas = []
    for document in (Document(value, origin) for value in _unlisted(values)):
        if document.is_crd or document.is_xrd or document.is_openapi:
            schemas.append(document)
        elif what := _what_it_seems(document.data):
            notify(
                f"{origin}: passed over {what}. Only CRDs, Crossplane's XRDs, and"
                " OpenAPI 2 and 3 documents are read."
            )
    return schemas


def _is_template(content: bytes, problem: str) -> bool:
    """A description may hold {{ too, so an indented one must be near the error."""
    if _UNINDENTED_ACTION.search(content):
        return True
    place = re.match(r"line (\d+)", problem)
    if not place:
        return False
    near = content.split(b"\n")[max(int(place[1]) - 3, 0) : int(place[1])]
    return any(map(_TEMPLATE_ACTION.match, near))


def _unlisted(values: Iterable[object]) -> Iterator[dict[str, Any]]:
    for value in values:
        if isinstance(value, list):
            yield from _unlisted(value)
        elif isinstance(value, dict):
            for steps, data in open_lists(value):
                yield from _unlisted([data]) if steps else [data]


def _what_it_seems(data: dict[str, Any]) -> str:
    """Empty unless it seems to be a schema, in a form that we do not read."""
    kind = data.get("kind")
    if isinstance(kind, str) and "apiVersion" in data:
        defines = kind.endswith(("ResourceDefinition", "GraphDefinition", "Schema"))
        if defines or _holds_schema(data, _SCHEMA_DEPTH):
            return f"the {kind} of {data['apiVersion']}, which seems to define a type"
    elif "swaggerVersion" in data:
        return "a Swagger 1 document"
    elif any(isinstance(data.get(key), dict) for key in ("definitions", "components")):
        return "a document with definitions, but no `swagger` or `openapi` version"
    elif isinstance(data.get("properties", data.get("$defs")), dict) and (
        data.keys() & {"$schema", "$defs", "type"}
    ):
        return "a JSON Schema"
    elif _holds_schema(data, _SCHEMA_DEPTH):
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


def digest(documents: Iterable[Document]) -> str:
    """Of the content, so that neither formatting nor order changes it."""
    return digest_of(sorted({document.digest() for document in documents}))


def digest_of(value: object) -> str:
    import hashlib  # It is slow to import, and `validate` seldom needs it.

    text = json.dumps(value, sort_keys=True, check_circular=False)
    return "sha256:" + hashlib.sha256(text.encode()).hexdigest()
