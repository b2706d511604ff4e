"""A repo of Flux, Argo CD, kustomize and Helm, checked as it is."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.commands.validate.helpers import BAD, GOOD, as_json, problems, report, save
from tests.support.generating import succeed
from tests.support.server import binary

WEB = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n"
SCALE = WEB + "spec: {replicas: 3}\n"
JSON_PATCH = "- {op: add, path: /spec/paused, value: true}\n"
REPLACEMENT = """\
source: {kind: Deployment, name: web}
targets: [{select: {kind: Service}, fieldPaths: [metadata.name]}]
"""
ENC = '"ENC[AES256_GCM,data:Zm9v,iv:YmFy,tag:YmF6,type:str]"'
FILES = {
    # The selector and the pods' labels come from the kustomization.
    "base/kustomization.yaml": """\
resources: [web.yaml, local.yaml]
labels: [{pairs: {app: web}, includeSelectors: true}]
""",
    "base/web.yaml": WEB
    + """\
spec: {template: {spec: {containers: [{name: web, image: web}, {name: b, image: b}]}}}
---
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
""",
    "base/local.yaml": """\
apiVersion: example.com/v1
kind: Settings
metadata: {name: a, annotations: {config.kubernetes.io/local-config: "true"}}
""",
    "prod/kustomization.yml": """\
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../base]
components: [../component]
patches:
  - path: scale.yaml
  - path: ./patches/directives.yaml
  - path: ../shared/outside.yaml
  - {path: patches/any-kind.yaml, target: {kind: Deployment}}
  - {path: patches/any-of.yaml, target: {kind: Deployment|StatefulSet}}
  - {path: patches/ops.yaml, target: {kind: Deployment}}
  - patch: "{apiVersion: v1, kind: Service, metadata: {name: web}}"
patchesStrategicMerge: [patches/legacy.yaml]
patchesJson6902:
  - path: patches/ops.json
    target: {group: apps, version: v1, kind: Deployment, name: web}
replacements: [{path: replacement.yaml}]
configurations: [references.yaml]
crds: [definitions.json]
configMapGenerator:
  - name: a
    files: [data/audit.yaml, renamed=data/dashboard.json]
    envs: [data/a.yaml]
secretGenerator:
  - {name: a, files: [values.yaml=data/template.yaml], env: data/b.yaml}
generators: [plugins/generator.yaml]
transformers:
  - plugins/patch.yaml
  - ../plugins
  - |
    apiVersion: builtin
    kind: PatchStrategicMergeTransformer
    metadata: {name: inline}
    paths: [patches/inline.yaml]
validators: [plugins/validator.yaml]
""",
    "prod/scale.yaml": SCALE,
    "prod/patches/directives.yaml": WEB
    + """\
spec:
  minReadySeconds: null
  strategy: {$patch: replace, type: Recreate}
  template: {spec: {containers: [{name: b, $patch: delete}]}}
""",
    "shared/outside.yaml": SCALE,
    "prod/patches/any-kind.yaml": "{kind: a, metadata: {name: a}, spec: {replicas: 1}}",
    "prod/patches/any-of.yaml": "{kind: any, metadata: {name: any}}",
    "prod/patches/ops.yaml": JSON_PATCH,
    "prod/patches/ops.json": '[{"op": "remove", "path": "/spec/paused"}]',
    "prod/patches/legacy.yaml": SCALE,
    "prod/patches/inline.yaml": SCALE,
    "prod/patches/of-plugin.yaml": SCALE,
    "prod/patches/of-folder.yaml": REPLACEMENT,
    "prod/replacement.yaml": REPLACEMENT,
    "prod/references.yaml": "nameReference: []\n",
    "prod/definitions.json": "{}",
    "prod/data/audit.yaml": "{apiVersion: audit.k8s.io/v1, kind: Policy}",
    "prod/data/dashboard.json": "[1]",
    "prod/data/template.yaml": "{{ not YAML",
    "prod/data/a.yaml": "A=1\n",
    "prod/data/b.yaml": "B=1\n",
    "prod/data/c.yaml": "- 1\n",
    "prod/plugins/generator.yaml": """\
apiVersion: builtin
kind: ConfigMapGenerator
metadata: {name: c}
files: [data/c.yaml]
""",
    "prod/plugins/patch.yaml": """\
apiVersion: builtin
kind: PatchTransformer
metadata: {name: a}
path: patches/of-plugin.yaml
""",
    "prod/plugins/validator.yaml": """\
{apiVersion: builtin, kind: NamespaceTransformer, metadata: {name: a}}
""",
    "plugins/kustomization.yaml": "resources: [replace.yaml]\n",
    "plugins/replace.yaml": """\
