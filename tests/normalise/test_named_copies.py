"""An OpenAPI document's named definitions bind as inline copies do."""

import pytest

from kubetypes.graph import Field, Ref, Struct, class_of, reachable
from kubetypes.normalise.overrides import Overrides
from kubetypes.normalise.passes import normalise
from tests.support.invented_text import built_in, other_words

HOME = "acme.io/v1"


def definitions(*ids, prefix=""):
    """These built-in types and all that they hold, as a source's own definitions."""

    def own(id_):
        return f"{HOME}:{id_}"

    def retargeted(type_):
        return type_._replace(id=own(type_.id)) if isinstance(type_, Ref) else type_

    return {
        own(id_): struct._replace(
            id=own(id_),
            origin=prefix + struct.name,
            home=HOME,
            module="",
            name="",
        ).with_types(retargeted)
        for id_ in sorted(reachable(built_in(), ids))
        for struct in [built_in()[id_]]
    }


def changed(custom, id_, **attributes):
    key = f"{HOME}:{id_}"
    return custom | {key: custom[key]._replace(**attributes)}


def classes(custom, **overrides):
    graph = normalise(built_in(), custom, {}, Overrides(**overrides))
    assert reachable(graph, graph) == graph.keys()
    return {s.origin: class_of(graph, s.id).id for s in graph.values() if s.home}


@pytest.mark.parametrize("prefix", ["", "v1.", "V1", "k8s.io.api.core.v1."])
def test_under_any_prefix(prefix):
    found = classes(definitions("core.v1.PodSpec", prefix=prefix))
    assert found[f"{prefix}PodSpec"] == "core.v1.PodSpec"
    assert found[f"{prefix}Toleration"] == "core.v1.Toleration"
    assert not any(id_.startswith("acme") for id_ in found.values())


def test_one_that_holds_itself():
    id_ = "apiextensions.v1.JSONSchemaProps"
    assert classes(definitions(id_))["JSONSchemaProps"] == id_


def test_one_with_a_field_of_its_own_unbinds_those_that_hold_it():
    custom = definitions("core.v1.Probe")
    (command,) = custom[f"{HOME}:core.v1.ExecAction"].fields
    fields = (command, command._replace(wire="ours"))
    found = classes(changed(custom, "core.v1.ExecAction", fields=fields))
    assert (found["Probe"], found["GRPCAction"]) == (
        "acme_io.v1.Probe",
        "core.v1.GRPCAction",
    )


def reworded(id_):
    custom = definitions(id_)
    fields = custom[f"{HOME}:{id_}"].fields
    fields = tuple(f._replace(description=other_words("")) for f in fields)
    return changed(custom, id_, fields=fields, description="")


def test_the_name_alone_is_not_enough():
    assert classes(reworded("core.v1.Sysctl")) == {"Sysctl": "acme_io.v1.Sysctl"}


def test_the_source_s_own_word_is_if_the_class_can_hold_it():
    custom = reworded("core.v1.Sysctl")
    for id_, class_ in (("Sysctl", "core.v1.Sysctl"), ("PodOS", "acme_io.v1.Sysctl")):
        declared = changed(custom, "core.v1.Sysctl", same_as=f"core.v1.{id_}")
        assert classes(declared) == {"Sysctl": class_}


def test_the_config_can_forbid_one():
    found = classes(definitions("core.v1.Toleration"), bind={"Toleration": ""})
    assert found == {"Toleration": "acme_io.v1.Toleration"}


def test_one_that_makes_a_field_optional_keeps_its_class_until_it_is_renewed():
    custom = definitions("core.v1.Sysctl")
    name, value = custom[f"{HOME}:core.v1.Sysctl"].fields
    fields = (name._replace(required=False), value)
    custom = changed(custom, "core.v1.Sysctl", fields=fields, same_as="core.v1.Sysctl")
    assert classes(custom) == {"Sysctl": "acme_io.v1.Sysctl"}
    assert classes(custom, bind={"Sysctl": "Sysctl"}) == {"Sysctl": "core.v1.Sysctl"}

    def holding(id_):
        holder = Struct(f"{HOME}:Holder", "Holder", (Field("held", Ref(id_)),), HOME)
        return {holder.id: holder}

    old = normalise(built_in(), holding("core.v1.Sysctl"), {}, Overrides())
    custom |= holding(f"{HOME}:core.v1.Sysctl")
    for keep, expected in (True, "core.v1.Sysctl"), (False, "acme_io.v1.Sysctl"):
        graph = normalise(built_in(), custom, old, Overrides(), keep_bindings=keep)
        assert class_of(graph, "acme_io.v1.Sysctl").id == expected
