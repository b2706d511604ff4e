"""Kubernetes' types in other people's OpenAPI, defined there or only named."""

import pytest

from kubetypes.graph import ANY, Ref, Scalar
from kubetypes.lock import embedded_lock
from kubetypes.readers.built_in_types import BuiltInTypes, special_type
from kubetypes.readers.gather import gather
from kubetypes.sources.documents import Document
from tests.readers.swaggers import generate_from, ref, resource, write_swagger
from tests.support.generating import module_of, refuse, succeed
from tests.support.inlining import copy_of, plus
from tests.support.schemas import INTEGER, STRING, array, obj

SHIP = ("sea.example", "v1", "Ship")


def ship(models, **spec):
    data = {"apiVersion": "sea.example/v1", "kind": "Ship", "metadata": {"name": "a"}}
    return models.from_dict(data | {"spec": spec})


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("#/definitions/io.k8s.api.core.v1.Volume", Ref("core.v1.Volume")),
        ("#/components/schemas/k8s.io.api.core.v1.Volume", Ref("core.v1.Volume")),
        ("#/definitions/k8s.io~1api~1core~1v1.Volume", Ref("core.v1.Volume")),
        ("#/definitions/Volume.v1.core.api.k8s.io", Ref("core.v1.Volume")),
        ("k8s.json#/definitions/io.k8s.api.core.v1.Volume", Ref("core.v1.Volume")),
        ("#/definitions/io.k8s.kubernetes.pkg.api.v1.Volume", Ref("core.v1.Volume")),
        ("core.v1.Volume", Ref("core.v1.Volume")),
        ("corev1.Volume", Ref("core.v1.Volume")),
        ("V1Volume", Ref("core.v1.Volume")),
        ("v1.Event", Ref("core.v1.Event")),
        ("v2.MetricSpec", Ref("autoscaling.v2.MetricSpec")),
        ("metav1.Time", Scalar("time")),
        ("meta.v1.Duration", Scalar("string")),
        ("resource.Quantity", Scalar("quantity")),
        ("#/definitions/.Quantity", Scalar("quantity")),
        ("intstrIntOrString", Scalar("int-or-string")),
        ("runtime.RawExtension", ANY),
        ("org.example.v1.Volume", None),
        ("apps.v1.Volume", None),
        ("Volume", None),
        ("v1.Subject", None),  # Both rbac and flowcontrol have one.
    ],
)
def test_names(reference, expected):
    assert BuiltInTypes(embedded_lock().graph).find(reference) == expected


@pytest.mark.parametrize(
    ("name", "schema"),
    [
        ("resource.Quantity", obj({"amount": INTEGER})),
        ("resource.Quantity", INTEGER),
        ("shop.Quantity", STRING),
        ("v1.Time", {"type": "string", "format": "time"}),
        ("v1.Time", {"type": "string", "enum": ["day", "night"]}),
    ],
)
def test_a_scalars_name_alone_is_not_enough(name, schema):
    assert special_type(name, schema) is None


def test_omitted_types_and_short_scalars_are_the_core_ones(tmp_path):
    spec = obj({"env": array(ref("v1.EnvVar")), "load": ref("resource.Quantity")})
    definitions = {"v1.Ship": resource(spec, SHIP), "resource.Quantity": STRING}
    models, _ = generate_from(tmp_path, definitions)
    found = ship(models, env=[{"name": "A"}], load=5)
    assert type(found.spec.env[0]) is module_of(models, "core.v1").EnvVar
    assert type(found.metadata) is module_of(models, "meta.v1").ObjectMeta
    assert models.validate(found) == []


@pytest.mark.parametrize("prefix", ["v1.", "k8s.io.api.core.v1."])
def test_copies_bind_and_namesakes_do_not(tmp_path, prefix):
    spec = {"tolerate": ref(f"{prefix}Toleration"), "volume": ref("v1.Volume")}
    definitions = {
        "v1.Ship": resource(obj(spec), SHIP),
        f"{prefix}Toleration": copy_of("core.v1.Toleration"),
        "v1.Volume": obj({"name": STRING, "containerDisk": obj({"image": STRING})}),
    }
    models, _ = generate_from(tmp_path, definitions)
    found = ship(models, tolerate={}, volume={"containerDisk": {"image": "i"}}).spec
    assert type(found.tolerate) is module_of(models, "core.v1").Toleration
    assert found.volume.container_disk.image == "i"


