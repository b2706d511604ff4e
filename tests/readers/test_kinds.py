"""Finding the kinds of swagger files that do not declare one for each definition."""

import json

import pytest

from kubetypes.lock import embedded_lock
from kubetypes.readers.gather import gather
from kubetypes.sources.documents import Document
from tests.readers.swaggers import generate_from, list_of, ref, resource, returns
from tests.support.generating import module_of, succeed
from tests.support.schemas import STRING, obj

SPEC = obj({"size": STRING})
META = "k8s.io.apimachinery.pkg.apis.meta.v1"


def test_paths_give_kinds_lists_plurals_and_scopes(tmp_path):
    ships = "/apis/sea.example/{}/namespaces/{{namespace:[a-z0-9][a-z0-9\\-]*}}/ships"
    status = obj({"apiVersion": STRING, "kind": STRING, "metadata": ref("v1.ListMeta")})
    definitions = {
        "v1.Ship": resource(SPEC),
        "v1.ShipList": list_of("v1.Ship"),
        "v1.Launch": resource(SPEC),
        "v1beta1.Port": resource(ref("v1beta1.PortSpec")),
        "v1beta1.PortSpec": SPEC,
        "v1beta1.Yard": resource(ref("v1beta1.YardSpec")),
        "v1beta1.YardSpec": SPEC,
        f"{META}.Status": status,
    }
    paths = {
        "/apis/sea.example/v1/ships": returns("v1.ShipList"),
        ships.format("v1"): returns("v1.ShipList") | returns(f"{META}.Status", "post"),
        ships.format("v1alpha3"): returns("v1.ShipList"),
        ships.format("v1") + "/{name}/launch": returns("v1.Launch", "put"),
        "/apis/port.example/v1beta1/ports/{name}": returns("v1beta1.Port"),
        "/apis/yard.example/v1beta1/yards/{name}": returns("v1beta1.Yard"),
    }
    models, notes = generate_from(tmp_path, definitions, paths)

    for version in ("v1", "v1alpha3"):
        ship = {"apiVersion": f"sea.example/{version}", "kind": "Ship"}
        fleet = models.from_dict(ship | {"kind": "ShipList", "items": [ship]})
        assert type(fleet.items[0]) is models.kind_class(*ship.values())
        url = f"/apis/sea.example/{version}/namespaces/n/ships"
        assert type(fleet).url_path("n") == type(fleet.items[0]).url_path("n") == url
    port = module_of(models, "port_example.v1beta1")
    assert port.Port.url_path(name="a") == "/apis/port.example/v1beta1/ports/a"
    assert hasattr(port, "PortSpec") and not hasattr(port, "YardSpec")
    assert not hasattr(module_of(models, "sea_example.v1"), "Status")
    assert "may have more kinds" in notes and "v1.Launch" in notes


def test_openapi_3_paths_and_names_without_dots(tmp_path):
    body = {"content": {"*/*": {"schema": {"$ref": "#/components/schemas/V1Ship"}}}}
    document = {
        "openapi": "3.0.0",
        "paths": {"/apis/sea.example/v1/ships": {"post": {"requestBody": body}}},
        "components": {"schemas": {"V1Ship": resource(SPEC)}},
    }
    (tmp_path / "api.json").write_text(json.dumps(document))
    assert "sea.example/v1" in succeed(
        "explain", "Ship", "--from", tmp_path / "api.json"
    )


def test_each_of_several_identities_has_its_class(tmp_path):
    identities = [("", "v1"), ("sea.example", "v1")]
    definitions = {
        "a.v1.Ship": resource(SPEC, *[(*i, "Ship") for i in identities]),
    }
    paths = {
        "/apis/sea.example/v1/namespaces/{namespace}/ships": returns(
            "a.v1.Ship", "post"
        )
    }
    models, notes = generate_from(tmp_path, definitions, paths, ["Ship"])
    ship = models.kind_class("sea.example/v1", "Ship")
    assert ship().to_dict() == {"apiVersion": "sea.example/v1", "kind": "Ship"}
    assert ship.url_path("n") == "/apis/sea.example/v1/namespaces/n/ships"
    assert models.kind_class("v1", "Ship")().to_dict()["apiVersion"] == "v1"
    with pytest.raises(models.UnknownKind):
        models.kind_class("other.example/v1", "Ship")
    assert "kind" not in notes