apiVersion: builtin
kind: ReplacementTransformer
metadata: {name: a}
replacements: [{path: patches/of-folder.yaml}]
""",
    "component/Kustomization": """\
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches: [{path: scale.yaml}]
""",
    "component/scale.yaml": SCALE,
    # These need more than kustomize itself to build.
    "inflated/kustomization.yaml": """\
openapi: {path: schema.json}
helmCharts: [{name: a, valuesFile: a.yaml, additionalValuesFiles: [b.yaml]}]
helmChartInflationGenerator: [{chartName: a, values: c.yaml}]
generators: [ksops.yaml]
patches: [before-version-5.yaml]
""",
    "inflated/schema.json": '{"definitions": {}}',
    "inflated/a.yaml": "kind: DaemonSet\n",
    "inflated/b.yaml": "replicas: 1\n",
    "inflated/c.yaml": "replicas: 1\n",
    "inflated/before-version-5.yaml": SCALE,
    "inflated/ksops.yaml": "{apiVersion: a.ai/v1, kind: ksops, files: [secret.yaml]}",
    "inflated/secret.yaml": f"""\
apiVersion: v1
kind: Secret
metadata: {{name: a}}
data: {{password: {ENC}}}
sops: {{mac: {ENC}}}
""",
    "chart/Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}",
    "chart/values.yaml": "kind: DaemonSet\n",
    "chart/values-prod.yaml": "replicas: 1\n",
    "chart/values.schema.json": '{"type": "object"}',
    "chart/ci/small.yaml": "replicas: 1\n",
    "chart/files/config.yaml": "{{ toYaml .Values }}: [\n",
    "chart/templates/tests/a.yaml": "{apiVersion: v1, kind: Pod}",
    "chart/charts/sub/Chart.yaml": "{apiVersion: v2, name: sub, version: 1.0.0}",
    "chart/charts/sub/templates/a.yaml": "name: {{ .Values.name }}\n",
    "chart/crds/flux.yaml": """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kustomizations.kustomize.toolkit.fluxcd.io}
spec:
  group: kustomize.toolkit.fluxcd.io
  scope: Namespaced
  names: {kind: Kustomization, plural: kustomizations}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties: {spec: {type: object, properties: {prune: {type: boolean}}}}
""",
    "flux/kustomization.yaml": """\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps}
