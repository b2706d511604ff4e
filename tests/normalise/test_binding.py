"""Which inline objects become built-in classes, and which share a class."""

import pytest

from tests.support.checkers import class_at
from tests.support.generating import generate, refuse, write_yaml
from tests.support.inlining import copy_of
from tests.support.schemas import INTEGER, STRING, array, crd, obj


@pytest.fixture
def classes(tmp_path):
    """Generates a spec, and gives the `module.Name` of the class at a path in it."""

    def build(properties, config=None):
        options = []
        if config:
            (tmp_path / "overrides.toml").write_text(config)
            options = ["--config", tmp_path / "overrides.toml"]
        package = generate(tmp_path, crd(obj(properties)), options=options)
        widget = package.kind_class("example.com/v1", "Widget")

        def at(path):
            cls = class_at(widget, f"spec.{path}")
            return f"{cls.__module__.split('.', 1)[1]}.{cls.__name__}"

        return at

    return build


@pytest.mark.parametrize(
    ("key", "original"),
    [
        ("placement", "core.v1.Affinity"),
        ("extraPodAffinity", "core.v1.PodAffinity"),
        ("extraPodAntiAffinity", "core.v1.PodAntiAffinity"),
        ("sidecar", "core.v1.Container"),
        ("worker", "core.v1.PodTemplateSpec"),
        ("targets", "meta.v1.LabelSelector"),
        ("conditions", "meta.v1.Condition"),
        ("resources", "core.v1.ResourceRequirements"),
        ("adminPassword", "core.v1.SecretKeySelector"),
        ("scriptConfigMap", "core.v1.ConfigMapKeySelector"),
        ("imagePullSecrets", "core.v1.LocalObjectReference"),
    ],
)
def test_a_copy_binds_without_descriptions(classes, key, original):
    assert classes({key: array(copy_of(original))})(key) == original


@pytest.mark.parametrize(
    ("key", "original"),
    [
        ("pairs", "core.v1.HTTPHeader"),
        ("rules", "core.v1.PodAffinity"),
        ("source", "core.v1.SecretKeySelector"),
        ("conditions", "apps.v1.DeploymentCondition"),
        ("owner", "core.v1.PodOS"),
    ],
)
def test_a_shape_that_proves_nothing_stays_unbound(classes, key, original):
    assert classes({key: copy_of(original)})(key).startswith("example_com.")


def test_copies_as_java_writes_them(classes):
    amounts = {
        "type": "object",
        "additionalProperties": {"x-kubernetes-int-or-string": True},
    }
    at = classes(
        {
            "resources": obj({"limits": amounts, "requests": amounts}),
            "caConfigMap": obj(
                {"name": STRING, "key": STRING, "optional": {"type": "boolean"}}
            ),
            "secretKeyRef": obj({"name": STRING, "key": STRING}),
        }
    )
    assert at("resources") == "core.v1.ResourceRequirements"
    assert at("caConfigMap") == "core.v1.ConfigMapKeySelector"
    assert at("secretKeyRef").startswith("example_com.")


def test_plain_words_bind_nothing(classes):
    shapes = {
        "user": "name",
        "serviceAccount": "name namespace",
        "options": "name value",
        "addresses": "address type",
        "waiting": "message reason",
        "variables": "expression name",
    }
    at = classes(
        {key: obj(dict.fromkeys(text.split(), STRING)) for key, text in shapes.items()}
    )
    assert all(at(key).startswith("example_com.") for key in shapes)


def test_only_a_large_copy_may_be_looser_than_its_original(classes):
    small, large = copy_of("core.v1.Toleration"), copy_of("core.v1.Container")
    anything = {"x-kubernetes-preserve-unknown-fields": True}
    small["properties"]["value"] = large["properties"]["image"] = anything
    at = classes({"tolerations": array(small), "main": large})
    assert at("tolerations").startswith("example_com.")
    assert at("main") == "core.v1.Container"


