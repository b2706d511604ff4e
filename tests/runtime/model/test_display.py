"""`repr` never shows what a Secret holds."""

import dataclasses
import json

import k8s_models as k8s
import pytest
from IPython.lib.pretty import pretty
from k8s_models.apps.v1 import ControllerRevision
from k8s_models.core.v1 import ConfigMap, ObjectReference, Secret, SecretList
from rich.pretty import pretty_repr

from tests.support.checkers import tool
from tests.support.generating import REPO, generate
from tests.support.schemas import STRING, array, crd, obj

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
MANIFEST = {"apiVersion": "v1", "kind": "Secret", "stringData": {"pw": "hunter22"}}
SECRET = MANIFEST | {
    "metadata": {"name": "db", "annotations": {LAST_APPLIED: json.dumps(MANIFEST)}},
    "data": {"pw": "aHVudGVyMjI="},
    "stringdata": {"pw": "hunter22"},
}


class Credentials(Secret):
    pass


@pytest.mark.parametrize(
    "holder",
    [
        Secret.from_dict(SECRET),
        Secret.from_dict(SECRET).metadata,
        k8s.freeze(Credentials.from_dict(SECRET)),
        Secret(metadata={"name": "db", "annotations": {LAST_APPLIED: "hunter22"}}),
        SecretList(items=[{"metadata": {"name": "db"}, "data": {"pw": b"hunter22"}}]),
        k8s.Unstructured.from_dict(SECRET),
        ControllerRevision(revision=1, data=[SECRET]),
        k8s.watch_event(Secret, {"type": "ADDED", "object": SECRET}),
    ],
    ids=lambda holder: type(holder).__name__,
)
def test_values_are_hidden(holder):
    shown = repr(holder)
    assert "'db'" in shown and "<hidden>" in shown
    assert "hunter22" not in shown and "aHVudGVy" not in shown


def test_the_rest_is_shown():
    assert repr(Secret(data={"pw": b"a"}, type="Opaque")) == (
        "Secret(data={'pw': <hidden>}, type='Opaque')"
    )
    assert repr(ConfigMap(data={"a": "b"})) == "ConfigMap(data={'a': 'b'})"
    assert "'db'" in repr(ObjectReference(kind="Secret", name="db"))
    assert "'u'" in repr(ObjectReference(kind="Secret", uid="u"))


def test_a_password_that_looks_like_an_alias_stays_out_of_the_error():
    with pytest.raises(k8s.DecodeError, match="line 1, column 18") as caught:
        Secret.from_yaml("stringData: {pw: *hunter22}")
    assert "hunter22" not in str(caught.value)


def printers(value):
    return repr(value), pretty_repr(value), pretty(value)


def test_rich_and_ipython_indent_with_the_same_masks():
    for text in printers(SecretList(items=[Secret.from_dict(SECRET)] * 2))[1:]:
        assert max(map(len, text.split("\n"))) < 100 and "ObjectMeta(" in text
        assert "<hidden>" in text and "hunter22" not in text


def test_a_subclass_keeps_its_own_repr():
    class Quiet(ConfigMap):
        def __repr__(self):
            return "quiet"

    assert printers(Quiet(data={"a": "b"})) == ("quiet",) * 3


def test_a_key_that_is_a_slip_is_hidden():
    secret = Secret.from_yaml("{stringData: {password:hunter22}, pw:hunter22}")
    assert not [text for text in printers(secret) if "hunter22" in text]


def test_text_is_hidden_only_if_it_copies_a_secret():
    data = {"ref": "ref: {kind: Secret}", "copy": json.dumps(MANIFEST)}
    assert repr(ConfigMap(data=data)) == (
        "ConfigMap(data={'ref': 'ref: {kind: Secret}', 'copy': <hidden>})"
    )


def test_a_password_is_hidden(tmp_path):
    password = STRING | {"format": "password"}
    spec = obj({"pw": password, "more": array(password), "user": STRING})
    package = generate(tmp_path, crd(spec), options=["--features", "none"])
    cls = package.kind_class("example.com/v1", "Widget")
    widget = cls.from_dict({"spec": {"pw": "a", "more": ["b"], "user": "c"}})
    assert repr(widget.spec) == "WidgetSpec(pw=<hidden>, more=[<hidden>], user='c')"


FAILING = """
from k8s_models.core.v1 import Secret

def secret(name, password):
    return Secret(metadata={"name": name}, data={"pw": password, "same": b"hunter22"})

def test_objects():
    one, other = secret("a", b"hunter" + b"22"), secret("b", b"hunter" + b"23")
    assert one == other

def test_lists():
    one, other = [secret("a", b"")], [secret("b", b"")]
    assert one == other
"""


@pytest.mark.parametrize("installed", [True, False])
def test_pytest_names_what_differs(tmp_path, monkeypatch, installed):
    (tmp_path / "test_it.py").write_text(FAILING)
    monkeypatch.setenv("PYTHONPATH", str(REPO / "output"))
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    if not installed:
        line = "from k8s_models import pytest_assertrepr_compare"
        (tmp_path / "conftest.py").write_text(line)
    options = ["-p", "kubetypes.pytest_plugin"] * installed
    report = tool("pytest", "-vv", *options, cwd=tmp_path).stdout
    assert " metadata.name: 'a' != 'b'\n" in report
    assert " data.pw: <hidden> != <hidden>\n" in report
    assert " [0].metadata.name: 'a' != 'b'\n" in report
    assert "hunter2" not in report and "data.same" not in report


@dataclasses.dataclass
class WithToken(ConfigMap):
    token: str = dataclasses.field(default="", repr=False)


@pytest.mark.parametrize(
    "pair",
    [
        (ConfigMap(data={"a": "b"}), Secret(string_data={"a": "hunter22"})),
        (WithToken(token="hunter22"), WithToken(token="hunter23")),
        ({"a": [Secret.from_dict(MANIFEST)]}, {"a": [Secret()]}),
    ],
)
def test_a_comparison_hides_what_repr_does(pair):
    text = "\n".join(k8s.pytest_assertrepr_compare("==", *pair))
    assert "<hidden>" in text and "hunter2" not in text
