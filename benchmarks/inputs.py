"""What the benchmarks work on."""

import json
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from kubetypes.runtime.model.text import dump_yaml_documents, load_yaml_documents
from tests.support.upstream import CNPG_SAMPLES, SHARED

PODS_JSON = SHARED / "bench/pods.json"
PODS_PROTOBUF = SHARED / "bench/pods.pb"


def pods(times: int = 1) -> Any:
    data = json.loads(PODS_JSON.read_bytes())
    return data | {"items": data["items"] * times}


def clusters(count: int) -> list[Any]:
    """CloudNativePG's samples, repeated."""
    files = sorted(CNPG_SAMPLES.rglob("*.yaml"))
    documents = [d for path in files for d in load_yaml_documents(path.read_bytes())]
    return [*islice(cycle(d for d in documents if d["kind"] == "Cluster"), count)]


def deployment(name: str = "web", containers: int = 1) -> Any:
    labels = {"app": name}
    container = {
        "image": "example.com/web:1.2",
        "env": [{"name": f"V{n}", "value": str(n)} for n in range(5)],
        "resources": {"requests": {"cpu": "100m"}, "limits": {"memory": "128Mi"}},
        "readinessProbe": {"httpGet": {"path": "/", "port": 8080}},
        "volumeMounts": [{"name": "conf", "mountPath": "/etc/web"}],
    }
    pod = {
        "containers": [{"name": f"c{n}", **container} for n in range(containers)],
        "volumes": [{"name": "conf", "configMap": {"name": name}}],
    }
    template = {"metadata": {"labels": labels}, "spec": pod}
    spec = {"replicas": 2, "selector": {"matchLabels": labels}, "template": template}
    return _manifest("apps/v1", "Deployment", name, spec=spec)


def write_manifests(folder: Path, count: int) -> Path:
    """One object a file: a Deployment, Service, ConfigMap and Ingress for each app."""
    folder.mkdir()
    for name in (f"web-{number}" for number in range(count // 4)):
        ports = [{"port": 80, "targetPort": 8080}]
        backend = {"service": {"name": name, "port": {"number": 80}}}
        paths = [{"path": "/", "pathType": "Prefix", "backend": backend}]
        rules = [{"host": "a.example.com", "http": {"paths": paths}}]
        for data in (
            deployment(name),
            _manifest("v1", "Service", name, spec={"ports": ports}),
            _manifest("v1", "ConfigMap", name, data={"a.conf": "x = 1\ny = 2\n"}),
            _manifest("networking.k8s.io/v1", "Ingress", name, spec={"rules": rules}),
        ):
            path = folder / f"{name}-{data['kind']}.yaml"
            path.write_text(dump_yaml_documents([data]))
    return folder


def _manifest(api_version: str, kind: str, name: str, **fields: object) -> Any:
    metadata = {"name": name, "namespace": "shop", "labels": {"app": name}}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}
