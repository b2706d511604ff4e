"""Gives each manifest the verdict that a generated package's `validate` would."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..errors import UserError
from ..lock import Lock
from ..progress import Progress
from ..report.verdicts import Finding, Verdict, Verdicts
from ..runtime.model.errors import UnknownKind, wrong_type
from ..runtime.server.problems import Problem, missing
from ..runtime.validate.verdict import missing_rules_warning, problems_in
from ..sources.documents import CRD_KIND, Document
from ..sources.manifests import Manifest
from .kind_schemas import KindSchemas
from .old_objects import OldObjects

_UNKNOWN_REMEDY = "; give its CRD as a PATH or --from, or use --ignore-unknown-kinds"


def validate_manifests(
    manifests: Sequence[Manifest],
    locks: Sequence[Lock],
    progress: Progress,
    *,
    old: Sequence[Manifest] = (),
    ignore_unknown_kinds: bool = False,
) -> Verdicts:
    """A manifest that names an object of `old` is an update, and any other a create."""
    schemas, stored = KindSchemas(locks, _crds_among(manifests)), OldObjects(old)
    verdicts = []
    for number, manifest in enumerate(manifests):
        if number % 100 == 0:
            progress(f"checking {number:,}/{len(manifests):,}")
        problems = _problems(manifest, schemas, stored.before(manifest))
        skipped = ignore_unknown_kinds and _is_foreign(manifest, problems)
        findings = () if skipped else _located(problems, manifest)
        verdicts.append(Verdict(manifest.file, manifest.identity, findings, skipped))
    lacking = (node for node in schemas.used() if node.lacks_cel)
    return Verdicts(verdicts, [*map(missing_rules_warning, lacking)])


def _crds_among(manifests: Sequence[Manifest]) -> Iterator[Document]:
    for manifest in manifests:
        if manifest.identity[:2] == ("apiextensions.k8s.io/v1", CRD_KIND):
            yield Document(manifest.data, manifest.file)


def _problems(manifest: Manifest, schemas: KindSchemas, old: Any) -> list[Problem]:
    data, (api_version, kind, _, _) = manifest.data, manifest.identity
    if manifest.syntax_error:
        return [Problem((), manifest.syntax_error, "syntax")]
    if not (api_version and kind):
        return [*_identity_problems(data)]
    try:
        node = schemas.node(api_version, kind, manifest.file)
    except UnknownKind as error:
        return [Problem(("kind",), error.reason + _UNKNOWN_REMEDY, "unknown-kind")]
    except UserError as error:
        return [Problem(("kind",), f"its CRD cannot be read: {error}")]
    return problems_in(data, node, old)


def _identity_problems(data: Any) -> Iterator[Problem]:
    if not isinstance(data, dict):
        yield Problem((), wrong_type(data, dict).reason, "type")
        return
    for key in ("apiVersion", "kind"):
        if data.get(key) in (None, ""):
            yield missing(key)
        elif not isinstance(data[key], str):
            yield Problem((key,), wrong_type(data[key], str).reason, "type")


def _is_foreign(manifest: Manifest, problems: Sequence[Problem]) -> bool:
    """Whether its kind is unknown or absent, as in a chart's values file."""
    data = manifest.data
    if isinstance(data, dict) and data.keys() & {"apiVersion", "kind"}:
        return any(problem.reason == "unknown-kind" for problem in problems)
    return not manifest.syntax_error and not manifest.steps


def _located(problems: Sequence[Problem], manifest: Manifest) -> list[Finding]:
    found = [(manifest.line_of(problem.steps), problem) for problem in problems]
    found += manifest.repeated_keys()
    found.sort(key=lambda pair: pair[0])
    if manifest.identity.kind == "Secret":
        return [Finding(line, _outside_values(problem)) for line, problem in found]
    return [Finding(*pair) for pair in found]


def _outside_values(problem: Problem) -> Problem:
    """A slip in a Secret's YAML, as in `{password:hunter2}`, makes a key of a value."""
    match problem.steps:
        case ["data" | "stringData" as field, str(key), *_]:
            is_key = key.replace("-", "").replace("_", "").replace(".", "").isalnum()
            steps = (field, key) if is_key else (field,)
            return Problem(steps, problem.message, problem.reason)
    return problem
