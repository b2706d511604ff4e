"""Runs expressions and CRDs' rules without generating a package."""

from kubetypes.graph.cel.parser import parse
from kubetypes.graph.schemas import schemas_of
from kubetypes.lock import embedded_lock
from kubetypes.normalise.overrides import Overrides
from kubetypes.normalise.passes import normalise
from kubetypes.readers.gather import gather
from kubetypes.runtime.cel import evaluation
from kubetypes.runtime.cel.cost import Budget
from kubetypes.runtime.validate.verdict import problems_in
from kubetypes.sources.documents import Document


def evaluate(source, /, **variables):
    return Budget().run(evaluation.evaluate, parse(source), variables)


def ruled(schema, *rules):
    """A schema with rules. A string stands for a rule with no other key."""
    rules = [{"rule": rule} if isinstance(rule, str) else rule for rule in rules]
    return {**schema, "x-kubernetes-validations": rules}


def widget(spec, kind="Widget", **metadata):
    head = {"apiVersion": "example.com/v1", "kind": kind}
    return {**head, "metadata": {"name": "a", **metadata}, "spec": spec}


def validator(*crds, release="1.34.0"):
    """A function from a custom resource, and any old one, to its problems."""
    custom = gather(Document(crd, "crd.yaml") for crd in crds).custom
    graph = normalise(embedded_lock().graph, custom, {}, Overrides())
    schemas = schemas_of(graph, release)
    ids = {(s.kind.api_version, s.kind.name): s.id for s in graph.values() if s.kind}

    def problems(data, old=None):
        node = schemas.struct(ids[data["apiVersion"], data["kind"]])
        return problems_in(data, node, old)

    return problems
