"""All of a CRD but its schemas, in the language of the built-in rules."""

import re
from base64 import b64decode
from collections.abc import Iterator

from ..runtime.model.reading import Object
from ..runtime.rules import language as r
from ..runtime.rules.forms import PORT
from ..runtime.server.names import DNS_1035_LABEL, DNS_SUBDOMAIN
from ..runtime.server.problems import Problem
from .contents import field_at

_APPROVAL = "api-approved.kubernetes.io"
_IS_APPROVAL = re.compile(r"unapproved|[A-Za-z][-+.\w]*://[^/\s]+(/|\Z)").match
_IS_PROTECTED = re.compile(r"(.*\.)?(k8s|kubernetes)\.io").fullmatch
_IS_URL = re.compile(r"(?i:https)://[^/?#@\s]+(/[^?#]*)?\??#?").fullmatch
_COLUMN_FORMATS = "byte date date-time double float int32 int64 password"


def _name(crd: Object) -> Iterator[Problem]:
    plural, group = r.get(crd, "spec.names.plural"), r.get(crd, "spec.group")
    if plural and group and r.get(crd, "metadata.name") != f"{plural}.{group}":
        message = f"must be the plural and the group: {plural}.{group}"
        yield Problem(("metadata", "name"), message)


def _approval(crd: Object) -> Iterator[Problem]:
    approval = r.get(crd, "metadata.annotations", {}).get(_APPROVAL, "")
    if _IS_PROTECTED(r.get(crd, "spec.group", "")) and not _IS_APPROVAL(approval):
        message = "must be a URL or start with 'unapproved', in a group of Kubernetes"
        yield Problem(("metadata", "annotations", _APPROVAL), message)


def _list_kind(names: Object) -> Iterator[Problem]:
    kind = names.get("kind", "")
    name = names.get("listKind") or f"{kind}List"
    if _is_kind(kind) and (name == kind or not _is_kind(name)):
        yield Problem(("listKind",), f"must differ from the kind, and {_KIND}")


def _is_kind(name: str) -> object:
    return DNS_1035_LABEL.test(name.lower())


def _selectable(version: Object) -> Iterator[Problem]:
    root = r.get(version, "schema.openAPIV3Schema", {})
    for steps, path in r.select(version, "selectableFields[].jsonPath"):
        field = {} if "[" in path else field_at(path, root) or {}
        if path.split(".")[:2] == ["", "metadata"]:
            yield Problem(steps, "must not lead into metadata")
        elif field.get("type") not in ("boolean", "integer", "string"):
            yield Problem(steps, "must lead by dots to a string, integer or boolean")


def _starting(*starts: str) -> r.Rule:
    message = f"must start with {' or '.join(map(repr, starts))}"
    return r.must(lambda path: path.startswith(starts), message)


def _is_service_path(path: str) -> bool:
    root, *segments = path.removesuffix("/").split("/")
    return not root and all(map(DNS_SUBDOMAIN.test, segments))


_KIND = "be a letter and then at most 62 letters, digits or inner '-'"
_NAMES: r.Rule = [
    {"plural singular shortNames[] categories[]": DNS_1035_LABEL},
    {"kind": r.must(_is_kind, f"must {_KIND}")},
    _list_kind,
]
_COLUMN: r.Rule = [
    r.required("name"),
    {
        "type": r.only("boolean", "date", "integer", "number", "string"),
        "format": r.only(*_COLUMN_FORMATS.split()),
        "jsonPath": _starting("."),
    },
]
_SCALE: r.Rule = [
    {"specReplicasPath": _starting(".spec.")},
    {"statusReplicasPath": _starting(".status.")},
    r.unless(
        r.equals("labelSelectorPath", ""),
        {"labelSelectorPath": _starting(".spec.", ".status.")},
    ),
]
_VERSION: r.Rule = [
    r.required("schema"),
    r.unless(r.equals("deprecated", True), r.forbidden("deprecationWarning")),
    {
        "name": DNS_1035_LABEL,
        "schema": r.required("openAPIV3Schema"),
        "deprecationWarning": r.must(
            lambda text: text.isprintable() and 0 < len(text.encode()) <= 256,
            "must be one printable line of 1 to 256 bytes",
        ),
        "subresources.scale": _SCALE,
        "additionalPrinterColumns[]": _COLUMN,
        "selectableFields": r.unless_stored(r.at_most(8)),
    },
    _selectable,
    r.unique("selectableFields[].jsonPath"),
]
_CLIENT: r.Rule = [
    r.exactly_one("url service"),
    {
        "url": r.must(_IS_URL, "must be an https URL with no user, query or fragment"),
        "service": r.required("name namespace"),
        "service.port": PORT,
        "service.path": r.must(_is_service_path, "must be /A/B, of DNS subdomains"),
    },
]
_WEBHOOK: r.Rule = [
    r.required("clientConfig"),
    r.unique("conversionReviewVersions[]"),
    {
        "clientConfig": _CLIENT,
        "conversionReviewVersions[]": DNS_1035_LABEL,
        "conversionReviewVersions": r.must(
            {"v1", "v1beta1"}.intersection, "must include v1 or v1beta1"
        ),
    },
]
_BY_WEBHOOK = r.equals("strategy", "Webhook")
_CONVERSION: r.Rule = [
    {"strategy": r.only("None", "Webhook")},
    r.when(_BY_WEBHOOK, r.required("webhook"), {"webhook": _WEBHOOK}),
    r.unless(
        _BY_WEBHOOK,
        r.forbidden("webhook.clientConfig webhook.conversionReviewVersions[]"),
    ),
]
_SPEC: r.Rule = {
    "group": [DNS_SUBDOMAIN, r.must(lambda group: "." in group, "must have a dot")],
    "scope": r.only("Cluster", "Namespaced"),
    "names": _NAMES,
    "preserveUnknownFields": r.unless_stored(r.only(False)),
    "conversion": _CONVERSION,
    "versions": r.must(
        lambda versions: sum(each.get("storage", 0) for each in versions) == 1,
        "exactly one must have `storage: true`",
    ),
    "versions[]": _VERSION,
}
CRD: r.Rule = [
    _name,
    r.unless_stored(_approval),
    {"spec": _SPEC},
    r.unique("spec.versions[].name"),
]
_CERTIFICATE = r.must(
    lambda text: not text or b"-----BEGIN CERTIFICATE-----" in b64decode(text),
    "must hold a certificate in PEM form",
)
UPDATED_CRD: r.Rule = [
    CRD,
    # A new one may hold a placeholder, for a controller to replace.
    r.unless_stored({"spec.conversion.webhook.clientConfig.caBundle": _CERTIFICATE}),
]
