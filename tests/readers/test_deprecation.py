"""Which descriptions of a field called `oldPort` say that it is deprecated."""

import pytest

from kubetypes.readers.deprecation import says_deprecated


@pytest.mark.parametrize(
    "description",
    [
        "deprecated",
        "Deprecated.",
        "A port.\n\nDeprecated: use port.",
        "A port Deprecated: use port.",
        "A port. Deprecated in favour of port.",
        "A port.\nDeprecated use port",
        "DEPRECATED - by port",
        "(Deprecated) A port.",
        "**Deprecated.** A port.",
        "A port (deprecated, may be zero)",
        "A port. This field is\ndeprecated, and ignored.",
        "A port. The field is never set, and now is deprecated.",
        "A port\nOldPort is DEPRECATED and ignored",
        "OldPort is now deprecated.",
        "A port. The `oldPort` property has been deprecated.",
        "oldPort deprecated: use port",
        "DeprecatedOldPort is a port.",
    ],
)
def test_it_is(description):
    assert says_deprecated(description, "oldPort")


@pytest.mark.parametrize(
    "description",
    [
        "A port.",
        "Replaces the deprecated port.",
        "Wins over the\ndeprecated port.",
        "A port. hostPort is deprecated, so use this.",
        "One of Keep, Drop and Reuse (deprecated).",
        "Values:\n- `Reuse`: Deprecated: use Keep.\n- `Keep`",
        "`Reuse`: Deprecated. `Keep`: the default.",
        "Values: * Keep: stays. * Reuse: returns. (Deprecated) Others fail.",
        "The Reuse value is deprecated.",
        "This field will be deprecated one day.",
        "This field is not deprecated.",
        "Deprecated ports to watch for.",
    ],
)
def test_it_is_not(description):
    assert not says_deprecated(description, "oldPort")
