"""Label selectors and owners."""

from __future__ import annotations

from ...server.names import LABEL_VALUE, QUALIFIED_NAME
from ..forms import LABELS, REQUIREMENT
from ..language import Rules, Unchecked, one_of, required, since

RULES: Rules = {
    "meta.v1.LabelSelector": {"matchLabels": LABELS},
    "meta.v1.LabelSelectorRequirement": [
        REQUIREMENT,
        {
            "key": QUALIFIED_NAME,
            "operator": one_of("In", "NotIn", "Exists", "DoesNotExist"),
            "values[]": since("1.27", LABEL_VALUE),
        },
    ],
    "meta.v1.ObjectMeta": Unchecked("ownerReferences"),
    "meta.v1.OwnerReference": required("apiVersion kind name uid"),
}
