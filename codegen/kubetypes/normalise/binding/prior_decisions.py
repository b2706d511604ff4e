"""What is decided before any rule is asked: by the config, a lock or the source."""

from ...graph import Graph, Struct, struct_in
from ...runtime.model.errors import suggest
from ..history import History
from ..overrides import Overrides
from .catalogue import Catalogue, maturity
from .comparer import Comparer
from .verdict import BindingVerdict, citing

_FORBIDDEN = "the config forbids binding it"
_FORCED = "the config binds it"
_DECLARED = citing("declared", "its source says that it is this type")


class Settled:
    def __init__(
        self, custom: Graph, catalogue: Catalogue, overrides: Overrides, kept: History
    ) -> None:
        self.custom, self.catalogue = custom, catalogue
        self.overrides, self.kept = overrides, kept
        targets = {key: self._target(key, name) for key, name in overrides.bind.items()}
        bindable = {id_: s for id_, s in custom.items() if targets and not s.kind}
        self.forced = overrides.locate("bind", targets, bindable)
        """From a struct's id to a built-in one, or to "" where binding is forbidden."""

    def verdict(self, copy: Struct, comparer: Comparer) -> BindingVerdict | None:
        """Only the config can bind a struct to a class that does not fit it."""
        if copy.id in self.forced:
            return self._of_config(copy, comparer)
        former = self.kept.get(copy.id)
        if former is None or self._lost_its_entry(copy):
            id_, why = copy.same_as, _DECLARED
        elif former.class_.home:
            return BindingVerdict(former.why)
        else:
            id_, why = former.class_.id, former.why
        original = self.catalogue.graph.get(id_)
        if original is None:
            return None
        shape = comparer.compare(copy, original)
        # A source that names the type may spell it loosely, as with text for a time.
        fits = shape.fits or (id_ == copy.same_as and not shape.misfits)
        return BindingVerdict(why, original, binds=True) if fits else None

    def _of_config(self, copy: Struct, comparer: Comparer) -> BindingVerdict:
        if not self.forced[copy.id]:
            return BindingVerdict(_FORBIDDEN)
        original = self.catalogue.graph[self.forced[copy.id]]
        if conflict := comparer.compare(copy, original).conflict:
            problem = f"{original.id} cannot hold it: they disagree at {conflict}"
            raise self.overrides.error("bind", copy.origin, problem)
        return BindingVerdict(_FORCED, original, binds=True)

    def _lost_its_entry(self, copy: Struct) -> bool:
        """Whether the lock obeyed an entry, here or below, that is now gone."""
        former = self.kept.get(copy.id)
        if former and former.why in (_FORBIDDEN, _FORCED):
            return copy.id not in self.forced
        children = (self.custom.get(struct_in(field.type)) for field in copy.fields)
        return any(self._lost_its_entry(c) for c in children if c and c.inline)

    def _target(self, key: str, name: str) -> str:
        built_in = self.catalogue.graph
        if not name or name in built_in:
            return name
        if found := self.catalogue.named(name):
            return min(found, key=maturity).id
        problem = f"no built-in class is called {name}{suggest(name, built_in)}"
        raise self.overrides.error("bind", key, problem)
