import pytest
import yaml

from tests.examples.running import Example
from tests.support.cluster import send
from tests.support.upstream import cnpg_release

pytestmark = [pytest.mark.server, pytest.mark.upstream]


@pytest.fixture(scope="module")
def fleet(server, tmp_path_factory):
    release = yaml.load_all(cnpg_release("1.30.0").read_bytes(), yaml.CSafeLoader)
    name = "clusters.postgresql.cnpg.io"
    server.install(*(d for d in release if d and d["metadata"]["name"] == name))
    example = Example("fleet", tmp_path_factory.mktemp("fleet"), server)
    example.run(example.commands[0])
    return example


def test_each_environment_passes_the_gate_and_the_server(fleet, server):
    specs = {}
    for environment in "staging", "production":
        for command in fleet.commands[1:]:
            fleet.run(command.replace("production", environment))
        path = f"/apis/postgresql.cnpg.io/v1/namespaces/{environment}/clusters/orders"
        specs[environment] = send(server, "GET", path)["spec"]
    staging, production = specs.values()
    assert (staging["instances"], staging["storage"]["size"]) == (1, "20Gi")
    assert (production["instances"], production["storage"]["size"]) == (3, "200Gi")
    assert {variable["name"] for variable in production["env"]} == {"TZ", "TIER"}
    assert production["postgresql"]["parameters"] == {"work_mem": "8MB"}
    assert {"additionalPodAntiAffinity", "nodeAffinity"} <= {*production["affinity"]}
    assert "topologySpreadConstraints" in production.keys() - staging.keys()


def test_the_gate_stops_what_the_server_refuses(fleet):
    fleet.run("python fleet.py staging | sed 's/instances: 1/instances: 0/' > bad.yaml")
    assert "spec.instances" in fleet.run("kubetypes validate bad.yaml", status=1)
    assert "spec.instances" in fleet.run("kubectl apply -f bad.yaml", status=1)


def test_types(fleet):
    assert "Success" in fleet.run("python -m mypy --strict fleet.py")
