"""`${...}` and what SOPS encrypted."""

import copy
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from kubetypes.commands.validate.unknown_values import PLACEHOLDER, certain_problems
from kubetypes.runtime.validate.verdict import problems_in
from kubetypes.schemas.load import schemas_for_manifests
from tests.commands.validate.helpers import as_json, problems, report, save, widget
from tests.support.generating import succeed, write_yaml
from tests.support.schemas import INTEGER, STRING, crd, obj

ENC = '"ENC[AES256_GCM,data:Zm9v,iv:YmFy,tag:YmF6,type:str]"'
SOPS = f"sops: {{mac: {ENC}, version: 3.9.0}}\n"
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n"
DEPLOYMENT = """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 2
  minReadySeconds: 5
  progressDeadlineSeconds: 60
  selector: {matchLabels: {app: web}}
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  template:
    metadata: {labels: {app: web}}
    spec:
      hostNetwork: false
      volumes: [{name: cache, emptyDir: {}}]
      containers:
        - name: web
          image: web
          ports: [{containerPort: 80, hostPort: 8080}, {containerPort: 443}]
          resources: {requests: {memory: 2Gi}, limits: {memory: 4Gi}}
          volumeMounts: [{name: cache, mountPath: /cache}]
"""
SERVICE = """\
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: LoadBalancer
  loadBalancerClass: example.com/fast
  externalTrafficPolicy: Local
  ports: [{name: a, port: 80, nodePort: 30080}, {name: b, port: 443, protocol: TCP}]
"""
SCHEMAS = schemas_for_manifests((), None, None, None)


def paths(text, *options):
    return [path for (path,) in problems("-", *options, keys=["path"], stdin=text)]


def scalars(value):
    """The holder and key of each, apart from those that name the kind."""
    for key in value if isinstance(value, dict) else range(len(value)):
        if isinstance(value[key], dict | list):
            yield from scalars(value[key])
        elif key not in ("apiVersion", "kind"):
            yield value, key


@settings(max_examples=60)
@given(st.sampled_from([DEPLOYMENT, SERVICE]).map(yaml.safe_load), st.data())
def test_a_placeholder_adds_no_problem_and_hides_no_other(valid, draws):
    data = copy.deepcopy(valid)
    places = [*scalars(data)]
    for number in draws.draw(st.sets(st.integers(0, len(places) - 1), max_size=4)):
        holder, key = places[number]
        holder[key] = f"${{VALUE_{number}}}"
    data["metadata"]["labels"] = {"a": "not a label"}
    ((_, node),) = SCHEMAS.nodes(data["apiVersion"], data["kind"], "")

    def check(filled):
        return problems_in(filled, node, warnings=True)

    found = certain_problems(check, data, node, None, PLACEHOLDER)
    assert [problem.path for problem in found] == ["metadata.labels.a"]


@pytest.mark.parametrize(
    "text",
    [
        SERVICE.partition("spec:")[0] + "spec:\n  clusterIP: ${IP}\n",
        DEPLOYMENT.replace("memory: 2Gi", "a.b/gpu: 2").replace(
            "memory: 4Gi", 'a.b/gpu: "${GPUS}"'
        ),
        DEPLOYMENT.replace(
            "Labels: {app: web", 'Labels: {a: "${A}", b: "${B}"'
        ).replace("labels: {app: web", 'labels: {a: web, b: "${B}"'),
        DEPLOYMENT.replace("false", "true").replace("80,", '"${PORT}",'),
    ],
)
def test_a_placeholder_may_be_the_one_value_that_a_rule_needs(text):
    assert paths(text, "--placeholders") == []


def test_without_the_option_a_problem_at_a_placeholder_names_it():
    text = DEPLOYMENT.replace("replicas: 2", "replicas: ${N:=2}\n  paused: maybe")
    first, second, _ = report("-", stdin=text).splitlines()
    assert first.endswith("if ${...} is filled in later, use --placeholders")
    assert "--placeholders" not in second
    assert paths(text, "--placeholders") == ["spec.paused"]


def test_a_placeholder_excuses_no_misspelt_field():
    text = DEPLOYMENT.replace("replicas: 2", "replica: ${N}")
    assert "--placeholders" not in report("-", stdin=text)
    assert paths(text, "--placeholders") == ["spec.replica"]


