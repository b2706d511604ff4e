"""The Jinja environment."""

from pathlib import Path

import jinja2

from ..locations import TEMPLATES


class Templates:
    def __init__(self, overrides: Path | None) -> None:
        self._environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(TEMPLATES),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )

    def render(self, name: str, **context: object) -> str:
        return self._environment.get_template(name).render(context)
