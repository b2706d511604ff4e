"""What `validate` found, as text, JSON, JUnit XML or GitHub's annotations."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..runtime.operations.validation.problems import Problem
from ..sources.manifests import Identity
from .printable import printable

JSON_FORMAT = 1

_LONGEST_NAME = 253


class Finding(NamedTuple):
    line: int
    problem: Problem


class Verdict(NamedTuple):
    """On one object, or on a part of a file that could not be read."""

    file: str
    identity: Identity
    findings: Sequence[Finding] = ()
    skipped: bool = False


class Verdicts(NamedTuple):
    verdicts: Sequence[Verdict]
    warnings: Sequence[str]

    @property
    def refused(self) -> int:
        return sum(bool(verdict.findings) for verdict in self.verdicts)

    @property
    def skipped(self) -> int:
        return sum(verdict.skipped for verdict in self.verdicts)

    def findings(self) -> Iterator[tuple[Verdict, Finding]]:
        return ((v, finding) for v in self.verdicts for finding in v.findings)


def as_text(found: Verdicts) -> str:
    return "\n".join([*(_line(*pair) for pair in found.findings()), _totals(found)])


def as_json(found: Verdicts) -> str:
    problems = [
        {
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
        for verdict, (line, problem) in found.findings()
    ]
    totals = {
        "documents": len(found.verdicts),
        "refused": found.refused,
        "skipped": found.skipped,
    }
    rest = {"warnings": found.warnings, "problems": problems}
    return json.dumps({"format": JSON_FORMAT, **totals, **rest}, indent=2)


def as_junit(found: Verdicts) -> str:
    """A suite for each file, and a case for each document."""
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    def counts(part: Verdicts) -> dict[str, str]:
        numbers = len(part.verdicts), part.refused, 0, part.skipped
        names = "tests", "failures", "errors", "skipped"
        return dict(zip(names, map(str, numbers), strict=True))

    root = Element("testsuites", counts(found), name="kubetypes validate")
    for file, group in groupby(found.verdicts, lambda verdict: printable(verdict.file)):
        part = Verdicts([*group], ())
        suite = SubElement(root, "testsuite", counts(part), name=file)
        for number, verdict in enumerate(part.verdicts, 1):
            name = printable(_subject(verdict)) or f"document {number}"
            case = SubElement(suite, "testcase", name=name, classname=file, file=file)
            if verdict.skipped:
                SubElement(case, "skipped", message="its kind is unknown")
            elif verdict.findings:
                first = printable(str(verdict.findings[0].problem))
                lines = (_line(verdict, finding) for finding in verdict.findings)
                SubElement(case, "failure", message=first).text = "\n".join(lines)
    indent(root)
    # With every other character escaped, no terminal's encoding can spoil it.
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root).decode()


def as_github(found: Verdicts) -> str:
    def data(text: str) -> str:
        return printable(text).replace("%", "%25").replace("##[", "##\\[")

    def value(text: str) -> str:
        return data(text).replace(":", "%3A").replace(",", "%2C")

    lines = [
        f"::error file={value(verdict.file)},line={line},"
        f"title={value(_subject(verdict) or 'kubetypes')}::{data(str(problem))}"
        for verdict, (line, problem) in found.findings()
    ]
    return "\n".join([*lines, _totals(found)])


FORMATS = {"text": as_text, "json": as_json, "junit": as_junit, "github": as_github}


def _line(verdict: Verdict, finding: Finding) -> str:
    parts = f"{verdict.file}:{finding.line}", _subject(verdict), str(finding.problem)
    return printable(": ".join(filter(None, parts)))


def _subject(verdict: Verdict) -> str:
    _, kind, namespace, name = (text[:_LONGEST_NAME] for text in verdict.identity)
    return f"{kind} {f'{namespace}/{name}' if namespace and name else name}".strip()


def _totals(found: Verdicts) -> str:
    def count(number: int, noun: str) -> str:
        return f"{number:,} {noun}{'' if number == 1 else 's'}"

    checked = count(len(found.verdicts) - found.skipped, "document")
    rest = f" Skipped {found.skipped:,} of unknown kinds." if found.skipped else ""
    if not found.refused:
        return f"No problems in {checked}.{rest}"
    problems = count(sum(1 for _ in found.findings()), "problem")
    return f"{problems} in {found.refused:,} of {checked}.{rest}"
