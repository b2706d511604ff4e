"""`merge_from` against server-side apply."""

import json

import k8s_models as k8s
import pytest
from hypothesis import given
from k8s_models.core.v1 import PersistentVolume, PodTemplate, Service
from k8s_models.policy.v1 import PodDisruptionBudget

from kubetypes.readers.built_in_types import KEY_DEFAULTS, built_in_id
from tests.support.cluster import APPLY, new_name, path_of, send
from tests.support.generating import generate
from tests.support.merging import BLEND, GROUP, blend_specs, pod_templates

pytestmark = pytest.mark.server


@pytest.fixture(scope="module")
def custom(server, tmp_path_factory):
    server.install(BLEND)
    package = generate(tmp_path_factory.mktemp("blend"), BLEND)
    return package, package.kind_class(f"{GROUP}/v1", "Blend")


def named(cls, *bodies):
    """Objects of one new name, and their path."""
    name = new_name()
    objects = [cls.from_dict({"metadata": {"name": name}, **body}) for body in bodies]
    return path_of(cls, name), *objects


def stored(server, method, path, body, content_type=None):
    return send(server, method, path, body, content_type) | {"metadata": None}


def assert_merges_as_applied(server, package, cls, first, second):
    path, target, other = named(cls, first, second)
    stored(server, "PATCH", f"{path}?fieldManager=one", target.to_dict(), APPLY)
    second_manager = f"{path}?fieldManager=two&force=true&dryRun=All"
    applied = stored(server, "PATCH", second_manager, other.to_dict(), APPLY)
    package.merge_from(target, other)
    # Storing our result gives it the server's defaults too.
    current = cls.from_json(server.request("GET", path)[1])
    target.metadata.resource_version = current.metadata.resource_version
    assert stored(server, "PUT", f"{path}?dryRun=All", target.to_dict()) == applied


@given(pod_templates, pod_templates)
def test_pod_templates_merge_as_applied(server, first, second):
    bodies = {"template": first}, {"template": second}
    assert_merges_as_applied(server, k8s, PodTemplate, *bodies)


@given(blend_specs, blend_specs)
def test_custom_resources_merge_as_applied(server, custom, first, second):
    assert_merges_as_applied(server, *custom, {"spec": first}, {"spec": second})


_HEADLESS = {"clusterIP": "None"}
_VOLUME = {
    "capacity": {"storage": "1Gi"},
    "accessModes": ["ReadWriteOnce"],
    "hostPath": {"path": "/data"},
}
SPECS = {
    "ports that differ in protocol": (
        Service,
        {**_HEADLESS, "ports": [{"name": "tcp", "port": 53}], "selector": {"a": "1"}},
        {
            "ports": [
                {"name": "udp", "port": 53, "protocol": "UDP"},
                {"port": 53, "protocol": "TCP", "targetPort": 5353},
            ],
            "selector": {"b": "2"},
        },
    ),
    "an atomic struct": (
        PodDisruptionBudget,
        {"selector": {"matchLabels": {"a": "1"}}, "minAvailable": 1},
        {"selector": {"matchLabels": {"b": "2"}}, "minAvailable": 0},
    ),
    "a granular use of an atomic struct": (
        PersistentVolume,
        {**_VOLUME, "claimRef": {"name": "claim"}},
        {"claimRef": {"namespace": "default"}},
    ),
}


@pytest.mark.parametrize("case", SPECS)
def test_specs_merge_as_applied(server, case):
    cls, first, second = SPECS[case]
    assert_merges_as_applied(server, k8s, cls, {"spec": first}, {"spec": second})


def test_the_table_has_the_default_of_every_optional_list_key(server):
    schemas = {}
    for path in json.loads(server.request("GET", "/openapi/v3")[1])["paths"]:
        document = json.loads(server.request("GET", f"/openapi/v3/{path}")[1])
        schemas |= document.get("components", {}).get("schemas", {})
    defaults = {}
    for name in filter(built_in_id, schemas):
        for field in schemas[name].get("properties", {}).values():
            for key in field.get("x-kubernetes-list-map-keys", ()):
                [reference] = field["items"].get("allOf", [field["items"]])
                item = reference["$ref"].rpartition("/")[2]
                default = schemas[item]["properties"][key].get("default")
                is_optional = key not in schemas[item].get("required", ())
                if default or (is_optional and default is not None):
                    defaults.setdefault(built_in_id(item), {})[key] = default
    assert defaults == KEY_DEFAULTS


def test_a_crds_patch_merge_key_is_ignored(server, custom):
    first, second = ({"spec": {"hinted": [{"a": key}]}} for key in "12")
    assert_merges_as_applied(server, *custom, first, second)
