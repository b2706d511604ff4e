"""Lays statements out from their parts, as black would.

Black would take ten times as long as all the rest of a run. The usual cases are laid
out here, and black does any other.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from .black_format import format_statement
from .imports import Import

_INDENT = "    "


class Bracketed(NamedTuple):
    """A call or a subscript, which can be broken at its brackets."""

    opening: str
    inside: str
    closing: str

    def __str__(self) -> str:
        return self.opening + self.inside + self.closing


Expression = str | Bracketed


def call(function: str, *arguments: str) -> Bracketed:
    return Bracketed(f"{function}(", ", ".join(arguments), ")")


def subscript(generic: str, *arguments: str) -> Bracketed:
    return Bracketed(f"{generic}[", ", ".join(arguments), "]")


class Layout(NamedTuple):
    """Each method gives one statement, with the indentation of its usual place."""

    width: int

    def imports(self, module: str, names: Sequence[str], indent: str = "") -> str:
        line = f"{indent}from {module} import {', '.join(names)}"
        if len(line) <= self.width:
            return line
        return _exploded(indent, f"from {module} import (", names, ")")

    def import_block(self, statements: Sequence[Import], indent: str) -> str:
        """A blank line parts the absolute imports from the relative ones."""
        sections = groupby(statements, lambda statement: statement.module[0] == ".")
        return "\n\n".join(
            "\n".join(self.imports(*statement, indent) for statement in section)
            for _, section in sorted((key, [*group]) for key, group in sections)
        )

    def alias(self, name: str, generic: str, members: Sequence[str]) -> str:
        opening, inside = f"{name} = {generic}[", ", ".join(members)
        return self._first_to_fit(
            f"{opening}{inside}]",
            _broken("", opening, inside, "]"),
            _exploded("", opening, members, "]") if len(members) > 1 else "",
        )

    def class_opening(self, name: str, arguments: Sequence[str]) -> str:
        opening, inside = f"class {name}(", ", ".join(arguments)
        return self._first_to_fit(
            f"{opening}{inside}):", _broken("", opening, inside, "):")
        )

    def dict_call(self, name: str, function: str, entries: Sequence[str]) -> str:
        """`name = function("name", {...})`, which is rare enough to leave to black."""
        line = f'{name} = {function}("{name}", {{{", ".join(entries)},}})'
        return format_statement(line, self.width)

    def constant(self, name: str, value: str) -> str:
        return self._first_to_fit(
            f"    {name} = {value}", _broken(_INDENT, f"{name} = (", value, ")")
        )

    def field(self, name: str, annotation: Expression, default: Expression) -> str:
        assignment = f" = {default}" if default else ""
        line = f"    {name}: {annotation}{assignment}"
        if len(line) <= self.width and line.isascii():
            return line
        target = f"{name}: {annotation} = "
        room = self.width - len(_INDENT + target)
        if isinstance(default, Bracketed) and len(default.opening) <= room:
            parts = target + default.opening, default.inside, default.closing
        elif default and room > 0:
            parts = f"{target}(", str(default), ")"
        elif isinstance(annotation, Bracketed):
            opening, inside, closing = annotation
            parts = f"{name}: {opening}", inside, closing + assignment
        elif not annotation.endswith("]"):
            parts = f"{name}: (", annotation, f"){assignment}"
        else:
            return self._first_to_fit(line)
        return self._first_to_fit(line, _broken(_INDENT, *parts))

    def method_opening(self, name: str, result: str) -> str:
        line = f"    def {name}(self) -> {result}:"
        if len(line) <= self.width and line.isascii():
            return line
        return self._first_to_fit(
            line, _broken(_INDENT, f"def {name}(", "self,", f") -> {result}:")
        )

    def local(self, name: str, annotation: str, value: Bracketed) -> str:
        target, (opening, inside, closing) = f"{name}: {annotation} = ", value
        return self._first_to_fit(
            f"        {target}{value}",
            _broken(_INDENT * 2, target + opening, inside, closing),
        )

    def return_call(self, function: str, argument: str) -> str:
        line = f"        return {function}({argument})"
        if len(line) <= self.width and line.isascii():
            return line
        return self._first_to_fit(
            line, _broken(_INDENT * 2, f"return {function}(", argument, ")")
        )

    def return_either(self, first: str, second: str) -> str:
        indent = _INDENT * 2
        return self._first_to_fit(
            f"{indent}return {first} or {second}",
            _broken(indent, "return (", f"{first} or {second}", ")"),
            _broken(indent, "return (", f"{first}\n{indent}    or {second}", ")"),
        )

    def _first_to_fit(self, line: str, *layouts: str) -> str:
        # Black counts a wide character double, so it gets any line that may have one.
        if line.isascii():
            if len(line) <= self.width:
                return line
            for layout in filter(None, layouts):
                if max(map(len, layout.split("\n"))) <= self.width:
                    return layout
        return format_statement(line, self.width)


def _broken(indent: str, opening: str, inside: str, closing: str) -> str:
    return f"{indent}{opening}\n{indent}    {inside}\n{indent}{closing}"


def _exploded(indent: str, opening: str, items: Sequence[str], closing: str) -> str:
    return _broken(indent, opening, f",\n{indent}    ".join(items) + ",", closing)
