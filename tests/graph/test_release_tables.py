"""The kinds that no OpenAPI spec has, and those that each release serves."""

import json

import k8s_models
import pytest
from k8s_models import protobuf
from k8s_models.meta.v1 import PartialObjectMetadata, PartialObjectMetadataList, Table

from kubetypes.graph.release_tables import (
    go_fields,
    is_within,
    served_kinds,
    unpublished_types,
    with_unpublished_types,
)
from kubetypes.lock import embedded_lock
from kubetypes.readers.protobuf import go_packages, number_fields
from kubetypes.readers.protobuf_messages import compiling
from kubetypes.sources.downloads import Downloads
from kubetypes.sources.release_files import fetch_protos
from tests.support.generating import import_package, module_of, succeed
from tests.support.upstream import FIXTURES, swagger

PROTOBUF = "application/vnd.kubernetes.protobuf"


def test_unpublished_kinds_have_the_fields_of_the_go_types():
    for id_ in unpublished_types().keys() & go_fields().keys():
        wires = {field.wire for field in unpublished_types()[id_].fields}
        assert wires == go_fields()[id_].keys()


def test_none_is_added_without_its_parts():
    graph = {"meta.v1.ObjectMeta": embedded_lock().graph["meta.v1.ObjectMeta"]}
    added = with_unpublished_types(graph)
    assert "meta.v1.PartialObjectMetadata" in added
    assert "admission.v1.AdmissionReview" not in added


@pytest.mark.upstream
@pytest.mark.parametrize("kubernetes", ["1.30.0", swagger("1.35.0")])
def test_any_source_of_kubernetes_has_them(tmp_path, kubernetes):
    kind = "--include=ConversionReview"
    succeed("generate", "-o", tmp_path / "m", "--kubernetes", kubernetes, kind)
    models = import_package(tmp_path / "m")
    cls = models.kind_class("apiextensions.k8s.io/v1", "ConversionReview")
    codec = module_of(models, "protobuf")
    review = cls.from_dict({"request": {"uid": "u", "objects": [{"a": 1}, {"b": 2}]}})
    assert codec.loads(codec.dumps(review)) == review


@pytest.mark.upstream
def test_their_numbers_are_those_of_upstreams_protos():
    graph = embedded_lock().graph
    packages = go_packages(struct.origin for struct in graph.values())
    with compiling(fetch_protos("1.36.0", packages, Downloads({})), "") as messages:
        tables = {id_ for id_ in graph if id_.startswith("meta.v1.Table")}
        with_messages = {id_: graph[id_] for id_ in graph.keys() - tables}
        assert number_fields(with_messages, messages(), "") == with_messages


@pytest.mark.upstream
@pytest.mark.parametrize("version", ["v1", "v1beta1"])
def test_upstreams_admission_reviews(version):
    stem = FIXTURES / f"admission.k8s.io.{version}.AdmissionReview.pb"
    text, wire = stem.with_suffix(".json").read_bytes(), stem.read_bytes()
    review = k8s_models.from_json(text, strict=True)
    assert review.to_dict() == json.loads(text)
    assert protobuf.loads(wire) == review
    assert protobuf.dumps(review) == wire


@pytest.mark.server
def test_the_servers_tables_and_metadata(server):
    def get(path, cls, media="application/json"):
        accept = f"{media};as={cls.KIND};g=meta.k8s.io;v=v1"
        status, body = server.request("GET", path, accept=accept)
        assert status == 200, body
        return body

    for included in ("None", "Metadata", "Object"):
        body = get(f"/api/v1/namespaces?includeObject={included}", Table)
        table = k8s_models.from_json(body, strict=True)
        assert table.to_dict() == json.loads(body)
        assert "default" in [row.cells[0] for row in table.rows]
        assert k8s_models.validate(table) == []

    for path, cls in (
        ("/api/v1/namespaces/default", PartialObjectMetadata),
        (
            "/api/v1/namespaces?fieldSelector=metadata.name=default",
            PartialObjectMetadataList,
        ),
    ):
        wire, from_json = get(path, cls, PROTOBUF), cls.from_json(get(path, cls))
        read = protobuf.loads(wire)
        assert protobuf.dumps(read) == wire
        one, other = (
            getattr(found, "items", [found])[0] for found in (read, from_json)
        )
        assert one.metadata.uid == other.metadata.uid


@pytest.mark.server
def test_the_table_has_what_the_server_serves(server):
    release = json.loads(server.request("GET", "/version")[1])["gitVersion"]
    rows = [r for r in served_kinds().values() if is_within(release, r.first, r.last)]
    groups = json.loads(server.request("GET", "/apis")[1])["groups"]
    versions = [v["groupVersion"] for group in groups for v in group["versions"]]
    served = set()
    for version in ["v1", *versions]:
        path = f"/apis/{version}" if "/" in version else "/api/v1"
        resources = json.loads(server.request("GET", path)[1])["resources"]
        served |= {(version, r["kind"]) for r in resources if "/" not in r["name"]}
    own = {key for key in served if key[0] in {row.api_version for row in rows}}
    assert len(own) > 60
    assert own <= {row[:2] for row in rows}
