"""The edits are in `runtime.server.edits`."""

EDITS: dict[str, object] = {}
