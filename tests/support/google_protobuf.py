"""Google's message classes for upstream's protos, to compare ours with."""

import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from tests.support.upstream import MIRROR

_REPOSITORIES = ("api", "apimachinery", "apiextensions-apiserver", "kube-aggregator")


def message_class(definition, tag="v0.36.0"):
    """The class for an OpenAPI name, such as `io.k8s.api.core.v1.PodList`."""
    name = "k8s.io" + definition.removeprefix("io.k8s").replace("-", "_")
    return message_factory.GetMessageClass(_pool(tag).FindMessageTypeByName(name))


def open_envelope(body):
    """The `runtime.Unknown` in a body. Its `raw` is the message."""
    assert body.startswith(b"k8s\0")
    return message_class("io.k8s.apimachinery.pkg.runtime.Unknown").FromString(body[4:])


@cache
def _pool(tag):
    folders = {
        f"k8s.io/{name}": MIRROR / "kubernetes" / name / tag for name in _REPOSITORIES
    }
    includes = [f"-I{prefix}={folder}" for prefix, folder in folders.items()]
    files = [
        f"{prefix}/{path.relative_to(folder).as_posix()}"
        for prefix, folder in folders.items()
        for path in sorted(folder.rglob("generated.proto"))
    ]
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "descriptors")
        # The second option puts each file after those that it imports.
        options = [f"--descriptor_set_out={output}", "--include_imports"]
        # In a process of its own, as it prints a warning for each unused import.
        protoc = [sys.executable, "-m", "grpc_tools.protoc"]
        subprocess.run(
            [*protoc, *includes, *options, *files], check=True, capture_output=True
        )
        descriptors = descriptor_pb2.FileDescriptorSet.FromString(output.read_bytes())
    pool = descriptor_pool.DescriptorPool()
    for file in descriptors.file:
        pool.Add(file)
    return pool
