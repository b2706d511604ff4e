"""`kubetypes crd`: CRDs with their `$ref`s to built-in types written out."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..config.load import DEFAULT_FILE, load_config
from ..config.package import Package
from ..crd_checks import crd_problems
from ..errors import UserError
from ..graph import Graph, without_descriptions
from ..graph.release_tables import with_unpublished_types
from ..graph.schemas import schemas_of
from ..lock import embedded_lock, read_lock
from ..progress import notify
from ..readers.built_in_types import BuiltInTypes
from ..readers.crd import crd_name, is_patch
from ..readers.crd_references import expanded
from ..readers.gather import gather
from ..readers.xrd import crds_of
from ..runtime.model.text import dump_yaml_documents
from ..runtime.validate.verdict import problems_in
from ..schemas.core import types_to_bind
from ..schemas.load import core_schemas
from ..schemas.release import read_spec
from ..sources.documents import Document
from ..sources.downloads import Downloads
from ..sources.fetch import fetch
from ..sources.source import Source, kubernetes_source

_CRD = "apiextensions.v1.CustomResourceDefinition"


def installable_crds(
    sources: Sequence[str],
    kubernetes: str | None,
    descriptions: bool | None,
    config: Path | None,
    package: str | None,
) -> str:
    """As YAML. The config gives whatever the other arguments do not."""
    settings = _settings(config, package)
    chosen = [*map(Source, sources)] or settings.sources
    if not chosen:
        raise UserError("give a SOURCE, such as crd.yaml, or list one in the config")
    pins = dict(embedded_lock().pins)
    if settings.lock.is_file():
        pins |= read_lock(settings.lock).pins
    downloads = Downloads(pins)
    if descriptions is not None:
        settings = settings._replace(descriptions=descriptions)
    if kubernetes:
        settings = settings._replace(kubernetes=kubernetes_source(kubernetes), core="")
    built_in = _built_in_types(settings, downloads)

    crds = []
    for source in chosen:
        for document in fetch(source, downloads):
            if document.is_openapi or is_patch(document):
                what = f"the patch of {crd_name(document)}"
                what = "an OpenAPI document" if document.is_openapi else what
                notify(f"{document.origin}: passed over {what}, as it is no CRD.")
            else:
                crds.append(expanded(document, BuiltInTypes(built_in), to_print=True))
    if not crds:
        raise UserError(f"{chosen[0].shown} holds no CustomResourceDefinition")
    if problems := [*_problems(crds)]:
        raise UserError("\n  ".join(["the server would refuse these CRDs:", *problems]))
    gather(crds, built_in)  # It raises for whatever `generate` would refuse.
    return dump_yaml_documents(crd.data for crd in crds)


def _problems(crds: list[Document]) -> Iterator[str]:
    embedded = embedded_lock()
    node = schemas_of(embedded.graph, embedded.release).struct(_CRD)
    for crd in crds:
        if crd.is_xrd:
            # Only its schemas stand at the same paths in the CRD that Crossplane makes.
            found = crd_problems(crds_of(crd)[0].data, node)
            found = [problem for problem in found if "schema" in problem.steps]
        else:
            found = problems_in(crd.data, node) + crd_problems(crd.data, node)
        yield from (f"{crd.origin}: {crd_name(crd)}: {problem}" for problem in found)


def _settings(config: Path | None, name: str | None) -> Package:
    if not (config or name or DEFAULT_FILE.exists()):
        return Package()
    loaded = load_config(config or DEFAULT_FILE)
    packages = loaded.select(name) if name or len(loaded.packages) == 1 else []
    return packages[0] if packages else loaded.defaults


def _built_in_types(settings: Package, downloads: Downloads) -> Graph:
    """Those of the release that `generate` would use."""
    source, descriptions = settings.kubernetes, settings.descriptions
    embedded = embedded_lock()
    if core := core_schemas(settings):
        if not core.server_release:
            return types_to_bind(core)
        if core.server_release != embedded.release:
            source = kubernetes_source(core.server_release)
    if source is None or (source.version == embedded.release and not descriptions):
        return embedded.graph
    spec = read_spec(source, [*fetch(source, downloads)], downloads)
    graph = with_unpublished_types(spec.built_in)
    return graph if descriptions else without_descriptions(graph)