def test_other_descriptions_outweigh_a_small_shape(classes):
    header = obj({"name": {**STRING, "description": "The ore."}, "value": STRING})
    assert classes({"httpHeaders": array(header)})("httpHeaders").startswith("example")


def test_a_copy_may_lack_new_fields_but_not_old_ones(classes):
    older, trimmed = copy_of("core.v1.Probe"), copy_of("core.v1.Probe")
    for wire in "grpc", "terminationGracePeriodSeconds":
        del older["properties"][wire]
    for wire in "exec", "httpGet", "tcpSocket", "grpc":
        del trimmed["properties"][wire]
    at = classes({"livenessProbe": older, "readinessProbe": trimmed})
    assert at("livenessProbe") == "core.v1.Probe"
    assert at("readinessProbe").startswith("example_com.")


@pytest.mark.parametrize("change", [{"novel": STRING}, {"image": INTEGER}])
def test_a_copy_that_differs_gets_its_own_class_and_its_children_bind(classes, change):
    container = copy_of("core.v1.Container")
    container["properties"] |= change
    at = classes({"main": container})
    assert at("main") == "example_com.v1.WidgetContainer"
    assert at("main.resizePolicy") == "core.v1.ContainerResizePolicy"
    assert at("main.env") == "core.v1.EnvVar"


def test_equal_shapes_share_a_class_only_when_they_are_the_same_thing(classes):
    bounds = obj({"min": INTEGER, "max": INTEGER})
    peer = obj({"host": {**STRING, "description": "Where it listens."}})
    other = obj({"host": {**STRING, "description": "Who throws the party."}})
    at = classes(
        {"size": bounds, "diskSize": bounds, "heat": bounds}
        | {"primary": peer, "standby": peer, "party": other}
    )
    assert at("size") == at("diskSize") != at("heat")
    assert at("primary") == at("standby") != at("party")


def test_a_config_forces_forbids_and_renames(classes):
    at = classes(
        {
            "pairs": array(copy_of("core.v1.Sysctl")),
            "rules": copy_of("core.v1.Affinity"),
        },
        """
        aliases = { "example.com" = "shop" }
        [bind]
        "Widget.spec.pairs[]" = "core.v1.Sysctl"
        "example.com/v1:Widget.spec.rules.nodeAffinity" = false
        [rename]
        "Widget.spec.rules.nodeAffinity" = "NodeRules"
        """,
    )
    assert at("pairs") == "core.v1.Sysctl"
    assert at("rules.nodeAffinity") == "shop.v1.NodeRules"
    assert at("rules.podAffinity") == "core.v1.PodAffinity"


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('bind = {"Widget.spec.piar" = false}', "did you mean 'Widget.spec.pair'"),
        (
            'bind = {"Widget.spec.pair" = "core.v1.Sysclt"}',
            "did you mean 'core.v1.Sysctl'",
        ),
        ('bind = {"Widget.spec.pair" = "ContainerPort"}', "disagree at"),
        ('rename = {"Widget.spec.gone" = "Gone"}', "no object has this path"),
        ('rename = {"Widget.spec.pair" = "Widget"}', "has another Widget"),
        ('rename = {"Widget.spec.pair" = "a b"}', "cannot name a class"),
        ('aliases = {"example.org" = "shop"}', "did you mean 'example.com'"),
        ('aliases = {"example.com" = "core"}', "already has a 'core'"),
        ('aliases = {"example.com" = "../up"}', "not a module name"),
    ],
)
def test_an_override_that_cannot_apply_is_an_error(tmp_path, config, message):
    source = write_yaml(
        tmp_path / "a.yaml", crd(obj({"pair": copy_of("core.v1.Sysctl")}))
    )
    (tmp_path / "c.toml").write_text(config)
    error = refuse(
        "generate", source, "-o", tmp_path / "m", "--config", tmp_path / "c.toml"
    )
    assert message in error
    assert "c.toml" in error
