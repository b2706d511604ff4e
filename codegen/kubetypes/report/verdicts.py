"""What `validate` found, as text, JSON, JUnit XML or GitHub's annotations."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ..runtime.server.problems import Problem
from ..sources.manifests import Identity
from . import counted, printable

UNKNOWN_KIND = "of unknown kinds"

_VERDICTS_JSON_FORMAT = 1
_LONGEST_NAME = 253


class Finding(NamedTuple):
    line: int
    problem: Problem


class Verdict(NamedTuple):
    """The result for one object, or for a part of a file that could not be read."""

    file: str
    identity: Identity
    findings: Sequence[Finding] = ()
    """Why the server would refuse it."""
    skipped: str = ""
    """Why it was not checked, in words that follow "Skipped 3"."""
    warnings: Sequence[Finding] = ()
    is_update: bool = False

    @property
    def is_unknown_kind(self) -> bool:
        reasons = (finding.problem.reason for finding in self.findings)
        return self.skipped == UNKNOWN_KIND or "unknown-kind" in reasons


class Verdicts(NamedTuple):
    verdicts: Sequence[Verdict]
    notes: Sequence[str]
    """Warnings about the whole run."""
    has_old: bool = False
    excluded_files: int = 0
    other_files: int = 0
    """Those that hold no manifest, such as a chart's templates."""
    fail_on_warning: bool = False

    @property
    def fails(self) -> bool:
        noted = self.fail_on_warning and self.notes
        return bool(noted or any(map(self.failures, self.verdicts)))

    def failures(self, verdict: Verdict) -> Sequence[Finding]:
        return _all_findings(verdict) if self.fail_on_warning else verdict.findings

    def count(self, field: str) -> int:
        """How many of the verdicts have that field set."""
        return sum(bool(getattr(verdict, field)) for verdict in self.verdicts)


def _all_findings(verdict: Verdict) -> list[Finding]:
    return sorted([*verdict.findings, *verdict.warnings], key=lambda found: found.line)


def _verdicts_as_text(found: Verdicts) -> str:
    lines = (finding_line(v, f) for v in found.verdicts for f in _all_findings(v))
    return "\n".join([*lines, _totals(found)])


def _verdicts_as_json(found: Verdicts) -> str:
    warnings = [(v, finding) for v in found.verdicts for finding in v.warnings]
    report = {
        "format": _VERDICTS_JSON_FORMAT,
        "documents": len(found.verdicts),
        "refused": found.count("findings"),
        "skipped": found.count("skipped"),
        "updates": found.count("is_update"),
        "excludedFiles": found.excluded_files,
        "otherFiles": found.other_files,
        "skippedKinds": sum(_skipped_kinds(found).values(), Counter[str]()),
        "warnings": [*found.notes, *(finding_line(*pair) for pair in warnings)],
        "warningDetails": [finding_record(*pair) for pair in warnings],
        "problems": [finding_record(v, f) for v in found.verdicts for f in v.findings],
    }
    return json.dumps(report, indent=2)


def _verdicts_as_junit(found: Verdicts) -> str:
    """A suite for each file, and a case for each document."""
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    def counts(verdicts: Sequence[Verdict]) -> dict[str, str]:
        failed = [bool(found.failures(verdict)) for verdict in verdicts]
        skipped = (v for v in verdicts if v.skipped and not found.failures(v))
        numbers = len(verdicts), sum(failed), 0, len([*skipped])
        names = "tests", "failures", "errors", "skipped"
        return dict(zip(names, map(str, numbers), strict=True))

    root = Element("testsuites", counts(found.verdicts), name="kubetypes validate")
    for file, group in groupby(found.verdicts, lambda verdict: printable(verdict.file)):
        verdicts = [*group]
        suite = SubElement(root, "testsuite", counts(verdicts), name=file)
        for verdict, name in zip(verdicts, _case_names(verdicts), strict=True):
            case = SubElement(suite, "testcase", name=name, classname=file, file=file)
            text = "\n".join(finding_line(verdict, f) for f in _all_findings(verdict))
            if failures := found.failures(verdict):
                first = printable(str(failures[0].problem))
                SubElement(case, "failure", message=first).text = text
                continue
            if verdict.skipped:
                SubElement(case, "skipped", message=f"Skipped 1 {verdict.skipped}")
            if text:
                SubElement(case, "system-out").text = text
    indent(root)
    # With every other character escaped, no terminal's encoding can spoil it.
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root).decode()


