import pytest

from kubetypes.graph import Field, Scalar
from kubetypes.graph.go_facts import spec_release
from kubetypes.lock import read_lock
from kubetypes.schemas.release import embedded_lock
from tests.support.generating import import_package, succeed
from tests.support.upstream import swagger

POD_SPEC = "core.v1.PodSpec"


def test_only_a_known_releases_own_fields_name_it():
    graph = embedded_lock().graph
    fields = graph[POD_SPEC].fields
    assert spec_release(graph) == embedded_lock().release
    for changed in fields[1:], (*fields, Field("novel", Scalar("string"))):
        other = graph[POD_SPEC]._replace(fields=changed)
        assert spec_release({**graph, POD_SPEC: other}) == ""
    assert spec_release({"core.v1.Pod": graph["core.v1.Pod"]}) == ""


@pytest.mark.upstream
@pytest.mark.parametrize("option", [["--kubernetes"], []])
@pytest.mark.parametrize("release", ["1.30.0", "1.35.0", "1.36.0"])
def test_a_given_spec_gets_its_releases_enums(tmp_path, option, release):
    folder = tmp_path / "models"
    succeed("generate", *option, swagger(release), "-o", folder, "--include=Pod")
    assert read_lock(folder / "kubetypes.lock").server_release == release
    package = import_package(folder)
    spec = {"tolerations": [{"key": "a", "operator": "Gt", "value": "1"}]}
    pod = package.from_dict({"apiVersion": "v1", "kind": "Pod", "spec": spec})
    reasons = {problem.reason for problem in package.validate(pod)}
    assert ("unsupported" in reasons) == (release == "1.30.0")
