"""pydantic and FastAPI read and write the wire form."""

import json
from typing import Any

import k8s_models as k8s
import pydantic
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from k8s_models.admission.v1 import AdmissionResponse, AdmissionReview
from k8s_models.apiextensions.v1 import CustomResourceDefinition
from k8s_models.core.v1 import ConfigMap, Pod, Secret

POD = {
    "apiVersion": "v1",
    "kind": "Pod",
    "metadata": {"creationTimestamp": None},
    "spec": {"hostNetwork": True, "containers": [], "future": [1]},
}
ANSWER = {
    "apiVersion": "admission.k8s.io/v1",
    "kind": "AdmissionReview",
    "response": {"allowed": True, "uid": "1", "patch": "W10="},
}


def answer():
    return AdmissionReview(
        response=AdmissionResponse(allowed=True, uid="1", patch=b"[]")
    )


@pytest.fixture(scope="module")
def client():
    app = FastAPI()

    @app.post("/echo")
    def echo(pod: Pod) -> Pod:
        assert pod.get_spec().host_network is True
        return pod

    @app.post("/definition")
    def definition(recursive: CustomResourceDefinition, pods: list[Pod]) -> None: ...

    @app.get("/typed")
    def typed() -> AdmissionReview:
        return answer()

    @app.get("/any")
    def loosely_typed() -> Any:
        return answer()

    app.get("/untyped")(answer)
    return TestClient(app)


def test_a_request_comes_back_whole(client):
    assert client.post("/echo", json=POD).json() == POD


@pytest.mark.parametrize("path", ["/typed", "/any", "/untyped"])
def test_a_returned_object_is_in_wire_form(client, path):
    assert client.get(path).json() == ANSWER


def test_a_bad_request_gets_the_path(client):
    reply = client.post("/echo", json={"spec": {"containers": [{"name": 1}]}})
    assert reply.status_code == 422
    assert reply.json()["detail"][0]["loc"] == ["body", "spec", "containers", 0, "name"]


def test_the_openapi_page_has_the_wire_names(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert schemas["PodSpec"]["properties"]["hostNetwork"]["type"] == "boolean"
    assert schemas["PodSpec"]["required"] == ["containers"]


class Job(pydantic.BaseModel):
    pods: list[Pod] = []
    either: Secret | ConfigMap | str | None = None
    anything: Any = None


@pytest.mark.parametrize("either", [{"apiVersion": "v1", "kind": "ConfigMap"}, "a"])
def test_fields_of_a_model(either):
    job = Job(pods=[POD], either=either, anything=[k8s.from_dict(POD)])
    assert job.pods == [Pod.from_dict(POD)]
    expected = {"pods": [POD], "either": either, "anything": [POD]}
    assert job.model_dump() == json.loads(job.model_dump_json()) == expected
    assert Job.model_validate_json(job.model_dump_json()).pods == job.pods


def test_an_error_does_not_show_a_secret():
    with pytest.raises(pydantic.ValidationError) as caught:
        pydantic.TypeAdapter(Secret).validate_python({"data": {"pw": "hunter2"}})
    assert "data.pw" in str(caught.value) and "hunter2" not in str(caught.value)


def test_exclude_takes_wire_names():
    job = Job(either=Secret(string_data={"pw": "hunter2"}))
    assert "hunter2" not in job.model_dump_json(exclude={"either": {"stringData"}})
