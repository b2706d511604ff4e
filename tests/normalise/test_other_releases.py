"""A copy from another Kubernetes release binds, and its extra fields survive."""

import pytest

from tests.support.checkers import assert_round_trips, class_at
from tests.support.generating import generate, module_of, succeed
from tests.support.inlining import copy_of, plus, without
from tests.support.invented_text import bound, described
from tests.support.reports import changes_in, json_report, write_sides
from tests.support.schemas import STRING, array, crd, obj
from tests.support.targets import CODECS, assert_round_trip

WORKLOAD = obj({"name": STRING | {"maxLength": 5}}, required=["name"])
OLD_POD = plus(
    without(copy_of("core.v1.PodSpec"), "schedulingGroup"), workloadRef=WORKLOAD
)
WIDGET = {
    "apiVersion": "example.com/v1",
    "kind": "Widget",
    "metadata": {"name": "w"},
    "spec": {"pod": {"containers": [{"name": "a"}], "workloadRef": {"name": "job"}}},
}
GATED = STRING | {"description": "Set it only when the Spin feature gate is on."}


def with_pod(**fields):
    return WIDGET | {"spec": {"pod": WIDGET["spec"]["pod"] | fields}}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("old_pod")


@pytest.fixture(scope="module")
def package(folder):
    return generate(folder, crd(obj({"pod": OLD_POD})))


def test_a_field_that_came_and_went_survives(package):
    widget = package.kind_class("example.com/v1", "Widget")
    assert class_at(widget, "spec.pod") is module_of(package, "core.v1").PodSpec
    assert_round_trips(widget, WIDGET)
    pod = widget.from_dict(WIDGET).spec.pod
    assert package.unknown_fields(pod) == {"workloadRef": {"name": "job"}}


def test_validate_follows_the_crd(package):
    def paths(data):
        return [problem.path for problem in package.validate(package.from_dict(data))]

    assert paths(WIDGET) == []
    too_long = with_pod(workloadRef={"name": "too long"})
    assert paths(too_long) == ["spec.pod.workloadRef.name"]
    newer = with_pod(schedulingGroup={"podGroupName": "a"})
    assert paths(newer) == ["spec.pod.schedulingGroup"]


def test_strict_follows_the_crd(package):
    widget = package.kind_class("example.com/v1", "Widget")
    assert widget.from_dict(WIDGET, strict=True).to_dict() == WIDGET
    with pytest.raises(package.DecodeError, match="schedulingGroup"):
        widget.from_dict(with_pod(schedulingGroup={"podGroupName": "a"}), strict=True)


def test_explain_names_the_field(package, folder):
    text = succeed("explain", "Widget.spec.pod", "--from", folder / "models")
    assert "bound to core.v1.PodSpec" in text
    assert "which the class lacks: workloadRef (Kubernetes 1.35)\n" in text
    assert "  workloadRef\n      not in the class, so kept as an unknown" in text


def test_the_report_says_where_such_a_field_is_kept(tmp_path):
    own = plus(OLD_POD, ours=STRING)
    sides = [crd(obj({"pod": pod})) for pod in (without(OLD_POD, "workloadRef"), own)]
    notes = []
    for old in sides:
        files = write_sides(tmp_path, old, crd(obj({"pod": OLD_POD})))
        changes = changes_in(json_report("diff", *files, "--include=Widget"))
        notes += [c["note"] for c in changes if c["python"].endswith(".workload_ref")]
    assert notes == [
        "new, kept as an unknown field, of type",
        "now kept as an unknown field",
    ]


@pytest.mark.parametrize("target", CODECS)
def test_other_targets_keep_it(target, tmp_path):
    spec = obj({"pod": OLD_POD})
    package = generate(tmp_path, crd(spec), options=["--target", target])
    assert_round_trip(module_of(package, "example_com.v1").Widget, WIDGET)


def test_a_claim_from_before_its_resources_had_a_type_of_their_own():
    claim = copy_of("core.v1.PersistentVolumeClaimSpec")
    claim = plus(claim, resources=copy_of("core.v1.ResourceRequirements"))
    assert bound({"pvc": claim})["pvc"].same_as == "core.v1.PersistentVolumeClaimSpec"


def test_another_type_s_field_is_the_operator_s_own():
    container = plus(described("core.v1.Container"), workloadRef=WORKLOAD)
    struct = bound({"main": container})["main"]
    assert not struct.same_as
    assert struct.why.endswith("lacks workloadRef (rule own-field)")


def container_with(*, rights=None, probe=None, **fields):
    schema = plus(described("core.v1.Container", item=True), **fields)
    parts = schema["properties"]
    parts["securityContext"] = plus(parts["securityContext"], **rights or {})
    parts["livenessProbe"] = plus(parts["livenessProbe"], **probe or {})
    return schema


@pytest.mark.parametrize(
    "container",
    [
        container_with(spin=GATED),
        container_with(rights={"spin": GATED}),
        container_with(rights={"spin": STRING}, probe={"wait": STRING}, top=STRING),
    ],
)
def test_a_release_newer_than_our_facts(container):
    assert bound({"all": array(container)})["all[]"].same_as == "core.v1.Container"


@pytest.mark.parametrize(
    "container",
    [
        container_with(ours=STRING),
        container_with(rights={"ours": STRING}),
        container_with(rights={"ours": STRING}, probe={"ours": STRING}),
        container_with(spin=GATED) | {"description": "A container, and more."},
        container_with(spin=GATED) | {"required": ["name", "spin"]},
        without(container_with(spin=GATED), "restartPolicyRules"),
    ],
    ids=["lone", "nested", "patched in", "a wrapper", "required", "an older release"],
)
def test_what_an_operator_added_is_no_release(container):
    assert not bound({"all": array(container)})["all[]"].same_as


def test_a_newer_operator_s_own_fields_still_count():
    rights = plus(described("core.v1.SecurityContext"), spin=GATED)
    structs = bound(
        {
            "all": array(container_with(rights={"spin": GATED})),
            "rights": rights,
            "ours": plus(rights, ours=STRING),
        }
    )
    assert structs["rights"].same_as == "core.v1.SecurityContext"
    assert not structs["ours"].same_as


def test_a_newer_field_beside_the_type_s_own_comment_outside_a_list():
    structs = bound({"main": container_with(spin=GATED)})
    assert structs["main"].same_as == "core.v1.Container"
