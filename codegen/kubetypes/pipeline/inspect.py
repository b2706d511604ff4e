"""The graphs that `explain` and `graph` look in."""

from collections.abc import Sequence
from pathlib import Path

from ..config.load import DEFAULT_FILE, load_config
from ..errors import UserError
from ..graph import Graph
from ..locations import EMBEDDED_LOCK
from ..lock import Lock, read_lock
from ..progress import Progress
from .named import named_things
from .stored import last_lock


def graphs_to_inspect(
    origins: Sequence[str],
    config: Path | None,
    package: str | None,
    progress: Progress,
) -> list[Graph]:
    if origins and (config or package):
        raise UserError("--from takes the config's place; drop --config and --package")
    if origins:
        with named_things(origins) as things:
            locks = [thing for thing in things if isinstance(thing, Lock)]
            if sources := [thing for thing in things if not isinstance(thing, Lock)]:
                from .survey import survey

                locks.append(survey(sources, None, None, progress))
    elif config or package or DEFAULT_FILE.exists():
        packages = load_config(config or DEFAULT_FILE).select(package)
        locks = [last_lock(found, progress) for found in packages]
    else:
        locks = [read_lock(EMBEDDED_LOCK)]
    return [lock.graph for lock in locks]
