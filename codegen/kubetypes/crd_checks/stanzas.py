"""All of a CRD but its schemas. A required field that is absent is not reported."""

import re
from base64 import b64decode
from collections.abc import Iterator, Sequence

from ..runtime.model.json_values import Object
from ..runtime.server.names import DNS_1035_LABEL, DNS_SUBDOMAIN, NameForm
from ..runtime.server.problems import Problem, below, inside, missing
from .contents import field_at, one_of

_APPROVAL = "api-approved.kubernetes.io"
_PROTECTED_GROUP = re.compile(r"(.*\.)?(k8s|kubernetes)\.io")
_COLUMN_TYPES = ("boolean", "date", "integer", "number", "string")
_COLUMN_FORMATS = "byte date date-time double float int32 int64 password"
_MOST_SELECTABLE = 8
_LONGEST_WARNING = 256
_SCALE_PATHS = {
    "specReplicasPath": (".spec.",),
    "statusReplicasPath": (".status.",),
    "labelSelectorPath": (".spec.", ".status."),
}
_KIND = NameForm(
    lambda name: DNS_1035_LABEL.test(name.lower()),
    "must be at most 63 letters, digits or '-', from a letter to a letter or digit",
)
_GROUP = NameForm(
    lambda name: "." in name and DNS_SUBDOMAIN.test(name),
    "must be a domain in lower case with at least one dot, such as example.com",
)
_URL = NameForm(
    re.compile(r"(?i:https)://[^/?#@\s]+(/[^?#]*)?\??#?").fullmatch,
    "must be https://HOST/PATH, with no user, query or fragment",
)
_SERVICE_PATH = NameForm(
    lambda path: path in ("", "/")
    or (
        path[0] == "/"
        and all(map(DNS_SUBDOMAIN.test, path[1:].removesuffix("/").split("/")))
    ),
    "must start with '/', and each of its segments must be a DNS subdomain",
)

_NOT_APPROVED = "is required for a group under k8s.io or kubernetes.io"
_BAD_APPROVAL = "must be the URL of the approval, or start with 'unapproved'"
_KEEPS_UNKNOWN = "must be false; use x-kubernetes-preserve-unknown-fields in the schema"
_TOO_MANY_SELECTABLE = f"must have at most {_MOST_SELECTABLE} items"
_NO_CERTIFICATE = "must hold a certificate in PEM form"
TOLERATED = (
    _NOT_APPROVED,
    _BAD_APPROVAL,
    _KEEPS_UNKNOWN,
    _TOO_MANY_SELECTABLE,
    _NO_CERTIFICATE,
)


def stanza_problems(crd: Object, *, is_update: bool) -> Iterator[Problem]:
    spec = crd.get("spec", {})
    yield from inside("metadata", _metadata(crd.get("metadata", {}), spec))
    yield from inside("spec", _spec(spec, is_update))


def _metadata(metadata: Object, spec: Object) -> Iterator[Problem]:
    group, plural = spec.get("group", ""), spec.get("names", {}).get("plural")
    is_named = metadata.get("name") or metadata.get("generateName")
    if is_named and group and plural and metadata.get("name") != f"{plural}.{group}":
        yield Problem(("name",), f"must be the plural and the group: {plural}.{group}")
    if _PROTECTED_GROUP.fullmatch(group):
        approval = metadata.get("annotations", {}).get(_APPROVAL)
        if not approval:
            yield Problem(("annotations", _APPROVAL), _NOT_APPROVED, "required")
        elif not re.match(r"unapproved|[A-Za-z][-+.\w]*://[^/\s]+(/|\Z)", approval):
            yield Problem(("annotations", _APPROVAL), _BAD_APPROVAL)


def _spec(spec: Object, is_update: bool) -> Iterator[Problem]:
    yield from _formed(spec, "group", _GROUP)
    yield from one_of(spec, "scope", ("Cluster", "Namespaced"))
    yield from inside("names", _names(spec.get("names", {})))
    if spec.get("preserveUnknownFields"):
        yield Problem(("preserveUnknownFields",), _KEEPS_UNKNOWN)
    yield from inside("conversion", _conversion(spec.get("conversion", {}), is_update))

    versions = spec.get("versions", [])
    if "versions" in spec and sum(v.get("storage", False) for v in versions) != 1:
        yield Problem(("versions",), "exactly one must have `storage: true`")
    for index in _repeats([version.get("name") for version in versions]):
        yield Problem(("versions", index, "name"), "is repeated", "duplicate")
    for index, version in enumerate(versions):
        yield from below(("versions", index), _version(version))


def _names(names: Object) -> Iterator[Problem]:
    for key in "plural", "singular", "shortNames", "categories":
        yield from _formed(names, key, DNS_1035_LABEL)
    yield from _formed(names, "kind", _KIND)
    kind = names.get("kind", "")
    if _KIND.test(kind):
        yield from _formed({"listKind": f"{kind}List"} | names, "listKind", _KIND)
        if names.get("listKind") == kind:
            yield Problem(("listKind",), "must differ from the kind")


