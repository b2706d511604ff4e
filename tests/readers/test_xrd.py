"""Crossplane's XRDs."""

import pytest

from kubetypes.graph.rules import OPEN
from kubetypes.readers.gather import gather
from kubetypes.readers.xrd import crds_of
from kubetypes.sources.documents import Document
from tests.support.generating import generate, refuse, run, write_yaml
from tests.support.schemas import STRING, crd, obj


def xrd(version, **spec):
    own = crd(obj({"region": STRING}, required=["region"]), "XBucket")["spec"]
    del own["scope"]
    return {
        "apiVersion": f"apiextensions.crossplane.io/{version}",
        "kind": "CompositeResourceDefinition",
        "metadata": {"name": "xbuckets.example.com"},
        "spec": own | spec,
    }


def problems(models, kind, **spec):
    data = {"apiVersion": "example.com/v1", "kind": kind, "metadata": {"name": "a"}}
    found = models.from_dict(data | {"spec": {"region": "r"} | spec})
    return [problem.path for problem in models.validate(found)]


def test_version_1_has_a_composite_and_a_claim(tmp_path):
    source = xrd("v1", claimNames={"kind": "Bucket", "plural": "buckets"})
    models = generate(tmp_path, source, options=["--include=Bucket"])
    composite, claim = (
        models.kind_class("example.com/v1", kind) for kind in ("XBucket", "Bucket")
    )
    assert composite.url_path() == "/apis/example.com/v1/xbuckets"
    assert claim.url_path("n") == "/apis/example.com/v1/namespaces/n/buckets"
    added = {
        "compositionRef": {"name": "c"},
        "writeConnectionSecretToRef": {"name": "s"},
    }
    assert problems(models, "Bucket", **added) == []
    assert problems(models, "XBucket", **added) == [
        "spec.writeConnectionSecretToRef.namespace"
    ]
    ready = claim.from_dict({"status": {"conditions": [{"type": "Ready"}]}})
    assert ready.status.conditions[0].type == "Ready"


@pytest.mark.parametrize(
    ("scope", "namespaced"), [({}, True), ({"scope": "Cluster"}, False)]
)
def test_version_2_keeps_crossplanes_fields_apart(tmp_path, scope, namespaced):
    models = generate(tmp_path, xrd("v2", **scope))
    assert models.kind_class("example.com/v1", "XBucket").NAMESPACED is namespaced
    choice = {"compositionRef": {"name": "c"}}
    assert problems(models, "XBucket", crossplane=choice) == []
    assert problems(models, "XBucket", **choice) == ["spec.compositionRef"]


def test_a_mistyped_scope_is_refused(tmp_path):
    plain = crd(STRING)
    plain["spec"]["scope"] = "cluster"
    for document in (xrd("v2", scope="cluster"), plain):
        source = write_yaml(tmp_path / "source.yaml", document)
        assert "`scope` must be" in refuse("generate", source, "-o", tmp_path / "out")


@pytest.mark.parametrize(
    ("document", "is_noted"),
    [
        ({"$schema": "draft", "properties": {"a": STRING}}, True),
        ({"definitions": {"A": STRING}}, True),
        ({"apiVersion": "kro.run/v1", "kind": "ResourceGraphDefinition"}, True),
        (crd(STRING) | {"kind": "CustomResourceDefintion"}, True),
        ({"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": "b"}}, False),
        ({"replicas": 1, "type": "web"}, False),
    ],
)
def test_a_schema_of_another_form_is_noted(tmp_path, document, is_noted):
    source = write_yaml(tmp_path / "source.yaml", xrd("v2"), document)
    result = run("explain", "XBucket", "--from", source)
    assert ("source.yaml: passed over" in result.stderr) is is_noted


def made_of(document):
    """The first version of each CRD, by kind."""
    specs = (found.data["spec"] for found in crds_of(Document(document, "xrd.yaml")))
    return {spec["names"]["kind"]: spec["versions"][0] for spec in specs}


def parts(version):
    return version["schema"]["openAPIV3Schema"]["properties"]


@pytest.mark.parametrize(
    ("scope", "is_allowed"),
    [("LegacyCluster", True), ("Cluster", True), ("Namespaced", False)],
)
def test_only_a_namespaced_composite_cannot_name_a_namespace(scope, is_allowed):
    fields = parts(made_of(xrd("v2", scope=scope))["XBucket"])["spec"]["properties"]
    fields = fields["crossplane"]["properties"] if "crossplane" in fields else fields
    assert ("namespace" in fields["resourceRefs"]["items"]["properties"]) is is_allowed


def test_only_some_keywords_of_spec_and_status_are_kept():
    kept = {"description", "required", "oneOf", "x-kubernetes-validations"}
    dropped = {"default", "anyOf", "allOf", "not", "minProperties", "nullable"}
    keywords = dict.fromkeys({*kept, *dropped, OPEN}, "given")
    source = xrd("v1")
    parts(source["spec"]["versions"][0]).update(spec=keywords, status=keywords)
    made = parts(made_of(source)["XBucket"])
    assert {k for k, value in made["spec"].items() if value == "given"} == kept | {OPEN}
    assert {k for k, value in made["status"].items() if value == "given"} == kept


@pytest.mark.parametrize(
    ("given", "updates", "deletes"),
    [
        ({}, "Automatic", "Background"),
        ({"defaultCompositionUpdatePolicy": "Manual"}, "Manual", "Background"),
        ({"defaultCompositeDeletePolicy": "Foreground"}, "Automatic", "Foreground"),
    ],
)
def test_the_policies_have_defaults(given, updates, deletes):
    made = made_of(xrd("v1", claimNames={"kind": "B", "plural": "bs"}, **given))
    composite, claim = (
        parts(version)["spec"]["properties"] for version in made.values()
    )
    assert composite["compositionUpdatePolicy"]["default"] == updates
    assert claim["compositeDeletePolicy"]["default"] == deletes
    assert "default" not in claim["compositionUpdatePolicy"]


def test_deprecation_and_scaling_are_carried_over():
    source, scale = xrd("v2"), {"specReplicasPath": ".spec.size"}
    source["spec"]["versions"][0].update(
        deprecated=True, deprecationWarning="Use v2.", subresources={"scale": scale}
    )
    kind = gather([Document(source, "xrd.yaml")]).custom["example.com/v1:XBucket"]
    assert (kind.deprecated, kind.deprecation_warning) == (True, "Use v2.")
    assert made_of(source)["XBucket"]["subresources"] == {"status": {}, "scale": scale}