@pytest.mark.parametrize("prefix", ["io.k8s.api.core.v1.", "k8s.io.api.core.v1."])
def test_a_field_that_our_release_lacks_is_kept(tmp_path, prefix):
    definitions = {
        "v1.Ship": resource(obj({"run": ref(f"{prefix}LifecycleHandler")}), SHIP),
        f"{prefix}LifecycleHandler": obj({"exec": ref(f"{prefix}ExecAction")}),
        f"{prefix}ExecAction": obj({"command": array(STRING), "shell": STRING}),
    }
    models, _ = generate_from(tmp_path, definitions)
    found = ship(models, run={"exec": {"shell": "sh"}})
    assert found.to_dict()["spec"] == {"run": {"exec": {"shell": "sh"}}}
    assert models.validate(found) == []


def test_gos_zero_values_are_no_defaults(tmp_path):
    definitions = {
        "v1.Ship": resource(ref("v1.ShipSpec", default={}), SHIP),
        "v1.ShipSpec": obj({"flag": STRING | {"default": ""}}, required=["flag"]),
    }
    models, _ = generate_from(tmp_path, definitions)
    assert [problem.path for problem in models.validate(ship(models))] == ["spec.flag"]


def test_a_broken_reference_matters_only_where_it_is_reached(tmp_path):
    definitions = {
        "v1.Ship": resource(obj({"flag": STRING}), SHIP),
        "v1.Wreck": resource(ref("v1.Hull"), ("sea.example", "v1", "Wreck")),
        "v1.Hull": obj({"keel": array(ref("v1.Gone"))}),
    }
    models, _ = generate_from(tmp_path, definitions, include=["Ship"])
    assert ship(models, flag="red").spec.flag == "red"
    source = write_swagger(tmp_path, definitions)
    for options in ([], ["--include=Wreck"]):
        message = refuse("generate", source, "-o", tmp_path / "other", *options)
        assert "Hull.keel[]" in message and "v1.Gone" in message


def test_a_guessed_group_is_noted(tmp_path):
    spec = obj({"job": ref("v1.JobStatus"), "env": ref("v1.EnvVar")})
    _, notes = generate_from(tmp_path, {"v1.Ship": resource(spec, SHIP)})
    assert "v1.JobStatus, so it is taken to be batch.v1.JobStatus" in notes
    assert "EnvVar" not in notes


TCP = "k8s.io.api.core.v1.TCPSocketAction"
CONDITION = "k8s.io.apimachinery.pkg.apis.meta.v1.Condition"


@pytest.mark.parametrize("number", ["number", "integer"])
def test_core_types_whose_scalars_are_spelt_as_lists_of_types(tmp_path, number):
    port, time = {"type": ["string", number]}, {"type": ["string", "null"]}
    definitions = {
        "v1.Ship": resource(obj({"tcp": ref(TCP), "state": ref(CONDITION)}), SHIP),
        TCP: plus(copy_of("core.v1.TCPSocketAction"), port=port),
        CONDITION: plus(copy_of("meta.v1.Condition"), lastTransitionTime=time),
    }
    models, _ = generate_from(tmp_path, definitions, include=["Ship"])
    state = dict.fromkeys(("message", "reason", "status", "type"), "True")
    state["lastTransitionTime"] = "2024-01-02T03:04:05Z"
    for value in 80, "http":
        found = ship(models, tcp={"port": value}, state=state)
        assert type(found.spec.tcp) is module_of(models, "core.v1").TCPSocketAction
        assert type(found.spec.state) is module_of(models, "meta.v1").Condition
        assert found.to_dict()["spec"] == {"tcp": {"port": value}, "state": state}
        assert models.validate(found) == []


def test_explain_says_why_a_core_type_s_definition_is_not_bound(tmp_path):
    definitions = {
        "v1.Ship": resource(obj({"tcp": ref(TCP)}), SHIP),
        TCP: plus(copy_of("core.v1.TCPSocketAction"), port={"type": "boolean"}),
    }
    source = write_swagger(tmp_path, definitions)
    text = succeed("explain", "Ship.spec.tcp", "--from", source)
    assert "like core.v1.TCPSocketAction, but they differ at port" in text


CORE = "io.k8s.api.core.v1."


