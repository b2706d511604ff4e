"""Short ways to write schemas."""

STRING = {"type": "string"}
INTEGER = {"type": "integer"}


def obj(properties, **keywords):
    return {"type": "object", "properties": properties, **keywords}


def array(items, **keywords):
    return {"type": "array", "items": items, **keywords}


def crd(spec, kind="Widget", group="example.com", version="v1"):
    """A CRD whose `spec` has this schema."""
    plural = f"{kind.lower()}s"
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [
                {
                    "name": version,
                    "served": True,
                    "storage": True,
                    "schema": {"openAPIV3Schema": obj({"spec": spec})},
                }
            ],
        },
    }
