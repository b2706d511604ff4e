"""`--against`: what a change of release does to a team's own manifests."""

from collections import Counter
from collections.abc import Hashable, Sequence

from ..config.load import Config
from ..config.validate import validate_settings
from ..errors import listing
from ..report.changes import Effects, Report, Sort
from ..report.touched_manifests import touches
from ..report.verdicts import Finding, Verdict
from ..runtime.server.problems import Problem
from ..schemas.manifest_schemas import ManifestSchemas
from ..schemas.removed import why_not_served
from .validate import validate_manifests
from .validate.repo import read_repo

_KIND_IS_GONE = "the new release lacks this kind in this version"
_RULES_UNKNOWN = (
    "The old side lacks its CEL rules, so a rule's problem that is listed as new may"
    " be from before."
)


def with_effects(
    report: Report,
    paths: Sequence[str],
    config: Config | None,
    old: ManifestSchemas,
    new: ManifestSchemas,
) -> Report:
    """Reads the files that `validate` would, and checks them on each side."""
    settings = validate_settings(config, ignore_unknown_kinds=True)
    manifests = read_repo(paths, settings).manifests
    graphs = [each.graph for each in (*old.sets, *new.sets)]
    before, after = (validate_manifests(manifests, s, settings) for s in (old, new))
    reworded = {
        change.difference.old: change.difference.new
        for change in report.changes
        if change.difference.sort is Sort.RULE_REWORDED
    }
    introduced, existing, unknown, checked = [], [], set(), []
    rows = zip(manifests, before.verdicts, after.verdicts, strict=True)
    for manifest, was, is_ in rows:
        api_version, kind, _, _ = is_.identity
        if is_.is_unknown_kind and not was.is_unknown_kind:
            message = why_not_served(api_version, kind, new.release) or _KIND_IS_GONE
            gone = Problem(("kind",), message, "unknown-kind")
            is_ = is_._replace(
                findings=[Finding(manifest.line_of(gone.steps), gone)], skipped=""
            )
        if is_.skipped:
            if is_.is_unknown_kind:
                unknown.add(f"{api_version}/{kind}".strip("/") or "no kind")
            continue
        checked.append(manifest)
        added, kept = _new_and_existing(was, is_, reworded)
        introduced += [is_._replace(findings=added)] if added else []
        existing += [is_._replace(findings=kept)] if kept else []

    gaps = [*report.gaps, *after.notes]
    if any(node.lacks_cel for node in old.used()) and any(
        f.problem.reason == "rule" for v in introduced for f in v.findings
    ):
        gaps.append(_RULES_UNKNOWN)
    if unknown:
        kinds = listing(unknown, most=20)
        gaps.append(f"Documents not checked, as neither side has their kind: {kinds}.")
    touched = [*touches(report.changes, checked, graphs)]
    effects = Effects(len(checked), introduced, existing, touched)
    return report._replace(gaps=gaps, effects=effects)


def _new_and_existing(
    was: Verdict, is_: Verdict, reworded: dict[str, str]
) -> tuple[list[Finding], list[Finding]]:
    """A problem is not new if the old side had one of that reason at that path."""

    def key(problem: Problem, message: str) -> Hashable:
        # Only its message tells one rule from another.
        return problem.steps, problem.reason, message * (problem.reason == "rule")

    had = Counter(key(p, reworded.get(p.message, p.message)) for _, p in was.findings)
    same = {finding.problem for finding in was.findings}
    added, kept = [], []
    for finding in sorted(is_.findings, key=lambda f: f.problem not in same):
        identity = key(finding.problem, finding.problem.message)
        if had[identity] > 0 or finding.problem in same:
            had[identity] -= 1
            kept.append(finding)
        else:
            added.append(finding)
    return added, sorted(kept, key=lambda finding: finding.line)
