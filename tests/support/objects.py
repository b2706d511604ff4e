"""A pod with a value of each sort, and ways to use it."""

import dataclasses
import subprocess
import sys

from tests.support.generating import REPO

POD = {
    "kind": "Pod",
    "apiVersion": "v1",
    "spec": {
        "containers": [
            {
                "image": "app",
                "name": "app",
                "args": ["a", "é"],
                "ports": [{"containerPort": 80}],
                "resources": {"limits": {"cpu": 0.5, "memory": "1Gi"}},
                "livenessProbe": {"tcpSocket": {"port": "http"}},
            }
        ],
        "hostNetwork": False,
    },
    "metadata": {
        "name": "a",
        "labels": {"z": "1", "a": "2"},
        "creationTimestamp": "2027-01-02T03:04:05Z",
        "managedFields": [{"manager": "m", "fieldsV1": {"f:spec": {".": {}}}}],
    },
    "status": {"conditions": [{"type": "A", "status": "True", "lastProbeTime": None}]},
}


def touched(value):
    """The same value, after each field in it has been read."""
    if isinstance(value, list):
        for item in value:
            touched(item)
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            touched(getattr(value, field.name))
    return value


def in_new_process(code, stdin=b""):
    """The words that the code prints, with `k8s_models` not yet imported."""
    command = [sys.executable, "-c", code]
    done = subprocess.run(
        command, cwd=REPO / "output", input=stdin, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().split()
