"""Which package and which input `kubetypes convert` takes."""

import shutil

import pytest

from tests.convert.converting import MODELS, assert_lint_free, convert, written_by
from tests.support.generating import REPO, refuse, run, succeed, write_yaml
from tests.support.shared_core import CORE_KINDS, python, widget

POD = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}}


@pytest.fixture
def nested(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    succeed("generate", "-o", "app/models", "--include=Pod")
    (tmp_path / "app/__init__.py").touch()
    return tmp_path / "app/models"


def test_the_import_path(nested):
    for package in nested, "app/models/", "app.models":
        assert "from app.models.core.v1 import" in convert(POD, package=package).stdout
    stated = convert(POD, package=nested, options=["--import-as=vendor.k8s"])
    assert "from vendor.k8s.core.v1 import" in stated.stdout
    assert "no import path" in refuse("convert", "--from", nested, "--import-as=a b")


def test_a_package_that_cannot_serve(nested):
    succeed("generate", "-o", "dicts", "--include=Pod", "--target=typeddict")
    assert "has the target typeddict" in refuse("convert", "--from=dicts")
    assert "is no generated package" in refuse("convert", "--from=absent")
    (nested / "core/_v1_schema.py").unlink()
    (nested / "kubetypes.lock").unlink()
    assert "_schema.py is missing or damaged" in refuse("convert", "--from", nested)
    (nested / "_about.py").unlink()
    assert "an older kubetypes" in refuse("convert", "--from", nested)


def test_a_dependent_takes_built_in_classes_from_its_core(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    crd = widget(1)
    succeed("generate", "-o", "base", *CORE_KINDS)
    succeed(
        "generate", write_yaml(tmp_path / "crd.yaml", crd), "-o", "ours", "--core=base"
    )
    custom = {
        "apiVersion": f"{crd['spec']['group']}/v1",
        "kind": crd["spec"]["names"]["kind"],
        "spec": {"size": None, "tolerations": [{"key": "a"}]},
    }
    objects = [POD, custom, POD | {"kind": "Other"}]
    source = convert(*objects, package="ours").stdout
    assert "from base.core.v1 import Pod, Toleration" in source
    python(f"{source}assert [o.to_dict() for o in objects] == {objects}", tmp_path)
    assert_lint_free(source, tmp_path, tmp_path)
    shutil.rmtree("base")
    assert "the core base is not" in refuse("convert", "--from=ours")


def test_files_folders_and_lists(tmp_path):
    listing = {"apiVersion": "v1", "kind": "List", "items": [POD, POD]}
    write_yaml(tmp_path / "folder/a.yaml", listing)
    file = tmp_path / "b.yaml"
    file.write_text("\ufeff---\r\n# a\r\n---\r\napiVersion: v1\r\nkind: A\r\nkind: Pod")
    result = run("convert", tmp_path / "folder", file, "--from", MODELS)
    assert written_by(result.stdout) == [POD, POD, {"apiVersion": "v1", "kind": "Pod"}]
    assert "b.yaml:6: kind: the key is repeated" in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\n---\nb: [", "<stdin>:1: this is no Kubernetes object"),
        ("kind: Pod\nspec: {{ .Values }", "Helm template"),
        ("", "standard input is empty"),
    ],
)
def test_bad_input_prints_no_module(text, message):
    result = run("convert", "-", "--from", MODELS, stdin=text)
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


@pytest.mark.parametrize("content", ["{password:hunter2: 1}", "{a:hunter2, a:hunter2}"])
def test_no_note_shows_a_secret(content):
    secret = f"apiVersion: v1\nkind: Secret\nstringData: {content}\n"
    notes = run("convert", "--from", REPO / "output/k8s_models", stdin=secret).stderr
    assert "stringData" in notes and "hunter2" not in notes
