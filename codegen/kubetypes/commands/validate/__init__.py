"""`kubetypes validate`: the API server's verdict on each manifest of a repo."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ...config.validate import Exclusion, ValidateSettings
from ...errors import UserError
from ...progress import counting
from ...report.verdicts import UNKNOWN_KIND, Finding, Verdict, Verdicts
from ...runtime.model.errors import wrong_type
from ...runtime.model.secrets import follow
from ...runtime.server.problems import Problem, missing, warning
from ...runtime.server.schema import Node
from ...runtime.validate.verdict import missing_rules_warning, problems_in
from ...schemas.manifest_schemas import BadCrd, ManifestSchemas
from ...schemas.removed import is_built_in_group, why_not_served
from ...sources.documents import CRD_KIND, Document
from ...sources.manifests import Identity, Manifest
from .old_objects import Ambiguous, OldObjects
from .repo import read_repo
from .unknown_values import (
    ENCRYPTED,
    PLACEHOLDER,
    certain_problems,
    is_encrypted,
    with_placeholder_hint,
)

_CRD = "apiextensions.k8s.io/v1", CRD_KIND
_UNKNOWN_REMEDY = "; give its CRD as a PATH or --from, or use --ignore-unknown-kinds"
_DANGLING = Finding(1, warning((), "this link leads to no file"))
_PATCH_DIRECTIVES = (
    *("$patch", "$retainKeys"),
    *("$setElementOrder/", "$deleteFromPrimitiveList/"),
)


def validate_paths(
    paths: Sequence[str], schemas: ManifestSchemas, settings: ValidateSettings
) -> Verdicts:
    repo = read_repo(paths, settings)
    old = OldObjects(_old(settings), repo.manifests) if settings.old else None
    crds = (m for m in repo.manifests if m.identity[:2] == _CRD and not m.is_patch)
    schemas.add_applied(Document(crd.data, crd.file) for crd in crds)
    found = validate_manifests(repo.manifests, schemas, settings, old)
    links = (
        Verdict(str(link), Identity(), (), "that cannot be read", [_DANGLING])
        for link in repo.dangling_links
    )
    return found._replace(
        verdicts=[*found.verdicts, *links],
        excluded_files=repo.excluded,
        other_files=repo.other_files,
        fail_on_warning=settings.fail_on_warning,
    )


def _old(settings: ValidateSettings) -> list[Manifest]:
    manifests = []
    for path in dict.fromkeys(settings.old):
        moved = tuple(Exclusion(glob, Path(path)) for glob, _ in settings.exclude)
        found = read_repo([path], settings._replace(exclude=moved)).manifests
        if Path(path).is_dir():  # The old checkout may have a file that is now fixed.
            found = [manifest for manifest in found if not manifest.syntax_error]
        if not any(m.identity.name or m.syntax_error for m in found):
            raise UserError(
                f"--old {path} holds no object; did the command that wrote it fail?"
                " If nothing exists yet, drop --old"
            )
        manifests += found
    return manifests


def validate_manifests(
    manifests: Sequence[Manifest],
    schemas: ManifestSchemas,
    settings: ValidateSettings,
    old: OldObjects | None = None,
) -> Verdicts:
    """One verdict for each manifest, in order."""
    judge = _Judge(schemas, settings, old)
    # Schemas are fetched as kinds are met, and no verdict may depend on their order.
    for manifest in {m.identity[:2]: m for m in manifests}.values():
        if all(manifest.identity[:2]) and not judge.why_skipped(manifest):
            with suppress(BadCrd):
                judge.nodes(manifest)
    verdicts = [*map(judge.verdict, counting("checking", manifests))]
    lacking = (node for node in schemas.used() if node.lacks_cel)
    notes = [*schemas.notes, *map(missing_rules_warning, lacking)]
    return Verdicts(verdicts, notes, has_old=old is not None)


class _Judge:
    def __init__(
        self,
        schemas: ManifestSchemas,
        settings: ValidateSettings,
        old: OldObjects | None,
    ) -> None:
        self._schemas, self._settings, self._old = schemas, settings, old
        self._skip = {k.strip() for kinds in settings.skip for k in kinds.split(",")}
        self._why_refused = cache(self._why_kind_is_refused)

    def verdict(self, manifest: Manifest) -> Verdict:
        if why := self.why_skipped(manifest):
            return _skipped(manifest, why)
        if manifest.syntax_error:
            return _located(manifest, [Problem((), manifest.syntax_error, "syntax")])
        try:
            nodes = self.nodes(manifest)
        except BadCrd as error:
            message = f"its CRD cannot be read: {error}"
            return _located(manifest, [Problem(("kind",), message)])
        if nodes:
            return self._checked(manifest, nodes)
        if manifest.has_target:
            return _skipped(manifest, UNKNOWN_KIND)
        if all(manifest.identity[:2]):
            if why := self._why_refused(*manifest.identity[:2]):
                return _located(manifest, [Problem(("kind",), why, "unknown-kind")])
            return _skipped(manifest, UNKNOWN_KIND)
        if self._settings.ignore_unknown_kinds and _names_no_kind(manifest):
            return _skipped(manifest, UNKNOWN_KIND)
        return _located(manifest, [*_identity_problems(manifest.data)])

    def why_skipped(self, manifest: Manifest) -> str:
        api_version, kind, _, _ = manifest.identity
        if kind and not self._skip.isdisjoint((kind, f"{api_version}/{kind}")):
            return "as asked"
        unknown = self._unknown_values(manifest)
        if unknown and (unknown.search(api_version) or unknown.search(kind)):
            return "whose kind is encrypted or a placeholder"
        return ""

    def nodes(self, manifest: Manifest) -> list[tuple[str, Node]]:
        api_version, kind, _, _ = manifest.identity
        if manifest.has_target:
            versions = self._schemas.versions_of(None, kind)
            api_version = versions[0] if len(versions) == 1 else api_version
        if not (api_version and kind):
            return []
        return self._schemas.nodes(api_version, kind, manifest.file)

    def _why_kind_is_refused(self, api_version: str, kind: str) -> str:
        """Empty if it is skipped. No option skips a wrong kind in a built-in group."""
        schemas, group = self._schemas, api_version.rpartition("/")[0]
        if group or re.match(r"v\d", api_version, re.IGNORECASE):
            is_mistake = schemas.is_built_in_group(group)
        else:
            is_mistake = schemas.is_built_in_group(api_version)  # It lacks a version.
        # A CRD's group has a dot, so `app/v1` with a known kind is a typo. So is
        # `networking.k8.io`, but `scheduling.x-k8s.io` is a group of its own.
        groups = [v.rpartition("/")[0] for v in schemas.versions_of(None, kind)]
        is_mistake |= any(map(is_built_in_group, _near(group, groups)))
        if is_mistake or schemas.versions_of(group if "." in group else None, kind):
            removal = why_not_served(api_version, kind, schemas.release)
            return removal or schemas.why_unknown(api_version, kind)
        if self._settings.ignore_unknown_kinds:
            return ""
        return schemas.why_unknown(api_version, kind) + _UNKNOWN_REMEDY

    def _unknown_values(self, manifest: Manifest) -> re.Pattern[str] | None:
        patterns = [ENCRYPTED] if is_encrypted(manifest.document) else []
        patterns += [PLACEHOLDER] if self._settings.placeholders else []
        return re.compile("|".join(p.pattern for p in patterns)) if patterns else None

    def _checked(self, manifest: Manifest, nodes: list[tuple[str, Node]]) -> Verdict:
        """Of several CRDs that are equally near, any may be the one that is applied."""
        old, problems = self._before(manifest)
        by_crd = [(file, self._problems(manifest, node, old)) for file, node in nodes]
        sets = [(file, {*found}) for file, found in by_crd]
        for number, (file, found) in enumerate(by_crd):
            for problem in found:
                if rival := next((f for f, its in sets if problem not in its), ""):
                    other = "another there" if rival == file else f"the one in {rival}"
                    note = f" (by the CRD in {file}; {other} differs)"
                    problems.append(replace(problem, message=problem.message + note))
                elif number == 0:
                    problems.append(problem)
        verdict = _located(manifest, problems, nodes[0][1])
        return verdict._replace(is_update=old is not None)

    def _problems(self, manifest: Manifest, node: Node, old: Any) -> list[Problem]:
        def check(data: Any) -> list[Problem]:
            if manifest.is_patch:
                found = problems_in(_without_directives(data), node)
                return [p for p in found if p.reason in ("unknown-field", "type")]
            found = problems_in(data, node, old, warnings=True)
            if manifest.identity[:2] == _CRD:
                from ...crd_checks import crd_problems

                found += crd_problems(data, node, old)
            return found

        data = _without_sops(manifest.data)
        if unknown := self._unknown_values(manifest):
            problems = certain_problems(check, data, node, old, unknown)
        else:
            problems = check(data)
        if self._settings.placeholders:
            return problems
        return [with_placeholder_hint(problem, data) for problem in problems]

    def _before(self, manifest: Manifest) -> tuple[Any, list[Problem]]:
        """The object that the manifest updates, or why none can be used."""
        if self._old is None or manifest.is_patch:
            return None, []
        try:
            old = self._old.before(manifest)
        except Ambiguous as error:
            return None, [Problem(("metadata", "name"), str(error), "duplicate")]
        if old and old.identity.api_version != manifest.identity.api_version:
            message = (
                f"--old has this object as {old.identity.api_version}, so it was not"
                " checked as an update"
            )
            return None, [warning(("apiVersion",), message)]
        return old and _without_sops(old.data), []


def _near(name: str, known: Sequence[str]) -> list[str]:
    from difflib import get_close_matches

    return get_close_matches(name, known, cutoff=0.96) if name else []


def _without_sops(data: Any) -> Any:
    return (
        {k: v for k, v in data.items() if k != "sops"} if is_encrypted(data) else data
    )


def _without_directives(patch: Any) -> Any:
    if isinstance(patch, list):
        return [*map(_without_directives, patch)]
    if not isinstance(patch, dict):
        return patch
    keys = (key for key in patch if not key.startswith(_PATCH_DIRECTIVES))
    return {key: _without_directives(patch[key]) for key in keys}


def _identity_problems(data: Any) -> Iterator[Problem]:
    if not isinstance(data, dict):
        yield Problem((), wrong_type(data, dict).reason, "type")
        return
    for key in ("apiVersion", "kind"):
        if data.get(key) in (None, ""):
            yield missing(key)
        elif not isinstance(data[key], str):
            yield Problem((key,), wrong_type(data[key], str).reason, "type")


def _names_no_kind(manifest: Manifest) -> bool:
    """As a values file does. An item of a List must name one."""
    keys = manifest.data if isinstance(manifest.data, dict) else ()
    return not (manifest.steps or {"apiversion", "kind"} & {*map(str.lower, keys)})


def _skipped(manifest: Manifest, why: str) -> Verdict:
    is_opaque = ENCRYPTED.search(manifest.identity.kind)
    return Verdict(
        manifest.file, Identity() if is_opaque else manifest.identity, (), why
    )


def _located(
    manifest: Manifest, problems: Sequence[Problem], node: Node | None = None
) -> Verdict:
    found = [(manifest.line_of(problem.steps), problem) for problem in problems]
    found += manifest.repeated_keys()
    refusals: list[Finding] = []
    warnings: list[Finding] = []
    for line, problem in sorted(found, key=lambda pair: pair[0]):
        shown = replace(problem, steps=follow(manifest.data, problem.steps, node)[0])
        is_warning = problem.severity == "warning"
        (warnings if is_warning else refusals).append(Finding(line, shown))
    return Verdict(manifest.file, manifest.identity, refusals, warnings=warnings)
