"""Manifests as one module, whose list `objects` equals them."""

from collections.abc import Sequence

from ..errors import UserError
from ..progress import Progress
from ..runtime.model.errors import Steps
from ..runtime.server.problems import Problem
from ..sources.manifests import Manifest
from .classes import KindClasses, Library
from .constructors import Constructors
from .expressions import Brackets, Expression, lines, list_of
from .names import Names

_MAX_BRACKETS = 180
"""Python compiles no more than 200 inside each other."""


class Module:
    def __init__(self, libraries: Sequence[Library]) -> None:
        """The first library is the package that the user named."""
        self._kinds = KindClasses(libraries)
        self._names = Names(libraries[0].import_path)
        self._unknown_kinds: set[tuple[str, str]] = set()
        self.notes: list[str] = []

    def text(self, manifests: Sequence[Manifest], progress: Progress) -> str:
        objects = []
        for number, manifest in enumerate(manifests):
            if number % 100 == 0:
                progress(f"converting {number:,}/{len(manifests):,}")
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
            self.notes.append(f"{manifest.file}:{line}: {problem}; the last one counts")
        api_version, kind, *_ = manifest.identity
        if found := self._kinds.find(api_version, kind):
            mark = self._names.mark()
            constructors = Constructors(found[0], self._names)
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
        library, struct = self._kinds.unstructured()
        constructors = Constructors(library, self._names)
        expression = constructors.outermost(struct, manifest.data)
        if not found:
            self.notes += [_about(manifest, *misfit) for misfit in constructors.misfits]
        return expression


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


def _about(manifest: Manifest, steps: Steps, message: str) -> str:
    text = Problem(steps, message) if steps else message
    return f"{manifest.file}:{manifest.line_of(steps)}: {text}"
