"""kubetypes: typed, lossless Python classes from Kubernetes' OpenAPI and from CRDs.

    sources -> readers -> graph -> normalise -> lock -> render -> write

Each stage is a package, and none imports a later one. `pipeline` joins them, `report`
describes graphs to people, and `runtime` is copied into what they produce.
"""

__version__ = "0.2.0"