def test_an_unknown_value_excuses_no_bad_key():
    text = SECRET.replace("name: a", 'name: a, labels: {a b: "${A}"}')
    assert "--placeholders" not in report("-", stdin=text)
    assert paths(text, "--placeholders") == ["metadata.labels.a b"]
    assert paths(f"{SECRET}data: {{a b: {ENC}}}\n{SOPS}") == ["data.<hidden>"]


def test_a_placeholder_may_be_a_key_a_whole_object_or_the_kind():
    text = DEPLOYMENT.replace("app: web", '"${KEY}": web')
    assert "--placeholders" in report("-", stdin=text)
    assert paths(text + "      affinity: ${AFFINITY}\n", "--placeholders") == []
    text = text.replace("apps/v1", "apps/${VERSION}")
    assert as_json("-", "--placeholders", stdin=text)["skipped"] == 1


def test_cel_rules_that_do_not_read_a_placeholder_still_run():
    rules = [
        {"rule": "!has(self.url) || self.url.startsWith('https:')", "message": "url"},
        {"rule": "self.size % 100 == 7", "message": "size"},
        {"rule": "!has(self.url) || !has(self.path)", "message": "both"},
    ]
    fields = {"size": INTEGER, "url": STRING, "path": STRING}
    fields["since"] = {**STRING, "format": "date"}
    schema = obj(fields, **{"x-kubernetes-validations": rules})
    options = "--placeholders", "--from", write_yaml(Path("crd.yaml"), crd(schema))
    unknown = {"size": "${SIZE}", "url": "${URL}", "since": "${DAY}"}
    succeed("validate", widget("a.yaml", **unknown), *options)
    file = widget("a.yaml", **unknown, path="/")
    assert problems(file, *options, keys=["message"]) == [("both",)]


def test_a_placeholder_may_be_what_an_immutable_field_held():
    old = "--old", save("live.yaml", DEPLOYMENT), "--placeholders"
    assert paths(DEPLOYMENT.replace("app: web", 'app: "${APP}"'), *old) == []
    changed = DEPLOYMENT.replace("app: web", "app: new")
    assert paths(changed, *old) == ["spec.selector.matchLabels.app"]


@pytest.mark.parametrize(
    "body",
    [
        f"data: {{password: {ENC}}}",
        f"type: kubernetes.io/tls\ndata: {{tls.crt: {ENC}, tls.key: {ENC}}}",
        f"type: kubernetes.io/dockerconfigjson\ndata: {{.dockerconfigjson: {ENC}}}",
        f"type: kubernetes.io/dockercfg\nstringData: {{.dockercfg: {ENC}}}",
        f"type: kubernetes.io/ssh-auth\ndata: {{ssh-privatekey: {ENC}}}",
        f"immutable: {ENC}",
    ],
)
def test_sops(body):
    text = f"{SECRET}{body}\n{SOPS}"
    assert succeed("validate", "-", stdin=text) == "No problems in 1 document.\n"
    assert paths(f"{text}imutable: {ENC}\n") == ["imutable"]


def test_what_sops_left_alone_is_checked():
    assert paths(f"{SECRET}data: {{a: {ENC}, b: not base64}}\n{SOPS}") == ["data.b"]
    tls = f"{SECRET}type: kubernetes.io/tls\ndata: {{tls.crt: {ENC}}}\n{SOPS}"
    assert "needs the key tls.key" in report("-", stdin=tls)
    assert paths(f"{SECRET}data: {{a: {ENC}}}\n") == ["data.a"]
    assert paths(f"{SECRET}sops: {{a: b}}\n") == ["sops"]


def test_sops_in_a_list_and_on_every_value():
    item = (
        f"{{apiVersion: v1, kind: Secret, metadata: {{name: a}}, data: {{a: {ENC}}}}}"
    )
    assert paths(f"apiVersion: v1\nkind: List\nitems: [{item}]\n{SOPS}") == []
    text = succeed("validate", "-", stdin=f"apiVersion: {ENC}\nkind: {ENC}\n{SOPS}")
    assert "Skipped 1 whose kind is encrypted" in text
