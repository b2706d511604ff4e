"""Generating from a live cluster, through kubectl."""

import os
import typing
from pathlib import Path

import pytest

from tests.support.generating import import_package, module_of, refuse, succeed
from tests.support.schemas import STRING, array, crd, obj
from tests.support.server import binary

pytestmark = pytest.mark.server


@pytest.fixture(autouse=True)
def _kubectl(server, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", str(server.kubeconfig))
    monkeypatch.setenv("PATH", str(Path(binary("kubectl")).parent), prepend=os.pathsep)


@pytest.fixture(scope="module", autouse=True)
def _lantern(server):
    secrets = array(obj({"name": STRING}))
    spec = obj({"wick": {**STRING, "nullable": True}, "imagePullSecrets": secrets})
    server.install(crd(spec, "Lantern", "live.example.com"))
    server.wait_for("/openapi/v3/apis/live.example.com/v1")


@pytest.mark.parametrize("how", [["cluster:"], ["--kubernetes", "cluster:test"]])
def test_a_cluster_gives_its_crds_and_its_enums(how, server, tmp_path):
    succeed("generate", *how, "-o", tmp_path)
    package = import_package(tmp_path)
    core, live = module_of(package, "core.v1"), module_of(
        package, "live_example_com.v1"
    )

    protocol = typing.get_type_hints(core.ServicePort)["protocol"]
    assert protocol == typing.Literal["SCTP", "TCP", "UDP"] | None
    secrets = typing.get_type_hints(live.LanternSpec)["image_pull_secrets"]
    assert secrets == list[core.LocalObjectReference] | None
    assert (
        live.Lantern.url_path("a") == "/apis/live.example.com/v1/namespaces/a/lanterns"
    )
    with pytest.raises(TypeError, match="port"):
        core.ServicePort()
    namespaces = package.from_json(server.request("GET", core.Namespace.url_path())[1])
    assert "default" in [item.metadata.name for item in namespaces.items]


def test_a_saved_version_2_spec(server, tmp_path):
    spec = tmp_path / "swagger.json"
    spec.write_bytes(server.request("GET", "/openapi/v2")[1])
    succeed("generate", spec, "-o", tmp_path / "models", "--include", "Service")
    core = module_of(import_package(tmp_path / "models"), "core.v1")
    assert "ClusterIP" in typing.get_args(core.ServiceSpecType)


def test_an_unknown_context_is_named(tmp_path):
    assert "elsewhere" in refuse("generate", "cluster:elsewhere", "-o", tmp_path / "m")
