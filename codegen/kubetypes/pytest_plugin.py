"""Makes pytest explain a failed `==` of the objects of any generated package."""

import sys

_HOME = "._runtime.model.model"


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    """Asks each package that is loaded. It answers only for its own objects."""
    for name in [name for name in sys.modules if name.endswith(_HOME)]:
        package = sys.modules.get(name.removesuffix(_HOME))
        hook = getattr(package, "pytest_assertrepr_compare", None)
        if hook and (lines := hook(op, left, right)):
            return list(lines)
    return None
