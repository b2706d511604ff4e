"""Where the generator keeps its own files."""

from pathlib import Path

PACKAGE = Path(__file__).parent
RUNTIME = PACKAGE / "runtime"

# A wheel carries these two folders inside the package; a checkout has them beside it.
_DATA = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parents[1]
TEMPLATES = _DATA / "templates"
EMBEDDED_LOCK = _DATA / "specs" / "embedded.lock"
UNPUBLISHED_TYPES = _DATA / "specs" / "unpublished-types.json"
GO_FIELDS = _DATA / "specs" / "kubernetes-fields.tsv"
KINDS = _DATA / "specs" / "kubernetes-kinds.tsv"
