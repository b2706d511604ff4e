"""Manifests as a Python module that builds them with a generated package's classes.

`constructors` turns JSON values into `expressions`, which lay themselves out as black
would. `names` collects the imports on the way, and `Module` puts the parts together.
"""

from collections.abc import Sequence

from ..errors import UserError
from ..graph import ANY, OBJECT_META, Field, Ref, Scalar, Struct
from ..graph.kinds import KindIndex
from ..progress import counting
from ..runtime.model.errors import Steps
from ..runtime.model.secrets import follow
from ..runtime.server.problems import Problem
from ..sources.manifests import Manifest
from .constructors import Constructors, Library
from .expressions import Brackets, Expression, lines, list_of
from .names import Names

_MAX_BRACKETS = 180
"""Python compiles no more than 200 inside each other."""


class Module:
    def __init__(self, libraries: Sequence[Library]) -> None:
        """The first library is the package that the user named."""
        self._libraries = libraries
        self._kinds = KindIndex(library.graph for library in libraries)
        self._names = Names(libraries[0].import_path)
        self._unknown_kinds: set[tuple[str, str]] = set()
        self.notes: list[str] = []

    def text(self, manifests: Sequence[Manifest]) -> str:
        objects = []
        for manifest in counting("converting", manifests):
            _require_object(manifest)
            objects.append(self._object(manifest))
            _require_compilable(objects[-1], manifest)
        if not objects:
            self.notes.append("the input holds no object, so the list is empty")
        target = f"objects: list[{self._names.use('Resource')}] = "
        body = "\n".join(lines(list_of(objects), target, "", "\n"))
        return self._names.definitions() + body

    def _object(self, manifest: Manifest) -> Expression:
        for line, problem in manifest.repeated_keys():
            message = f"{problem.message}; the last one counts"
            self.notes.append(_about(manifest, problem.steps, message, line))
        api_version, kind, *_ = manifest.identity
        if found := self._kinds.find(api_version, kind):
            mark = self._names.mark()
            constructors = Constructors(self._libraries[found[0]], self._names)
            expression = constructors.outermost(found[1], manifest.data)
            self.notes += [_about(manifest, *misfit) for misfit in constructors.misfits]
            if constructors.is_writable:
                return expression
            self._names.forget_since(mark)
            reason = f"the class {kind} cannot write this object"
            self.notes.append(_about(manifest, (), f"{reason}, so it is Unstructured"))
        elif (api_version, kind) not in self._unknown_kinds:
            self._unknown_kinds.add((api_version, kind))
            reason = f"the package has no {kind} in {api_version}"
            self.notes.append(_about(manifest, (), f"{reason}, so it is Unstructured"))
        library = self._libraries[0]
        constructors = Constructors(library, self._names)
        expression = constructors.outermost(_unstructured(library), manifest.data)
        if not found:
            self.notes += [_about(manifest, *misfit) for misfit in constructors.misfits]
        return expression


def _unstructured(library: Library) -> Struct:
    metadata = Ref(OBJECT_META) if OBJECT_META in library.graph else ANY
    fields = (
        Field("apiVersion", Scalar("string"), name="api_version"),
        Field("kind", Scalar("string"), name="kind"),
        Field("metadata", metadata, name="metadata"),
    )
    return Struct("Unstructured", "", fields, name="Unstructured")


def _require_object(manifest: Manifest) -> None:
    if manifest.syntax_error:
        raise UserError(_about(manifest, (), manifest.syntax_error))
    if not (manifest.identity.api_version and manifest.identity.kind):
        reason = "this is no Kubernetes object, as it lacks an apiVersion or a kind"
        raise UserError(_about(manifest, (), reason))


def _require_compilable(expression: Expression, manifest: Manifest) -> None:
    if isinstance(expression, Brackets) and expression.depth > _MAX_BRACKETS:
        reason = f"the object would need more than {_MAX_BRACKETS} nested brackets"
        raise UserError(_about(manifest, (), reason))


def _about(manifest: Manifest, steps: Steps, message: str, line: int = 0) -> str:
    text = Problem(follow(manifest.data, steps)[0], message) if steps else message
    return f"{manifest.file}:{line or manifest.line_of(steps)}: {text}"
