"""kubetypes: typed, lossless Python classes from Kubernetes' OpenAPI and from CRDs.

    sources -> readers -> graph -> normalise -> lock -> render -> write

Each stage is a package, and none imports a later one. `schemas` loads what a command
works with, `commands` joins the stages, `report` describes graphs to people, and
`runtime` is copied into each generated package.
"""

__version__ = "0.4.0"
