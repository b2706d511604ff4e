"""Reads change reports."""

import json

from tests.support.generating import run, write_yaml

IMPACTS = ("breaking", "additions", "other")


def json_report(*arguments, **options):
    result = run(*arguments, "--format=json", **options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def write_sides(folder, old, new):
    """Two files, each from a CRD or a list of them."""
    return [
        write_yaml(folder / name, *(side if isinstance(side, list) else [side]))
        for name, side in (("old.yaml", old), ("new.yaml", new))
    ]


def changes_in(report):
    return [change for impact in IMPACTS for change in report[impact]]


def outline(report):
    """Each change's sort, Python name and first wire path."""
    return [(c["change"], c["python"], c["path"]) for c in changes_in(report)]