def test_a_files_own_required_fields_decide(tmp_path):
    fields = {"name": STRING, "image": STRING, "env": array(ref(f"{CORE}EnvVar"))}
    definitions = {
        "v1.Ship": resource(obj({"run": ref(f"{CORE}Container")}), SHIP),
        f"{CORE}Container": obj(fields, required=["image"]),
        f"{CORE}EnvVar": obj({"name": STRING, "value": STRING}, required=["name"]),
    }
    models, _ = generate_from(tmp_path, definitions, include=["Ship"])
    unnamed, named = ship(models, run={"image": "i"}), ship(models, run={"name": "n"})
    assert models.validate(unnamed) == []
    assert [problem.path for problem in models.validate(named)] == ["spec.run.image"]
    container = module_of(models, "sea_example.v1").Container
    assert container(image="i") == unnamed.spec.run
    (variable,) = ship(models, run={"env": [{"name": "A"}]}).spec.run.env
    assert type(variable) is module_of(models, "core.v1").EnvVar


@pytest.mark.parametrize(
    ("effect", "paths"), [("Soon", []), ("NoSchedule", ["spec.bear.effect"])]
)
def test_a_bound_copy_keeps_its_own_keywords(tmp_path, effect, paths):
    definitions = {
        "v1.Ship": resource(obj({"bear": ref(f"{CORE}Toleration")}), SHIP),
        f"{CORE}Toleration": obj({"effect": STRING | {"maxLength": 4}}),
    }
    models, _ = generate_from(tmp_path, definitions, include=["Ship"])
    found = ship(models, bear={"effect": effect})
    assert type(found.spec.bear) is module_of(models, "core.v1").Toleration
    assert [problem.path for problem in models.validate(found)] == paths


@pytest.mark.parametrize(
    ("name", "required"), [("HostAlias", ["held"]), ("Sysctl", [])]
)
def test_an_old_copy_binds_as_does_one_in_a_file_that_requires_nothing(
    tmp_path, name, required
):
    definitions = {
        "v1.Ship": resource(obj({"held": ref(CORE + name)}, required=required), SHIP),
        CORE + name: copy_of(f"core.v1.{name}") | {"required": []},
    }
    models, _ = generate_from(tmp_path, definitions, include=["Ship"])
    held = ship(models, held={}).spec.held
    assert type(held) is getattr(module_of(models, "core.v1"), name)


def test_two_files_may_have_copies_that_differ():
    def file(group, required):
        definitions = {
            "v1.Ship": resource(ref(f"{CORE}Sysctl"), (group, "v1", "Ship")),
            f"{CORE}Sysctl": copy_of("core.v1.Sysctl") | {"required": [required]},
        }
        return Document({"swagger": "2.0", "definitions": definitions}, group)

    found = gather([file("a.io", "name"), file("b.io", "value")], embedded_lock().graph)
    assert found.custom["a.io/v1:Sysctl"].field("name").required
    assert not found.custom["b.io/v1:Sysctl"].field("name").required


def test_kubeflows_jobs_need_no_run_policy():
    policy = ref("kubeflow.org.v1.RunPolicy", default={})
    fields = {"runPolicy": policy, "other": ref("kubeflow.org.v1.Other", default={})}
    definitions = {
        "kubeflow.org.v1.Job": resource(ref("kubeflow.org.v1.JobSpec")),
        "kubeflow.org.v1.JobSpec": obj(fields, required=[*fields]),
        "kubeflow.org.v1.RunPolicy": obj({"mode": STRING}),
        "kubeflow.org.v1.Other": obj({"mode": STRING}),
    }
    document = Document({"swagger": "2.0", "definitions": definitions}, "file")
    spec = gather([document], embedded_lock().graph).custom["kubeflow.org/v1:JobSpec"]
    assert [field.wire for field in spec.fields if field.required] == ["other"]


def test_openapi_3_has_gos_zero_values_if_metadata_has_one():
    def default_of_flag(**keywords):
        kind = resource(obj({}), SHIP)
        kind["properties"] |= {
            "metadata": obj({}, **keywords),
            "flag": STRING | {"default": ""},
        }
        data = {"openapi": "3.0.0", "components": {"schemas": {"v1.Ship": kind}}}
        found = gather([Document(data, "file")], embedded_lock().graph)
        return (
            found.custom["sea.example/v1:Ship"].field("flag").type.rules.get("default")
        )

    assert (default_of_flag(), default_of_flag(default={})) == ("", None)
