"""What a test has patched during a first use does not outlast the patch."""

import pytest

from tests.support.objects import in_new_process

READ = """
def read():
    import k8s_models as k8s
    time = "2027-01-02T03:04:05Z"
    meta = {"creationTimestamp": time}
    owner = k8s.from_dict({"apiVersion": "v1", "kind": "Pod", "metadata": meta})
    plain = k8s.from_dict({
        "apiVersion": "postgresql.cnpg.io/v1", "kind": "Cluster",
        "status": {"conditions": [{"lastTransitionTime": time}]}, "spec": {},
    })
    return owner.metadata, owner.metadata.creation_timestamp, plain.spec
"""


@pytest.mark.parametrize("before", ["", "import k8s_models.cnpg.v1"])
@pytest.mark.parametrize(
    "patch",
    [
        "freezegun.freeze_time('2020-01-01')",
        "mock.patch('datetime.datetime')",
        "mock.patch('k8s_models.meta.v1.ObjectMeta')",
        "mock.patch('k8s_models.cnpg.v1.ClusterSpec')",
    ],
)
def test_patches(before, patch):
    printed = in_new_process(f"""
import datetime, freezegun
from unittest import mock
{before}
{READ}
with {patch}:
    read()
meta, time, spec = read()
print(type(meta).__name__, type(spec).__name__, type(time).__mro__[-3:-1])
print(isinstance(time, datetime.datetime), "Fake" in str(type(time).__mro__))
""")
    assert printed[:2] + printed[-2:] == ["ObjectMeta", "ClusterSpec", "True", "False"]


def test_importing_protobuf_does_not_load_decimal():
    script = "import sys, k8s_models.protobuf; print('decimal' in sys.modules)"
    assert in_new_process(script) == ["False"]


def test_a_merge_after_a_reload_drops_nothing():
    assert in_new_process("""
import importlib, k8s_models as k8s
from k8s_models.core import v1
old = v1.PodSpec.from_dict({"containers": [{"name": "a", "image": "i"}]})
old.containers[0].name
importlib.reload(v1)
k8s.merge_from(old, v1.PodSpec(containers=[v1.Container(name=n) for n in "ab"]))
print(*(container.image for container in old.containers))
print(type(v1.PodSpec.from_dict(old.to_dict()).containers[0]) is v1.Container)
""") == ["i", "None", "True"]
