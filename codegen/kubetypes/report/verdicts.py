"""What `validate` found, as text, JSON, JUnit XML or GitHub's annotations."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..runtime.server.problems import Problem
from ..sources.manifests import Identity
from .wording import counted, printable

_VERDICTS_JSON_FORMAT = 1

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


def _verdicts_as_text(found: Verdicts) -> str:
    return "\n".join(
        [*(finding_line(*pair) for pair in found.findings()), _verdict_totals(found)]
    )


def _verdicts_as_json(found: Verdicts) -> str:
    problems = [finding_record(*pair) for pair in found.findings()]
    totals = {
        "documents": len(found.verdicts),
        "refused": found.refused,
        "skipped": found.skipped,
    }
    rest = {"warnings": found.warnings, "problems": problems}
    return json.dumps({"format": _VERDICTS_JSON_FORMAT, **totals, **rest}, indent=2)


def _verdicts_as_junit(found: Verdicts) -> str:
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
            name = printable(object_name(verdict.identity)) or f"document {number}"
            case = SubElement(suite, "testcase", name=name, classname=file, file=file)
            if verdict.skipped:
                SubElement(case, "skipped", message="its kind is unknown")
            elif verdict.findings:
                first = printable(str(verdict.findings[0].problem))
                lines = (finding_line(verdict, finding) for finding in verdict.findings)
                SubElement(case, "failure", message=first).text = "\n".join(lines)
    indent(root)
    # With every other character escaped, no terminal's encoding can spoil it.
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root).decode()


def _verdicts_as_github(found: Verdicts) -> str:
    def data(text: str) -> str:
        return printable(text).replace("%", "%25").replace("##[", "##\\[")

    def value(text: str) -> str:
        return data(text).replace(":", "%3A").replace(",", "%2C")

    lines = [
        f"::error file={value(verdict.file)},line={line},"
        f"title={value(object_name(verdict.identity) or 'kubetypes')}"
        f"::{data(str(problem))}"
        for verdict, (line, problem) in found.findings()
    ]
    return "\n".join([*lines, _verdict_totals(found)])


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
    parts = (
        f"{verdict.file}:{finding.line}",
        object_name(verdict.identity),
        str(finding.problem),
    )
    return printable(": ".join(filter(None, parts)))


def object_name(identity: Identity) -> str:
    _, kind, namespace, name = (text[:_LONGEST_NAME] for text in identity)
    return f"{kind} {f'{namespace}/{name}' if namespace and name else name}".strip()


def _verdict_totals(found: Verdicts) -> str:
    checked = counted(len(found.verdicts) - found.skipped, "document")
    rest = f" Skipped {found.skipped:,} of unknown kinds." if found.skipped else ""
    if not found.refused:
        return f"No problems in {checked}.{rest}"
    problems = counted(sum(1 for _ in found.findings()), "problem")
    return f"{problems} in {found.refused:,} of {checked}.{rest}"