spec: {prune: true}
""",
    "argo/.argocd-source.yaml": "kustomize: {}\n",
    "argo/templates/app.yaml": GOOD,
    "argo/values-prod.yaml": "replicas: 1\n",
    "argo/values-map.yaml": GOOD,
}


@pytest.fixture
def repo():
    for name, text in FILES.items():
        save(name, text)


def edit(name, old, new):
    assert old in FILES[name]
    save(name, FILES[name].replace(old, new))


def test_the_repo_passes_with_no_option(repo):
    assert succeed("validate", ".", "--fail-on-warning") == (
        "No problems in 16 documents."
        " Skipped 1 of unknown kinds: any (1)."
        " Left out 36 files of kustomize or Helm.\n"
    )


@pytest.mark.server
def test_kustomize_builds_the_repo(repo):
    flag = "--load-restrictor=LoadRestrictionsNone"
    built = subprocess.check_output([binary("kubectl"), "kustomize", flag, "prod"])
    assert succeed("validate", "-", stdin=built) == "No problems in 5 documents.\n"


@pytest.mark.parametrize(
    ("name", "old", "new", "path"),
    [
        ("base/web.yaml", ", image: web", "", "spec.template.spec.containers[0].image"),
        ("base/kustomization.yaml", "true", "false", "spec.selector"),
        ("base/local.yaml", '"true"', '"false"', "kind"),
        ("prod/kustomization.yml", "  - path: scale.yaml\n", "", "spec.selector"),
        ("prod/kustomization.yml", "[../base]", "[scale.yaml]", "spec.selector"),
        ("prod/scale.yaml", "replicas", "replica", "spec.replica"),
        ("prod/scale.yaml", "3", "three", "spec.replicas"),
        ("prod/scale.yaml", "apps/v1", "apps/v1beta1", "kind"),
        ("prod/patches/any-kind.yaml", "replicas", "replica", "spec.replica"),
        ("prod/patches/of-plugin.yaml", "replicas", "replica", "spec.replica"),
        ("prod/patches/ops.yaml", "}", "", ""),
        ("plugins/kustomization.yaml", "]", "", ""),
        ("inflated/secret.yaml", "name", "nam", "metadata.nam"),
        ("chart/crds/flux.yaml", "scope", "skope", "spec.skope"),
        ("flux/kustomization.yaml", "true", "maybe", "spec.prune"),
        ("argo/templates/app.yaml", "name", "nam", "metadata.nam"),
    ],
)
def test_a_mistake_in_it_is_found(repo, name, old, new, path):
    edit(name, old, new)
    assert (path,) in problems(".", keys=["path"])


def test_a_file_has_its_role_even_if_it_is_given_alone(repo, monkeypatch):
    alone = (
        "prod/patches/legacy.yaml",
        "prod/data/c.yaml",
        "chart/templates/tests/a.yaml",
    )
    assert as_json(*alone)["documents"] == 1
    succeed("validate", *alone)
    monkeypatch.chdir("prod/patches")
    succeed("validate", "legacy.yaml", Path("inline.yaml").absolute())


def test_a_link_to_a_patch_is_a_patch(repo):
    os.symlink("prod", "current")
    succeed("validate", "current/scale.yaml")


def test_a_manifest_beside_a_chart_is_checked(repo):
    assert len(problems(save("chart/examples/a.yaml", BAD))) == 2


def test_the_repo_is_its_own_old_form(repo):
    assert "(7 updates)" in succeed("validate", ".", "--old=.")


@pytest.mark.parametrize(
    "text",
    [
        *("[]", "a", "patches: 1", "patches: [[{path: {}}], null]"),
        *('resources: ["\\0"]', "labels: [1, {pairs: 1}]"),
        "transformers: [., .., '{', {a: b}]\nresources: [.]",
    ],
)
def test_a_broken_kustomization_ends_no_run(text):
    save("a/kustomization.yaml", text)
    assert "imutable" in report("a", save("a/a.yaml", BAD))


@pytest.mark.parametrize(
    ("glob", "left"),
    [
        ("vendor", ["a/b/x.yaml", "x.yml"]),
        ("vendor/", ["a/b/x.yaml", "x.yml"]),
        ("**/vendor/**", ["a/b/x.yaml", "x.yml"]),
        ("./vendor", ["a/b/x.yaml", "a/vendor/c/y.yaml", "x.yml"]),
        ("*.yaml", ["x.yml"]),
        ("a/*/x.*", ["a/vendor/c/y.yaml", "vendor/z.yaml", "x.yml"]),
        ("a/**/y.yaml", ["a/b/x.yaml", "vendor/z.yaml", "x.yml"]),
        ("a/*.yaml", ["a/b/x.yaml", "a/vendor/c/y.yaml", "vendor/z.yaml", "x.yml"]),
        ("ROOT/a", ["vendor/z.yaml", "x.yml"]),
    ],
)
def test_exclude(glob, left, tmp_path):
    for name in "a/b/x.yaml", "a/vendor/c/y.yaml", "vendor/z.yaml", "x.yml":
        save(name, "[")
    found = as_json(".", "--exclude", glob.replace("ROOT", str(tmp_path)))
    assert [problem["file"] for problem in found["problems"]] == left
    assert found["excludedFiles"] == 4 - len(left)


def test_an_excluded_kustomization_still_names_its_patches(repo):
    text = succeed("validate", ".", "--exclude=kustomization.yml")
    assert text.endswith("Excluded 1 file.\n")


def test_a_glob_does_not_match_the_folders_above_a_repo(tmp_path_factory):
    repo = tmp_path_factory.mktemp("elsewhere") / "docs/repo"
    save(repo / "a.yaml", BAD)
    save(repo / "docs/b.yaml", BAD)
    assert as_json(repo, "--exclude=docs")["excludedFiles"] == 1


def test_values_are_told_from_manifests_by_their_content(tmp_path):
    save(tmp_path / "x/chart/Chart.yaml", "name: a")
    save(tmp_path / "x/chart/ci/one.yaml", "kind: DaemonSet")
    save(tmp_path / "x/values/prod.yaml", "replicas: 2")
    save(tmp_path / "x/chart/values-map.yaml", BAD)
    assert {*problems(tmp_path / "x", keys=["name"])} == {("a",)}


def test_a_patch_whose_target_is_a_pattern_is_checked_as_its_own_kind(tmp_path):
    patches = "patches: [{path: a.yaml, target: {kind: Deployment|StatefulSet}}]"
    save(tmp_path / "x/kustomization.yaml", patches)
    save(tmp_path / "x/a.yaml", WEB + "spec: {replcas: 3}")
    assert problems(tmp_path / "x") == [(4, "spec.replcas")]


def test_an_overlays_labels_reach_its_base(tmp_path):
    save(tmp_path / "x/kustomization.yaml", "{resources: [b], commonLabels: {a: b}}")
    save(tmp_path / "x/b/kustomization.yaml", "resources: [web.yaml, ..]")
    save(tmp_path / "x/b/web.yaml", FILES["base/web.yaml"])
    assert problems(tmp_path / "x") == []
