"""Rules on their way from a CRD, through the lock, to a package."""

import re
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

from kubetypes.graph.cel.passes import with_unknown_cel, without_cel
from kubetypes.graph.rules import CEL
from kubetypes.lock import dump_lock, read_lock
from kubetypes.runtime.validate.verdict import problems_in
from kubetypes.schemas.packages import read_package_schemas
from tests.runtime.cel.evaluating import ruled, widget
from tests.support.checkers import assert_black_and_mypy
from tests.support.generating import (
    REPO,
    generate,
    import_package,
    module_of,
    refuse,
    succeed,
    tree,
    write_yaml,
)
from tests.support.locks import CONFIG, LOCK, SETTINGS, go_offline, start_project
from tests.support.nodes import node_of
from tests.support.schemas import INTEGER, STRING, array, crd, obj

SPEC = obj({"n": ruled(INTEGER, {"rule": "self % 2 == 0", "message": "is odd"})})
EVALUATOR = Path("models/_runtime/cel")


def problems(package, spec, kind="Widget"):
    found = package.validate(package.from_dict(widget(spec, kind)))
    return [*map(str, found)]


def test_a_lock_holds_the_rules_and_validates_offline(tmp_path, monkeypatch):
    start_project(tmp_path, monkeypatch, SPEC)
    go_offline()
    succeed("generate", "--package", "models", "-o", "copy")
    with warnings.catch_warnings(action="error"):
        assert problems(import_package("copy"), {"n": 1}) == ["spec.n: is odd"]
    for lock in read_lock(LOCK), read_package_schemas(Path("copy")):
        spec = lock.graph["example_com.v1.WidgetSpec"]
        assert spec.field("n").type.rules[CEL] == SPEC["properties"]["n"][CEL]
        assert not spec.rules


def test_cel_false_leaves_the_rules_out_and_warns(tmp_path, monkeypatch):
    start_project(tmp_path, monkeypatch, SPEC, "cel = false\n")
    without = tree(Path())
    assert not EVALUATOR.exists()
    assert not any(
        b"is odd" in text
        for n, text in without.items()
        if "mirror" not in n and "cache" not in n
    )
    with pytest.warns(UserWarning, match="remove any `cel = false`") as caught:
        assert problems(import_package("models"), {"n": 1}) == []
    assert caught[0].filename == __file__

    succeed("generate", "--cel")
    assert problems(import_package("models"), {"n": 1}) == ["spec.n: is odd"]
    assert LOCK.read_bytes() == without[LOCK.as_posix()]

    CONFIG.write_text(SETTINGS)
    succeed("generate")
    assert b"is odd" in LOCK.read_bytes()


def test_a_lock_that_knows_no_rules_warns_until_its_advice_is_taken(
    tmp_path, monkeypatch
):
    start_project(tmp_path, monkeypatch, SPEC)
    lock = read_lock(LOCK)
    LOCK.write_text(
        dump_lock(lock._replace(graph=with_unknown_cel(without_cel(lock.graph))))
    )
    succeed("generate")
    with pytest.warns(UserWarning, match="kubetypes generate --update-pins"):
        assert problems(import_package("models"), {"n": 1}) == []
    succeed("generate", "--update-pins")
    assert problems(import_package("models"), {"n": 1}) == ["spec.n: is odd"]


@pytest.mark.parametrize("settings", ["", "cel = false\n"])
def test_no_rules_means_no_evaluator_and_no_warning(tmp_path, monkeypatch, settings):
    start_project(tmp_path, monkeypatch, obj({"n": INTEGER}), settings)
    assert not EVALUATOR.exists()
    with warnings.catch_warnings(action="error"):
        assert problems(import_package("models"), {"n": 1}) == []


def test_this_repo_holds_no_rule():
    for path in (*REPO.glob("specs/*.lock"), *REPO.glob("output/*/*/_*_schema.py")):
        assert f'"{CEL}": [' not in path.read_text(encoding="utf-8"), path


def test_rules_change_no_class_and_stay_at_their_paths(tmp_path):
    def spec(*rules):
        keys = dict.fromkeys(("effect", "key", "operator", "value"), STRING)
        toleration = obj({**keys, "tolerationSeconds": {**INTEGER, "format": "int64"}})
        limit = obj(dict.fromkeys("abcd", INTEGER))
        fields = {"tolerations": array(ruled(toleration, *rules[:1])), "high": limit}
        return obj({**fields, "low": ruled(limit, *rules[1:])})

    def classes(package):
        module = module_of(package, "example_com.v1")
        source = Path(module.__file__).read_text()
        # Docstrings do show the rules.
        return re.sub(r'\s+""".*?"""|\n', "", source, flags=re.S)

    plain = generate(tmp_path / "plain", crd(spec()))
    package = generate(tmp_path / "ruled", crd(spec("has(self.key)", "has(self.a)")))
    assert classes(package) == classes(plain)
    assert "list[Toleration]" in classes(package).replace("core_v1.", "")
    assert problems(package, {"tolerations": [{}], "high": {}, "low": {}}) == [
        "spec.tolerations[0]: failed rule: has(self.key)",
        "spec.low: failed rule: has(self.a)",
    ]
    core = module_of(package, "core.v1")
    assert package.validate(core.Toleration(operator="Exists")) == []


def test_a_rules_text_stays_text_and_only_its_libraries_load(tmp_path):
    text = "\"\"\" \\ ''' {{ 1 }} \u2028é"
    rule = {"rule": 'isIP(self) || self == """a"""', "message": text}
    generate(tmp_path, crd(ruled(STRING, rule)))
    program = f"""
import sys, models
assert not any(".cel" in name for name in sys.modules)
(problem,) = models.validate(models.from_dict({widget("x")!r}))
assert problem.message == {text!r}
print(*sorted(name.split(".")[-1] for name in sys.modules if ".library." in name))
"""
    command = [sys.executable, "-S", "-c", program]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("network operators\n", "")


def test_a_package_with_the_evaluator_passes_black_and_mypy(tmp_path):
    generate(tmp_path, crd(SPEC))
    assert_black_and_mypy(tmp_path / "models")


def test_a_malformed_list_of_rules_is_refused(tmp_path):
    source = write_yaml(tmp_path / "crd.yaml", crd(ruled(STRING, {"message": "a"})))
    message = refuse("generate", source, "-o", tmp_path / "models")
    assert "Widget.spec: `rule` is missing" in message


def test_a_package_that_lacks_its_evaluator_is_told_the_feature():
    node = node_of(crd(ruled(INTEGER, "self > 0")))
    node.schemas.evaluator = "kubetypes._cel"
    with pytest.raises(ImportError, match="add validate to its --features"):
        problems_in(widget(1), node)