def _case_names(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """GitLab shows only the first of the cases that share a name."""
    taken = {""}
    for number, verdict in enumerate(verdicts, 1):
        name = printable(object_name(verdict.identity))
        while name in taken:
            name = f"{name} (document {number})" if name else f"document {number}"
        taken.add(name)
        yield name


def _verdicts_as_github(found: Verdicts) -> str:
    def data(text: str) -> str:
        return printable(text).replace("%", "%25").replace("##[", "##\\[")

    def value(text: str) -> str:
        return data(text).replace(":", "%3A").replace(",", "%2C")

    # GitHub annotates only the first few, and its log shows nothing but the message.
    lines = [
        f"::{finding.problem.severity} file={value(verdict.file)},line={finding.line},"
        f"title={value(object_name(verdict.identity) or 'kubetypes')}"
        f"::{data(finding_line(verdict, finding))}"
        for verdict in found.verdicts
        for finding in _all_findings(verdict)
    ]
    return "\n".join([*lines, data(_totals(found))])


VERDICT_FORMATS = {
    "text": _verdicts_as_text,
    "json": _verdicts_as_json,
    "junit": _verdicts_as_junit,
    "github": _verdicts_as_github,
}


def finding_record(verdict: Verdict, finding: Finding) -> dict[str, object]:
    line, problem = finding
    return {
        "file": verdict.file,
        "line": line,
        "apiVersion": verdict.identity.api_version,
        "kind": verdict.identity.kind,
        "namespace": verdict.identity.namespace,
        "name": verdict.identity.name,
        "path": problem.path,
        "steps": problem.steps,
        "reason": problem.reason,
        "message": problem.message,
    }


def finding_line(verdict: Verdict, finding: Finding) -> str:
    line, problem = finding
    parts = (
        f"{verdict.file}:{line}",
        "warning" if problem.severity == "warning" else "",
        object_name(verdict.identity),
        str(replace(problem, severity="error")),
    )
    return printable(": ".join(filter(None, parts)))


def object_name(identity: Identity) -> str:
    _, kind, namespace, name = (text[:_LONGEST_NAME] for text in identity)
    return f"{kind} {f'{namespace}/{name}' if namespace and name else name}".strip()


def _skipped_kinds(found: Verdicts) -> dict[str, Counter[str]]:
    """By the reason for skipping them."""
    kinds: dict[str, Counter[str]] = {}
    for verdict in found.verdicts:
        if verdict.skipped:
            kind = " ".join(text[:_LONGEST_NAME] for text in verdict.identity[:2])
            kinds.setdefault(verdict.skipped, Counter())[kind.strip() or "no kind"] += 1
    return kinds


def _totals(found: Verdicts) -> str:
    checked = counted(len(found.verdicts) - found.count("skipped"), "document")
    if found.has_old:
        checked += f" ({counted(found.count('is_update'), 'update')})"
    sentences = [f"No problems in {checked}."]
    if refused := found.count("findings"):
        problems = counted(sum(len(v.findings) for v in found.verdicts), "problem")
        sentences = [f"{problems} in {refused:,} of {checked}."]
    if warnings := sum(len(v.warnings) for v in found.verdicts):
        sentences.append(f"{counted(warnings, 'warning')}.")
    for why, kinds in _skipped_kinds(found).items():
        names = ", ".join(
            f"{kind} ({count:,})" for kind, count in sorted(kinds.items())
        )
        sentences.append(f"Skipped {kinds.total():,} {why}: {names}.")
    if found.other_files:
        files = counted(found.other_files, "file")
        sentences.append(f"Left out {files} of kustomize or Helm.")
    if found.excluded_files:
        sentences.append(f"Excluded {counted(found.excluded_files, 'file')}.")
    return printable(" ".join(sentences))
