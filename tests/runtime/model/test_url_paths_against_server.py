"""`url_path` for every kind that the server lists."""

import json

import k8s_models as k8s
import pytest
from k8s_models.core.v1 import ConfigMap, Namespace
from k8s_models.rbac.v1 import ClusterRole

pytestmark = pytest.mark.server


def get(server, path):
    return json.loads(server.request("GET", path)[1])


def served_kinds(server):
    """Each class that the package and the server share, with its discovery entry."""
    groups = get(server, "/apis")["groups"]
    versions = [v["groupVersion"] for group in groups for v in group["versions"]]
    for path in ["/api/v1", *(f"/apis/{version}" for version in versions)]:
        listing = get(server, path)
        for resource in listing["resources"]:
            try:
                cls = k8s.kind_class(listing["groupVersion"], resource["kind"])
            except k8s.UnknownKind:
                # Other tests add CRDs, and each release drops some early versions.
                assert path != "/api/v1" or "/" in resource["name"]
                continue
            if "/" not in resource["name"]:
                yield cls, resource


def test_every_served_kind_is_at_its_path(server):
    kinds = list(served_kinds(server))
    assert len(kinds) > 60
    for cls, resource in kinds:
        assert (resource["name"], resource["namespaced"]) == (
            cls.PLURAL,
            cls.NAMESPACED,
        )
        namespace = "default" if cls.NAMESPACED else None
        if "list" not in resource["verbs"]:
            # A path that does not exist would give 404.
            assert server.request("GET", cls.url_path(namespace))[0] == 405, cls
        elif cls.KIND != "ComponentStatus":  # Listing these dials other components.
            for path in (cls.url_path(), cls.url_path(namespace)):
                found = get(server, f"{path}?limit=1")
                assert found["kind"] == f"{cls.KIND}List"
                assert found["apiVersion"] == cls.API_VERSION
            missing = get(server, cls.url_path(namespace, "absent"))
            assert missing["details"]["name"] == "absent", missing


@pytest.mark.parametrize(
    ("cls", "namespace", "name"),
    [
        (ConfigMap, "default", "path.example"),
        (Namespace, None, "paths"),
        (ClusterRole, None, "system:a b?c#d&é+"),
    ],
)
def test_an_object_is_found_by_its_name(server, cls, namespace, name):
    body = cls.from_dict({"metadata": {"name": name}}).to_dict()
    assert server.request("POST", cls.url_path(namespace), body)[0] == 201
    assert get(server, cls.url_path(namespace, name))["metadata"]["name"] == name