def _version(version: Object) -> Iterator[Problem]:
    yield from _formed(version, "name", DNS_1035_LABEL)
    if (text := version.get("deprecationWarning")) is not None:
        if not version.get("deprecated"):
            yield Problem(("deprecationWarning",), "needs `deprecated: true`")
        elif not (text.isprintable() and 0 < len(text.encode()) <= _LONGEST_WARNING):
            message = f"must be one printable line of 1 to {_LONGEST_WARNING} bytes"
            yield Problem(("deprecationWarning",), message)

    scale = version.get("subresources", {}).get("scale", {})
    for key, starts in _SCALE_PATHS.items():
        is_given = scale.get(key) or (key in scale and key != "labelSelectorPath")
        if is_given and not scale[key].startswith(starts):
            message = f"must start with {' or '.join(starts)}"
            yield Problem(("subresources", "scale", key), message)

    for index, column in enumerate(version.get("additionalPrinterColumns", ())):
        yield from below(("additionalPrinterColumns", index), _column(column))
    if root := version.get("schema", {}).get("openAPIV3Schema"):
        paths = [field.get("jsonPath") for field in version.get("selectableFields", ())]
        yield from inside("selectableFields", _selectable(paths, root))


def _column(column: Object) -> Iterator[Problem]:
    if column.get("name") == "":
        yield missing("name")
    yield from one_of(column, "type", _COLUMN_TYPES)
    yield from one_of(column, "format", _COLUMN_FORMATS.split())
    if not column.get("jsonPath", ".").startswith("."):
        yield Problem(("jsonPath",), "must start with a dot, as .spec.size does")


def _selectable(paths: list[str | None], root: Object) -> Iterator[Problem]:
    for index, path in enumerate(paths):
        if path is None:
            continue
        field = None if "[" in path else field_at(path, root)
        if path.split(".")[:2] == ["", "metadata"]:
            yield Problem((index, "jsonPath"), "must not lead into metadata")
        elif not field or field.get("type") not in ("boolean", "integer", "string"):
            message = "must lead by dots to a declared string, integer or boolean"
            yield Problem((index, "jsonPath"), message)
    for index in _repeats(paths):
        yield Problem((index, "jsonPath"), "is repeated", "duplicate")
    if len(set(paths)) > _MOST_SELECTABLE:
        yield Problem((), _TOO_MANY_SELECTABLE, "too-long")


def _conversion(conversion: Object, is_update: bool) -> Iterator[Problem]:
    yield from one_of(conversion, "strategy", ("None", "Webhook"))
    webhook = conversion.get("webhook", {})
    if conversion.get("strategy") == "Webhook":
        yield from inside("webhook", _webhook(webhook, is_update))
    elif "clientConfig" in webhook or webhook.get("conversionReviewVersions"):
        yield Problem(("webhook",), "needs `strategy: Webhook`", "forbidden")


def _webhook(webhook: Object, is_update: bool) -> Iterator[Problem]:
    key = "conversionReviewVersions"
    if key in webhook and {"v1", "v1beta1"}.isdisjoint(webhook[key]):
        yield Problem((key,), "must include v1 or v1beta1")
    yield from _formed(webhook, key, DNS_1035_LABEL)
    for index in _repeats(webhook.get(key, ())):
        yield Problem((key, index), "is repeated", "duplicate")
    yield from inside(
        "clientConfig", _client(webhook.get("clientConfig", {}), is_update)
    )


def _client(client: Object, is_update: bool) -> Iterator[Problem]:
    if ("url" in client) == ("service" in client):
        yield Problem((), "must have exactly one of url and service", "required")
    yield from _formed(client, "url", _URL)
    service = client.get("service", {})
    yield from (
        missing("service", k) for k in ("name", "namespace") if service.get(k) == ""
    )
    yield from inside("service", _formed(service, "path", _SERVICE_PATH))
    if not 0 < service.get("port", 443) < 2**16:
        yield Problem(("service", "port"), "must be from 1 to 65535")
    # A new CRD may hold a placeholder, for a controller to replace.
    bundle = b64decode(client.get("caBundle", "")) if is_update else b""
    if bundle and b"-----BEGIN CERTIFICATE-----" not in bundle:
        yield Problem(("caBundle",), _NO_CERTIFICATE)


def _formed(holder: Object, key: str, form: NameForm) -> Iterator[Problem]:
    """Checks a text, or each text of a list."""
    value = holder.get(key, [])
    if isinstance(value, list):
        wrong = (index for index, text in enumerate(value) if not form.test(text))
        yield from (Problem((key, index), form.message) for index in wrong)
    elif not form.test(value):
        yield Problem((key,), form.message)


def _repeats(values: Sequence[str | None]) -> list[int]:
    first: dict[str, int] = {}
    return [i for i, v in enumerate(values) if v and first.setdefault(v, i) != i]
