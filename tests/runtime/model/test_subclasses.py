"""What a user's subclass reads is what it writes, or the class is refused."""

import dataclasses
import sys
import typing
from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar
from unittest import mock

import k8s_models as k8s
import pytest
from k8s_models.core.v1 import Container, Pod, Secret

decorators = pytest.mark.parametrize(
    "decorate", [lambda cls: cls, dataclasses.dataclass(kw_only=True)]
)


class Proxy:
    image = "proxy"


class Defaulted(Container):
    image = "proxy"


class Mixed(Proxy, Container):
    pass


class Grandchild(Defaulted):
    pass


class WithOwnInit(Defaulted):
    def __init__(self, name):
        self.name = name


@pytest.mark.parametrize("cls", [Defaulted, Mixed, Grandchild, WithOwnInit])
def test_a_default_is_set_by_the_constructor_alone(cls):
    assert cls(name="a").to_dict() == {"name": "a", "image": "proxy"}
    assert cls(name="a").image == cls.image == "proxy"
    for bare in cls.from_dict({"name": "a"}), k8s.partial(cls, name="a"):
        assert (bare.image, bare.to_dict()) == (None, {"name": "a"})


def test_a_subclass_of_another_kind_reads_the_kind_that_it_writes():
    class Job(Pod):
        KIND = "Other"

    assert Job().kind == Job().to_dict()["kind"] == "Other"


def test_a_property_over_a_field_is_refused():
    class Computing:
        @property
        def image(self):
            return "computed"

    class Computed(Computing, Container):
        pass

    for use in lambda: Computed(name="a"), lambda: Computed.from_dict({}):
        with pytest.raises(TypeError, match=r"Computing\.image hides a field"):
            use()


@decorators
def test_field_options_and_init_vars(decorate):
    @decorate
    class Tagged(Container):
        registry: ClassVar[str] = "hub"
        tag: dataclasses.InitVar[str] = "latest"
        token: str | None = dataclasses.field(default=None, repr=False, compare=False)

        def __post_init__(self, tag):
            self.image = f"{self.registry}/{self.name}:{tag}"

    one = Tagged(name="a", tag="1", token="t")
    assert one.to_dict() == {"name": "a", "image": "hub/a:1", "token": "t"}
    assert repr(one).endswith("Tagged(name='a', image='hub/a:1')")
    assert one == Tagged(name="a", tag="1") != Tagged(name="a")
    assert "tag" not in {field.name for field in dataclasses.fields(one)}
    assert dataclasses.replace(one, tag="2").image == "hub/a:2"


def test_an_annotation_may_name_what_is_imported_only_for_type_checkers():
    class Typed(Container):
        helper: "Missing | None" = None  # noqa: F821
        ports: "list[Missing] | None" = None  # noqa: F821

    data = {"name": "a", "helper": {"b": 1}, "ports": [{"containerPort": 1}]}
    read = Typed.from_dict(data, strict=True)
    assert (read.helper, read.ports[0].container_port) == ({"b": 1}, 1)


@pytest.mark.parametrize("decorator", ["", "@dataclasses.dataclass(kw_only=True)"])
def test_such_an_annotation_needs_no_quotes_where_python_defers_it(decorator):
    deferring = "from __future__ import annotations" * (sys.version_info < (3, 14))
    source = f"{decorator}\nclass Typed(Container):\n    helper: Missing | None = None"
    names = dict(globals())
    exec(f"{deferring}\n{source}", names)
    assert names["Typed"](name="a", helper=1).to_dict() == {"name": "a", "helper": 1}


def test_replace_keeps_the_fields_of_a_decorated_classes_child():
    @dataclasses.dataclass(kw_only=True)
    class Parent(Container):
        rank: int = 1

    class Child(Parent):
        note: str | None = None

    changed = dataclasses.replace(Child(name="a", note="n"), rank=2)
    assert changed.to_dict() == {"name": "a", "rank": 2, "note": "n"}


@dataclasses.dataclass(kw_only=True)
class Owned:
    team: str = "db"


@decorators
@pytest.mark.parametrize("bases", [(Owned, Pod), (Pod, Owned)])
def test_the_fields_of_a_dataclass_mixin_are_written(decorate, bases):
    cls = decorate(type("OwnedPod", bases, {}))
    pod = cls(metadata={"name": "a"})
    assert [*pod.to_dict()] == ["apiVersion", "kind", "metadata", "team"]
    assert cls.from_dict({"team": "web"}).team == "web"
    assert pod != cls(metadata={"name": "b"})
    assert repr(pod) == "OwnedPod(metadata={'name': 'a'}, team='db')"


def test_a_mixin_keeps_the_methods_that_it_spells_out():
    @dataclasses.dataclass
    class Terse:
        def __repr__(self):
            return "terse"

    assert repr(type("Quiet", (Terse, Container), {})(name="a")) == "terse"


def test_a_mixin_in_front_does_not_hide_the_fields_from_vars():
    cls = type("Mixed", (Proxy, Container), {})
    container = cls.from_dict({"name": "a"})
    with mock.patch.object(container, "name", "b"):
        assert container.name == "b"
    assert container.to_dict() == {"name": "a"}
    assert vars(cls.from_dict({"name": "a"}))["name"] == "a"


def test_copy_replace_runs_post_init():
    class Tagged(Container):
        def __post_init__(self):
            self.image = f"{self.name}:1"

    assert Tagged(name="a").__replace__(name="b").image == "b:1"


@pytest.mark.parametrize(
    "annotation",
    [typing.List, "typing.OnlyInStubs | None", "len[int]"],  # noqa: UP006
)
def test_an_annotation_that_says_little_at_run_time_takes_any_json(annotation):
    cls = type("Loose", (Container,), {"__annotations__": {"tags": annotation}})
    assert cls.from_dict({"name": "a", "tags": [1]}).tags == [1]


def test_abstract_and_annotated_types_are_read_and_written_as_they_say():
    class Typed(Secret):
        data: Mapping[str, bytes] | None = None
        sidecars: Sequence[Annotated[Container, "note"]] = ()

    read = Typed.from_dict({"data": {"a": "YQ=="}, "sidecars": [{"name": "a"}]})
    assert (read.data, read.sidecars) == ({"a": b"a"}, [Container(name="a")])
    with pytest.raises(k8s.EncodeError, match="expected bytes"):
        Typed(data={"pw": "hunter22"}).to_dict()


def test_a_class_may_make_its_objects_without_our_constructor():
    class Made(Container):
        def __new__(cls, *arguments):
            return super().__new__(cls)

        def __init__(self, name):
            self.name = name

    class Copied(Container):
        def __copy__(self):
            twin = type(self).__new__(type(self))
            vars(twin).update(vars(self))
            return twin

    assert Made("a").to_dict() == Copied(name="a").__copy__().to_dict() == {"name": "a"}
