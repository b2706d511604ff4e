"""Reads `cases.txt` and `updates.txt`, whose first lines give their format."""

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
            cases.append(edited(title, line.strip()))
    return cases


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
        holder[last] = yaml.safe_load(_stretched(text))
    where = path + where if where[:1] in ".[" else where
    return Case(f"{title} {line}", manifest, after, [] if where == "ok" else [where])


def _stretched(text):
    return re.sub(r"x\*(\d+)", lambda found: "x" * int(found[1]), text)
