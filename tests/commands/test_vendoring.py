"""The output stands alone, anywhere, and can be cut small."""

import shutil
import subprocess
import sys

from tests.support.checkers import all_classes
from tests.support.generating import (
    REPO,
    import_package,
    module_of,
    refuse,
    succeed,
    tree,
)

TWO_COPIES = """
from app.third_party import kube
import other
text = '{"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [{"name": "a"}]}}'
one, two = kube.from_json(text), other.from_json(text)
assert one.to_dict() == two.to_dict() and one != two
assert type(one.spec).__module__ == "app.third_party.kube.core.v1"
assert kube.protobuf.loads(other.protobuf.dumps(two)).spec.containers[0].name == "a"
assert type(one)(spec=two.spec).to_dict() == two.to_dict()
assert kube.json_schema(type(one)) == other.json_schema(type(two))
"""


def test_two_copies_work_with_the_standard_library_alone(tmp_path):
    for place in "app/third_party/kube", "other":
        shutil.copytree(REPO / "output/k8s_models", tmp_path / place)
    subprocess.run(
        [sys.executable, "-S", "-E", "-c", TWO_COPIES], cwd=tmp_path, check=True
    )


def test_a_subclass_kept_in_the_packages_folder_is_still_the_users(tmp_path):
    succeed("generate", "-o", tmp_path, "--include=ServicePort")
    code = "from .core.v1 import ServicePort\nclass Udp(ServicePort): protocol = 'UDP'"
    (tmp_path / "mine.py").write_text(code)
    udp = module_of(import_package(tmp_path), "mine").Udp(port=53)
    assert udp.to_dict() == {"protocol": "UDP", "port": 53}


def test_vendoring_one_kind_brings_only_what_it_reaches(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBETYPES_MIRROR", str(tmp_path / "no-mirror"))
    monkeypatch.chdir(REPO)
    locks = tree(REPO / "specs")
    succeed(
        "generate", "--package=k8s_models", "-o", tmp_path / "k8s", "--include=Cluster"
    )
    assert tree(REPO / "specs") == locks

    names = {cls.__name__ for cls in all_classes(import_package(tmp_path / "k8s"))}
    assert {"Cluster", "NodeAffinity", "ObjectMeta"} <= names
    assert not {"Pod", "Container", "Pooler", "Deployment"} & names
    header = (tmp_path / "k8s/__init__.py").read_text().partition("\n\n")[0]
    assert "Kubernetes 1.36.0, cnpg 1.30.0" in header
    assert "kubetypes generate" in header
    for content in tree(tmp_path / "k8s").values():
        assert str(tmp_path).encode() not in content
    assert (tmp_path / "k8s/py.typed").exists()


def test_a_pattern_that_matches_nothing_gets_a_suggestion(tmp_path):
    message = refuse("generate", "-o", tmp_path / "m", "--include", "Deploymnet")
    assert "did you mean 'Deployment'" in message
