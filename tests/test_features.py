"""A package has the features that were asked for, and each works alone."""

import copy
import importlib
import os
import pickle
import re
import subprocess
import sys

import pytest

from kubetypes.features import FEATURES, PARTS, root_names, with_needed
from tests.support.checkers import passes, tool
from tests.support.generating import (
    REPO,
    generate,
    import_package,
    module_of,
    succeed,
    tree,
    write_yaml,
)
from tests.support.schemas import STRING, crd, obj
from tests.support.shared_core import widget

CHECKERS = [("mypy", "--strict"), ("pyright", "--pythonpath", sys.executable)]
FOLDERS = {"none": "model", "json-schema": "json_schema"}


def python_files(folder):
    return {path: text for path, text in tree(folder).items() if path.endswith(".py")}


def lines_in(files):
    return sum(text.count(b"\n") for text in files.values())


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small") / "small"
    succeed("generate", "-o", folder, "--include=core.v1.Affinity", "--features=none")
    return folder


def test_the_smallest_package_is_small(small):
    files = python_files(small)
    assert len(files) <= 30 and lines_in(files) <= 4000


def test_a_cluster_has_only_the_rules_for_its_types(tmp_path):
    options = "--package=k8s_models", "--include=Cluster", "--features=validate"
    succeed("generate", "--config", REPO / "kubetypes.toml", "-o", tmp_path, *options)
    runtime = b"".join(python_files(tmp_path / "_runtime").values())
    assert b'"core.v1.Toleration"' in runtime and runtime.count(b"\n") <= 10_500
    for absent in b"Ingress", b"batch.v1.", b"apps.v1.", b"autoscaling.v":
        assert absent not in runtime


def test_with_no_feature_the_classes_are_whole(small):
    package = import_package(small)
    cls = module_of(package, "core.v1").Affinity
    data = {"nodeAffinity": {"future": None}, "podAffinity": {}}
    affinity = cls.from_yaml(cls.from_dict(data).to_yaml())
    subclass = type("Mine", (cls,), {})
    copies = copy.deepcopy(affinity), pickle.loads(pickle.dumps(affinity))
    for again in *copies, subclass.from_dict(data):
        assert again.to_dict() == data
    assert "future" in repr(affinity.get_node_affinity())
    with pytest.raises(package.DecodeError, match=r"nodeAffinity\.future"):
        cls.from_dict(data, strict=True)


@pytest.mark.parametrize("feature", FEATURES)
def test_what_is_absent_names_its_feature(small, feature):
    package = import_package(small)
    for name in root_names(feature):
        assert not hasattr(package, name) and name not in dir(package)
        with pytest.raises(AttributeError, match=f"add '{feature}' to its --features"):
            getattr(package, name)
        with pytest.raises(ImportError, match=f"add '{feature}'"):
            exec(f"from {package.__name__} import {name}", {})
        if PARTS[feature].has_module:
            with pytest.raises(ImportError, match=f"add '{feature}'"):
                importlib.import_module(f"{package.__name__}.{name}")


def test_a_package_with_no_kind_says_how_to_get_the_readers(small):
    with pytest.raises(AttributeError, match="add a kind to its --include"):
        _ = import_package(small).load_yaml


def test_a_cel_library_comes_only_with_a_rule_that_calls_it(tmp_path):
    rules = {"x-kubernetes-validations": [{"rule": "isURL(self)"}]}
    package = generate(tmp_path, crd(obj({"a": STRING | rules})))
    shipped = {path.stem for path in tmp_path.rglob("cel/library/*.py")}
    assert "network" in shipped and "semver" not in shipped
    cls = package.kind_class("example.com/v1", "Widget")
    data = {"metadata": {"name": "a"}, "spec": {"a": "no"}}
    [problem] = package.validate(cls.from_dict(data))
    assert problem.message == "failed rule: isURL(self)"


def test_strict_follows_the_schema_without_its_records(tmp_path):
    keeps = obj({"a": STRING}, **{"x-kubernetes-preserve-unknown-fields": True})
    spec = obj({"keeps": keeps, "prunes": obj({"a": STRING})})
    package = generate(tmp_path, crd(spec), options=["--features", "none"])
    assert not list(tmp_path.rglob("*_schema.py"))
    cls = package.kind_class("example.com/v1", "Widget")
    assert cls.from_dict({"spec": {"keeps": {"b": 1}}}, strict=True)
    with pytest.raises(package.DecodeError, match=r"spec\.prunes\.b"):
        cls.from_dict({"spec": {"prunes": {"b": 1}}}, strict=True)


@pytest.mark.parametrize("checker", CHECKERS, ids=lambda checker: checker[0])
def test_each_feature_alone_passes_a_type_checker(tmp_path, checker):
    source, lines = write_yaml(tmp_path / "crd.yaml", widget(1)), []
    for feature in "none", *FEATURES:
        name = f"only_{feature.replace('-', '_')}"
        options = "-o", tmp_path / name, "--include=Widget", "--features", feature
        succeed("generate", source, *options)
        absent = {*FEATURES} - {*with_needed([feature] * (feature != "none"))}
        lines += [f"from {name} import {min(root_names(other))}" for other in absent]
    passes(*checker, *(path.name for path in tmp_path.glob("only_*")), cwd=tmp_path)

    (tmp_path / "bad.py").write_text("\n".join(lines))
    report = tool(*checker, "bad.py", cwd=tmp_path).stdout
    refused = {*map(int, re.findall(r"bad\.py:(\d+):.* error", report))}
    assert refused == {*range(1, len(lines) + 1)}


@pytest.mark.packaging
@pytest.mark.parametrize("feature", ["none", *FEATURES])
def test_a_features_tests_pass_with_that_feature_alone(tmp_path, feature):
    options = "--package=k8s_models", "--features", feature
    output = "-o", tmp_path / "k8s_models"
    succeed("generate", "--config", REPO / "kubetypes.toml", *output, *options)
    folders = [FOLDERS.get(feature, feature)] + ["rules", "cel"] * (
        feature == "validate"
    )
    paths = f"{REPO} {REPO / 'codegen'} {tmp_path} {REPO / 'output'}"
    command = [sys.executable, "-m", "pytest", "-q", "-o", f"pythonpath={paths}"]
    command += [f"--basetemp={tmp_path / 'temp'}", "-k", "not mypy and not checker"]
    done = subprocess.run(
        command + [f"tests/runtime/{folder}" for folder in folders],
        env=os.environ | {"KUBETYPES_ALONE": feature, "CI": ""},
        capture_output=True,
        text=True,
        cwd=REPO,
    )
    assert done.returncode == 0, done.stdout[-4000:]
    counts = {
        what: int(n) for n, what in re.findall(r"(\d+) (\w+)", done.stdout[-200:])
    }
    assert counts["passed"] > 2 * counts.get("skipped", 0)
