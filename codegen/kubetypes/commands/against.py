"""`--against`: what a change of release does to a team's own manifests."""

from collections import Counter
from collections.abc import Hashable, Sequence

from ..errors import listing
from ..progress import Progress
from ..report.changes import Effects, Report, Sort
from ..report.touched_manifests import touches
from ..report.verdicts import Finding, Verdict, Verdicts
from ..runtime.server.problems import Problem
from ..schemas import SchemaSet
from ..schemas.manifest_schemas import ManifestSchemas
from ..sources.documents import CRD_KIND
from ..sources.manifests import Manifest
from .validate import validate_manifests

_KIND_IS_GONE = Problem(
    ("kind",), "the new release lacks this kind in this version", "unknown-kind"
)
_RULES_UNKNOWN = (
    "The old side lacks its CEL rules, so a rule's problem that is listed as new may"
    " be from before."
)


def with_effects(
    report: Report,
    manifests: Sequence[Manifest],
    old: Sequence[SchemaSet],
    new: Sequence[SchemaSet],
    progress: Progress,
) -> Report:
    # A CRD among the manifests would stand in for both releases, so they go apart.
    crds = [m for m in manifests if m.identity.kind == CRD_KIND]
    others = [m for m in manifests if m.identity.kind != CRD_KIND]
    before, after = (_verdicts((crds, others), side, progress) for side in (old, new))
    reworded = {
        change.difference.old: change.difference.new
        for change in report.changes
        if change.difference.sort is Sort.RULE_REWORDED
    }
    introduced, existing, unknown = [], [], []
    rows = zip([*crds, *others], before.verdicts, after.verdicts, strict=True)
    for manifest, was, is_ in rows:
        if was.skipped and is_.skipped:
            unknown.append("/".join(is_.identity[:2]).strip("/") or "no kind")
        elif is_.skipped:
            gone = Finding(manifest.line_of(("kind",)), _KIND_IS_GONE)
            introduced.append(is_._replace(findings=[gone], skipped=False))
        else:
            added, kept = _new_and_existing(was, is_, reworded)
            introduced += [is_._replace(findings=added)] if added else []
            existing += [is_._replace(findings=kept)] if kept else []

    gaps = [*report.gaps, *after.warnings]
    if before.warnings and any(
        f.problem.reason == "rule" for v in introduced for f in v.findings
    ):
        gaps.append(_RULES_UNKNOWN)
    if unknown:
        kinds = listing(set(unknown), most=20)
        gaps.append(f"Documents not checked, as neither side has their kind: {kinds}.")
    graphs = [side.graph for side in (*old, *new)]
    touched = [*touches(report.changes, manifests, graphs)]
    effects = Effects(len(manifests) - len(unknown), introduced, existing, touched)
    return report._replace(gaps=gaps, effects=effects)


def _verdicts(
    batches: Sequence[Sequence[Manifest]], sets: Sequence[SchemaSet], progress: Progress
) -> Verdicts:
    found = [
        validate_manifests(
            batch, ManifestSchemas(sets), progress, ignore_unknown_kinds=True
        )
        for batch in batches
    ]
    verdicts = [verdict for part in found for verdict in part.verdicts]
    return Verdicts(verdicts, [warning for part in found for warning in part.warnings])


def _new_and_existing(
    was: Verdict, is_: Verdict, reworded: dict[str, str]
) -> tuple[list[Finding], list[Finding]]:
    """A value that was refused for a reason, and still is, has no new problem."""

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
