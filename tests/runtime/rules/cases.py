"""Reads the tables of cases, whose first lines give their format."""

import copy
import re
from pathlib import Path
from typing import NamedTuple

import yaml

from kubetypes.runtime.model.text import load_yaml_documents

MANIFESTS = {
    f"{manifest['kind']}/{manifest['metadata'].get('name', '*')}": manifest
    for path in sorted((Path(__file__).parent / "manifests").iterdir())
    for manifest in load_yaml_documents(path.read_bytes())
}
_POD_SPECS = {"Pod": "spec", "CronJob": "spec.jobTemplate.spec.template.spec"}
_LINE = re.compile(r"(\S+) (.+?)(?: => (\S+))?")


class Case(NamedTuple):
    title: str
    before: dict
    after: dict
    paths: list[str]
    """Of the problems."""


def read_cases(name):
    cases = []
    for line in (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines():
        if line in MANIFESTS:
            title = line
        elif line and not line.startswith("#"):
            cases += [edited(title, each) for each in _at_edges(line.strip())]
    return cases


def _at_edges(line):
    bounds = re.search(r"<(-?\d*)\.\.(\d*)>", line)
    if not bounds:
        yield line
        return
    for edge, outwards in zip(bounds.groups(), (-1, 1), strict=True):
        if edge:
            yield line.replace(bounds[0], edge).partition(" => ")[0] + " => ok"
            yield line.replace(bounds[0], str(int(edge) + outwards))


def edited(title, line):
    manifest = MANIFESTS[title]
    path, text, where = _LINE.fullmatch(line).groups("")
    pod = _POD_SPECS.get(manifest["kind"], "spec.template.spec")
    path, where = (re.sub("^pod", pod, each) for each in (path, where))
    holder = after = copy.deepcopy(manifest)
    *parents, last = (
        int(s) if s.isdigit() else s for s in re.findall(r"[^.\[\]]+", path)
    )
    for step in parents:
        holder = holder[step]
    if text == "DROP":
        del holder[last]
    elif text == "REPEAT":
        holder.append(holder[last])
    else:
        holder[last] = yaml.load(_stretched(text), yaml.CSafeLoader)
    where = path + where if where[:1] in ".[" else where
    return Case(f"{title} {line}", manifest, after, [] if where == "ok" else [where])


def _stretched(text):
    def items(found):
        return ", ".join(
            found[2].replace("#", str(n + 1)) for n in range(int(found[1]))
        )

    text = re.sub(r"(\d+)\*\((.*?)\)", items, text)
    return re.sub(r"x\*(\d+)", lambda found: "x" * int(found[1]), text)
