"""From a package's settings to its graph, by way of its lock if that still holds."""

from collections.abc import Mapping

from ..config.package import Package
from ..errors import DamagedFile, UserError
from ..graph import Graph
from ..graph.descriptions import without_descriptions
from ..graph.unpublished import with_unpublished_types
from ..lock import Lock
from ..normalise.overrides import Overrides
from ..normalise.passes import normalise
from ..normalise.prune import prune
from ..normalise.revision import REVISION
from ..progress import Progress
from ..schemas.release import combine_built_ins, with_spec_release
from .cluster_groups import note_dropped_groups
from .core import reached_from_sources
from .incomplete_locks import sign_of_loss
from .inputs import Inputs


def resolve(
    previous: Lock | None,
    package: Package,
    progress: Progress,
    *,
    core: Lock | None = None,
    update_pins: bool = False,
    rebind: bool = False,
) -> Lock:
    """`previous` gives the names to keep and the pins to check.

    If another normaliser made it, its bindings stay too, until a version moves or
    `rebind` is set. The graph has descriptions if the package wants them. `core` is the
    lock of the package's core.
    """
    package = package._replace(kubernetes=None) if core else package
    inputs = Inputs(package, core, previous, progress, update_pins)
    facts_suffice = not (package.descriptions or package.cel_in_output or update_pins)
    revision = REVISION
    if previous and not rebind and not _moved(previous.versions, inputs.versions):
        revision = previous.revision
    # A lock without a checksum is taken on trust only to save a download.
    is_trusted = previous and (previous.verified or inputs.need_downloads)
    loss = sign_of_loss(previous, package) if previous and not previous.verified else ""
    if previous and facts_suffice and is_trusted and inputs.are_identified and not loss:
        # If the local sources still match the lock, nothing is downloaded.
        inputs.read(s for s in package.all_sources if not s.is_download)
        if (previous.inputs, previous.revision) == (inputs.digest(), revision):
            if core:
                return previous
            graph = with_unpublished_types(previous.graph)  # An old lock lacks them.
            return previous._replace(graph=prune(graph, package.include))

    try:
        spec, found = inputs.read_all(facts_suffice=facts_suffice)
    except UserError as error:
        if not loss:
            raise
        raise DamagedFile(
            f"{package.lock} is not a whole lock ({loss}); restore it from version"
            f" control, as its sources could not be read again: {error}"
        ) from None
    progress("normalising")
    graph = normalise(
        combine_built_ins(spec.built_in, found.built_in),
        _custom(spec.custom, found.custom),
        previous.graph if previous else {},
        Overrides(package.bind, package.rename, package.aliases, str(package.config)),
        package.include,
        keep_bindings=revision != REVISION,
    )
    if package.core:
        graph = reached_from_sources(graph)
    found.refuse_broken(graph)
    if previous and any(source.is_cluster for source in package.all_sources):
        note_dropped_groups(previous.graph, graph)
    if not package.descriptions:
        graph = without_descriptions(graph)
    pins = inputs.downloads.pins
    lock = Lock(graph, inputs.versions, pins, inputs.digest(), revision)
    if core:
        return lock._replace(
            spec_release=core.spec_release, lacks_deprecations=core.lacks_deprecations
        )
    return with_spec_release(lock, spec.built_in, found.built_in)


def _moved(old: Mapping[str, str], new: Mapping[str, str]) -> bool:
    return any(old[name] != new[name] for name in old.keys() & new.keys())


def _custom(from_spec: Graph, from_sources: Graph) -> Graph:
    """A live spec has the installed CRDs. The sources' own versions replace them."""
    replaced = {struct.home for struct in from_sources.values()}
    kept = {id_: s for id_, s in from_spec.items() if s.home not in replaced}
    return {**kept, **from_sources}
