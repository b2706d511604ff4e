"""One aggregated API that is down stops only the runs that need it."""

import json
import os
from pathlib import Path

import pytest

from tests.support.generating import refuse, succeed, tree
from tests.support.schemas import STRING, obj
from tests.support.server import binary

KUBECTL = """#!/bin/sh
if [ -f "./$3.json" ]; then cat "./$3.json"; else cat error >&2; exit 1; fi
"""
METRICS = Path("openapi/v3/apis/metrics.k8s.io/v1beta1.json")
INDEX = Path("openapi/v3.json")
GENERATE = ("generate", "cluster:", "-o", "m")


@pytest.fixture(autouse=True)
def _cluster(tmp_path, monkeypatch):
    Path("kubectl").write_text(KUBECTL)
    Path("kubectl").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    Path("error").write_text("Error from server (ServiceUnavailable): try later")
    kinds = [("example.com", "v1", "Widget"), ("metrics.k8s.io", "v1beta1", "Usage")]
    for group, version, kind in kinds:
        identity = {"group": group, "version": version, "kind": kind}
        schema = obj({"size": STRING}) | {"x-kubernetes-group-version-kind": [identity]}
        name = ".".join([*reversed(group.split(".")), version, kind])
        file = Path(f"openapi/v3/apis/{group}/{version}.json")
        file.parent.mkdir(parents=True)
        document = {"openapi": "3.0.0", "components": {"schemas": {name: schema}}}
        file.write_text(json.dumps(document))
    INDEX.write_text(json.dumps({"paths": {f"apis/{g}/{v}": {} for g, v, _ in kinds}}))


@pytest.mark.parametrize("include", [[], ["--include=Widget"]])
def test_it_goes_on_and_says_so(include):
    METRICS.unlink()
    assert "metrics.k8s.io/v1beta1 is unavailable" in succeed(*GENERATE, *include)
    assert Path("m/example_com/v1.py").exists()


@pytest.mark.parametrize("pattern", ["metrics.k8s.io", "*.k8s.io", "metrics", "Usage"])
def test_it_stops_if_the_group_is_asked_for(pattern):
    METRICS.unlink()
    assert "is unavailable" in refuse(*GENERATE, "--include", pattern)


def test_it_stops_if_the_lock_has_the_group():
    succeed(*GENERATE)
    before = tree(Path("m"))
    METRICS.unlink()
    for options in ([], ["--force"], ["--update-pins"], ["--no-descriptions"]):
        assert "the lock has its types" in refuse(*GENERATE, *options)
    assert "the lock has its types" in refuse("diff", "m", "cluster:")
    assert tree(Path("m")) == before

    INDEX.write_text(json.dumps({"paths": {"apis/example.com/v1": {}}}))
    assert "the lock had metrics.k8s.io/v1beta1" in succeed(*GENERATE)


def test_any_other_failure_stops_it():
    METRICS.unlink()
    Path("error").write_text('Get "https://me:s3cret@cluster.example.com/": Forbidden')
    message = refuse(*GENERATE)
    assert "Forbidden" in message
    assert "s3cret" not in message


@pytest.mark.server
def test_the_real_kubectl_reports_a_503_as_the_stand_in_does(site, monkeypatch):
    site.replies = {
        f"/{file.with_suffix('')}": file.read_bytes() for file in Path().rglob("*.json")
    }
    site.replies[f"/{METRICS.with_suffix('')}"] = (503, {}, b"no endpoints")
    Path("kubectl").unlink()
    Path("kubectl").symlink_to(binary("kubectl"))
    Path("kubeconfig").write_text(f"""
        clusters: [{{name: a, cluster: {{server: "{site.url}"}}}}]
        contexts: [{{name: a, context: {{cluster: a}}}}]
        current-context: a
    """)
    monkeypatch.setenv("KUBECONFIG", "kubeconfig")
    assert "metrics.k8s.io/v1beta1 is unavailable" in succeed(*GENERATE)