def test_definitions_that_name_their_own_group(tmp_path):
    by_value = resource(SPEC)
    by_value["properties"]["apiVersion"] = {"enum": ["sea.example/v2"]}
    definitions = {
        "kubeflow.org.v1.TFJob": resource(SPEC),
        "io.argoproj.workflow.v1alpha1.CronWorkflow": resource(SPEC),
        "Ship": by_value,
    }
    own_api = "/api/v1/cron-workflows/{namespace}"
    paths = {own_api: returns("io.argoproj.workflow.v1alpha1.CronWorkflow")}
    models, _ = generate_from(tmp_path, definitions, paths)
    assert models.kind_class("kubeflow.org/v1", "TFJob").PLURAL == ""
    assert models.kind_class("sea.example/v2", "Ship")
    url = models.kind_class("argoproj.io/v1alpha1", "CronWorkflow").url_path("n")
    assert url == "/apis/argoproj.io/v1alpha1/namespaces/n/cronworkflows"
    with pytest.raises(models.UnknownKind):
        models.kind_class("v1", "CronWorkflow")


def test_a_source_that_adds_no_kind_says_so(tmp_path):
    _, notes = generate_from(tmp_path, {"com.example.sea.v1.Ship": resource(SPEC)})
    assert "swagger.json adds no kind" in notes and "com.example.sea.v1.Ship" in notes


def test_a_copy_does_not_take_a_built_in_kinds_place(tmp_path):
    definitions = {"v1.Secret": resource(SPEC, ("", "v1", "Secret"))}
    models, _ = generate_from(tmp_path, definitions, include=["Secret"])
    assert models.kind_class("v1", "Secret") is module_of(models, "core.v1").Secret


SHIPS = "/apis/sea.example/v1/ships"
SHIP_BODY = {"schema": ref("v1.Ship")}


@pytest.mark.parametrize(
    "parts",
    [
        {"basePath": "/apis/sea.example/v1/", "paths": {"/ships": returns("v1.Ship")}},
        {
            "responses": {"ok": SHIP_BODY},
            "paths": {
                SHIPS: {"get": {"responses": {"200": {"$ref": "#/responses/ok"}}}}
            },
        },
        {
            "parameters": {"body": SHIP_BODY, "loop": {"$ref": "#/parameters/loop"}},
            "paths": {
                SHIPS: {
                    "post": {
                        "parameters": [
                            {"$ref": f"#/parameters/{name}"}
                            for name in ("loop", "gone", "body")
                        ]
                    }
                }
            },
        },
        {
            "paths": {
                SHIPS: {
                    "post": {"parameters": [{"schema": {"allOf": [ref("v1.Ship")]}}]}
                }
            }
        },
        {
            "paths": {
                SHIPS: returns("v1.Ship"),
                "/apis/actions.example/v1/repaint": returns("v1.Ship", "put"),
            }
        },
    ],
    ids=["basePath", "shared response", "shared parameter", "allOf", "an action"],
)
def test_other_ways_to_write_paths(parts):
    data = {"swagger": "2.0", "definitions": {"v1.Ship": resource(SPEC)}} | parts
    custom = gather([Document(data, "api")], embedded_lock().graph).custom
    kinds = [struct.kind for struct in custom.values() if struct.kind]
    assert [(k.api_version, k.plural) for k in kinds] == [("sea.example/v1", "ships")]


@pytest.mark.parametrize(
    ("group", "kinds"),
    [
        ("", set()),
        ("trainer.example.org", {"trainer.example.org/v1alpha1:Run"}),
        ("ml.example.org", {"ml.example.org/v1alpha1:Run", "ml.example.org/v2:Set"}),
    ],
)
def test_a_stated_group_is_that_of_its_namesake_package_or_of_all(group, kinds):
    definitions = {
        "trainer.v1alpha1.Run": resource(SPEC),
        "jobset.V2Set": resource(SPEC),
    }
    document = Document({"swagger": "2.0", "definitions": definitions}, "file", group)
    found = gather([document], embedded_lock().graph).custom
    assert {id_ for id_, struct in found.items() if struct.kind} == kinds
