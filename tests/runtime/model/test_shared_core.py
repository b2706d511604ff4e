"""Two packages, with one CRD in two releases, on a core that has no CEL rules."""

import textwrap

import pytest

from tests.support.checkers import passes
from tests.support.generating import succeed, write_yaml
from tests.support.shared_core import CORE_KINDS, python, widget

OPENING = """
import base, dev, prod
from base.core.v1 import Pod, Toleration
from base.meta.v1 import ObjectMeta
from dev.example_com.v1 import Widget, WidgetSpec

SPOT = Toleration(key="spot")
spec = WidgetSpec(size=2, tolerations=[SPOT])
ours = Widget(metadata=ObjectMeta(name="a"), spec=spec)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("core")
    succeed("generate", "-o", folder / "base", *CORE_KINDS)
    for release, name in enumerate(["prod", "dev"], 1):
        source = write_yaml(folder / f"{name}.yaml", widget(release))
        succeed("generate", source, "-o", folder / name, "--core=base")
    return folder


def output(folder, script):
    return python(OPENING + textwrap.dedent(script), folder).splitlines()


def test_the_root_is_the_same(folder):
    script = """
        print(dev.__all__ == base.__all__)
        print(*(n for n in dev.__all__ if getattr(dev, n) is not getattr(base, n)))
    """
    same, own = output(folder, script)
    assert same == "True"
    assert {"from_dict", "watch_event"} <= {*own.split()}
    assert not {"Model", "DecodeError", "validate"} & {*own.split()}


def test_each_root_reads_its_own_kinds_and_the_cores(folder):
    script = """
        def module(value):
            return type(value).__module__.partition(".")[0]

        for root in dev, prod:
            for thing in ours, Pod():
                event = {"type": "ADDED", "object": thing.to_dict()}
                print(*{
                    module(root.from_dict(thing.to_dict())),
                    module(root.from_json(thing.to_json())),
                    module(*root.load_yaml(thing.to_yaml())),
                    module(root.kind_class(thing.API_VERSION, thing.KIND)()),
                    module(root.watch_event(root.Resource, event).object),
                })
        print(module(dev.protobuf.loads(dev.protobuf.dumps(Pod()))))
        print(type(base.from_dict(ours.to_dict(), unknown="keep")).__name__)
    """
    expected = ["dev", "base", "prod", "base", "base", "Unstructured"]
    assert output(folder, script) == expected


def test_each_is_validated_by_its_own_schema_and_rules(folder):
    script = """
        theirs = prod.from_dict(ours.to_dict())
        print(theirs.spec.tolerations == [SPOT])
        for thing in ours, theirs, ours:
            print([problem.message for problem in base.validate(thing)])
        ours.metadata.name = "Not a name"
        print(len(dev.validate(ours)), "spec" in dev.json_schema(Widget)["properties"])
    """
    assert output(folder, script) == ["True", "[]", "['above 1']", "[]", "1 True"]


def test_merges_and_pickles_cross_the_packages(folder):
    script = """
        import pathlib, pickle
        labelled = ObjectMeta(labels={"a": "b"})
        layer = Widget(metadata=labelled, spec=WidgetSpec(color="red"))
        merged = base.overlay(ours, layer)
        dev.merge_from(ours, layer)
        print(merged == ours, merged.spec.color, merged.metadata.labels)
        pathlib.Path("pickled").write_bytes(pickle.dumps([ours, dev.freeze(ours)]))
    """
    assert output(folder, script) == ["True red {'a': 'b'}"]
    script = """
        import pathlib, pickle
        for thing in pickle.loads(pathlib.Path("pickled").read_bytes()):
            print(type(thing).__module__, thing.spec.tolerations[0].key)
    """
    assert python(script, folder) == "dev.example_com.v1 spot\n" * 2


def test_a_dict_of_a_dependents_kind_is_written_by_its_class(folder):
    script = """
        try:
            dev.dump_yaml([ours.to_dict() | {"spec": {"color": b"red"}}])
        except dev.EncodeError as error:
            print(error.path)
    """
    assert output(folder, script) == ["spec.color"]


def test_mypy_sees_one_class(folder):
    script = """
        from typing import assert_type
        from prod.example_com.v1 import WidgetSpec as Older

        assert_type(Older(tolerations=[SPOT]).get_tolerations()[0], Toleration)
        assert_type(dev.load_yaml("")[0], base.Resource)
    """
    (folder / "script.py").write_text(OPENING + textwrap.dedent(script))
    passes("mypy", "--strict", "script.py", "dev", cwd=folder)
