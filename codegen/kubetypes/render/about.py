"""`_about.py`, which tells the runtime, dependents and commands about a package."""

from .. import __version__
from ..graph import Graph, classes
from .options import HEADER, RenderOptions

ABOUT_MODULE = "_about.py"


def about_module(graph: Graph, options: RenderOptions) -> str:
    facts = {
        "KUBETYPES": __version__,
        "KUBERNETES": ".".join(options.release.split(".")[:2]),
        "TARGET": options.target,
        "JSON": options.json_library,
        "CORE": options.core,
    }
    built_in = sorted(struct.id for struct in classes(graph) if not struct.home)
    verb = "needs from its core" if options.core else "holds"
    lines = [
        f'{HEADER}\n\n"""How this package was generated."""\n',
        *(f'{name} = "{value}"' for name, value in facts.items()),
        f"\n# The built-in classes that it {verb}.",
        'CLASSES = """',
        *built_in,
        '"""\n',
    ]
    return "\n".join(lines)
