"""Parses CEL to the trees that `runtime/cel/evaluation.py` describes.

No library fits: cel-python 0.5 and common-expression-language 0.10 reject the optional
syntax and take 0.2 s or more to load, and cel-expr-python is 61 MB of native code.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from .macros import Tree, global_call, method_call, reads
from .tokens import CelSyntaxError, Token, tokens_of

MAX_LENGTH = 100_000
MAX_DEPTH = 100

_STEP = r"\.([^.\[\]]+)|\['((?:\\.|[^\\'])*)'\]"
_PRECEDENCE = {
    "||": 1,
    "&&": 2,
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">=", "in"), 3),
    **dict.fromkeys("+-", 4),
    **dict.fromkeys("*/%", 5),
}
_RESERVED = """
    as break const continue else for function if import let loop namespace package
    return var void while
""".split()  # noqa: SIM905


def with_trees(rule: Mapping[str, Any]) -> dict[str, Any]:
    """Adds what the evaluator needs: the rule's trees, and the steps of its path."""
    tree = _tree(rule["rule"])
    parsed = {"tree": tree}
    if reads(tree, "oldSelf"):
        parsed["is_transition"] = True
    if "messageExpression" in rule:
        parsed["message_tree"] = _tree(rule["messageExpression"])
    if "fieldPath" in rule:
        parsed["steps"] = [
            name or re.sub(r"\\(.)", r"\1", quoted)
            for name, quoted in re.findall(_STEP, rule["fieldPath"])
        ]
    return {**rule, "parsed": parsed}


@lru_cache(maxsize=1024)
def _tree(source: str) -> Tree:
    """A syntax error does not stop generation. `validate` reports it instead."""
    try:
        return parse(source)
    except CelSyntaxError as error:
        return ["error", str(error)]


def parse(source: str) -> Tree:
    """Raises CelSyntaxError."""
    if len(source) > MAX_LENGTH:
        raise CelSyntaxError("too long", MAX_LENGTH)
    parser = _Parser(source)
    try:
        tree = parser.expression()
    except RecursionError:
        raise CelSyntaxError("nested too deeply", parser.next.position) from None
    parser.expect("")
    if _is_deeper(tree, MAX_DEPTH):
        raise CelSyntaxError(f"a chain of more than {MAX_DEPTH} steps", 0)
    return tree


def _is_deeper(tree: Tree, levels: int) -> bool:
    if type(tree) is not list:
        return False
    return not levels or any(_is_deeper(part, levels - 1) for part in tree)


class _Parser:
    def __init__(self, source: str) -> None:
        self.tokens = tokens_of(source)
        self.next = next(self.tokens)
        self.depth = 0

    def advance(self) -> Token:
        token, self.next = self.next, next(self.tokens, self.next)
        return token

    def take(self, symbol: str) -> bool:
        return self.next.text == symbol and bool(self.advance())

    def expect(self, symbol: str) -> None:
        if not self.take(symbol):
            raise self.unexpected()

    def unexpected(self) -> CelSyntaxError:
        found = repr(self.next.text[:20]) if self.next.text else "end"
        return CelSyntaxError(f"unexpected {found}", self.next.position)

    def expression(self) -> Tree:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise CelSyntaxError("nested too deeply", self.next.position)
        tree = self.binary(1)
        if self.take("?"):
            chosen = self.binary(1)
            self.expect(":")
            tree = ["?:", tree, chosen, self.expression()]
        self.depth -= 1
        return tree

    def binary(self, lowest: int) -> Tree:
        tree = self.unary()
        while (level := _PRECEDENCE.get(self.next.text, 0)) >= lowest:
            symbol = self.advance().text
            tree = [symbol, tree, self.binary(level + 1)]
            while symbol in ("&&", "||") and self.take(symbol):
                tree.append(self.binary(level + 1))
        return tree

    def unary(self) -> Tree:
        symbol, count = self.next.text, 0
        while symbol in ("!", "-") and self.take(symbol):
            count += 1
        if (symbol, count) == ("-", 1) and self.at_number():
            return self.suffixes(self.number(-1))
        tree = self.suffixes(self.primary())
        return [symbol, tree] if count % 2 else tree

    def at_number(self) -> bool:
        return type(self.next.tree) in (int, float)

    def number(self, sign: int) -> Tree:
        token = self.advance()
        value = sign * token.tree
        if type(value) is int and not -(2**63) <= value < 2**63:
            raise CelSyntaxError("an int out of range", token.position)
        return value

    def primary(self) -> Tree:
        if self.at_number():
            return self.number(1)
        if self.next.kind == "literal":
            return self.advance().tree
        if self.take("("):
            tree = self.expression()
            self.expect(")")
            return tree
        if self.take("["):
            return ["list", *(self.item() for _ in self.until("]"))]
        if self.take("{"):
            return ["map", *(part for _ in self.until("}") for part in self.entry())]
        self.take(".")
        if self.next.kind != "name" or self.next.text in _RESERVED:
            raise self.unexpected()
        name = self.advance()
        if self.take("("):
            return self.call(name)
        return ["$", name.text]

    def suffixes(self, tree: Tree) -> Tree:
        while True:
            if self.take("["):
                tree = ["[?]" if self.take("?") else "[]", tree, self.expression()]
                self.expect("]")
            elif self.take("."):
                form = ".?" if self.take("?") else "."
                if self.next.kind not in ("name", "quoted"):
                    raise self.unexpected()
                name = self.advance()
                if (form, name.kind) == (".", "name") and self.take("("):
                    tree = self.call(name, tree)
                else:
                    tree = [form, tree, name.text.strip("`")]
            else:
                return tree

    def until(self, closing: str) -> Iterator[None]:
        """Stops at the start of each item. Only a call takes no trailing comma."""
        while not self.take(closing):
            yield
            if self.next.text != closing:
                self.expect(",")
                if self.next.text == ")":
                    raise self.unexpected()

    def item(self) -> Tree:
        return ["?", self.expression()] if self.take("?") else self.expression()

    def entry(self) -> tuple[Tree, Tree]:
        is_optional, key = self.take("?"), self.expression()
        self.expect(":")
        return key, ["?", self.expression()] if is_optional else self.expression()

    def call(self, name: Token, *target: Tree) -> Tree:
        arguments = [self.expression() for _ in self.until(")")]
        try:
            rewrite = method_call if target else global_call
            return rewrite(name.text, [*target, *arguments])
        except ValueError as error:
            raise CelSyntaxError(str(error), name.position) from None
