import json
from contextlib import suppress
from random import Random

import pytest

from kubetypes.graph.cel.parser import MAX_DEPTH, MAX_LENGTH, parse, with_trees
from kubetypes.graph.cel.tokens import CelSyntaxError

A, B = ["$", "a"], ["$", "b"]


@pytest.mark.parametrize(
    ("source", "tree"),
    [
        ("1 + 2 * 3 - 4", ["-", ["+", 1, ["*", 2, 3]], 4]),
        ("a || b && a || b", ["||", A, ["&&", B, A], B]),
        ("a ? 1 : b ? 2 : 3", ["?:", A, 1, ["?:", B, 2, 3]]),
        ("!!a in b // why\r\n", ["in", A, B]),
        ("-a.b", ["-", [".", A, "b"]]),
        ("-9223372036854775808", -(2**63)),
        ("[0x1F, 2u, .5e1, null,]", ["list", 31, ["uint", 2], 5.0, None]),
        (r"'\x41\101\u00e9\n' + r'\n'", ["+", "AAé\n", r"\n"]),
        (r"b'\xffé'", ["bytes", "ffc3a9"]),
        ("'''a'\r\nb'''", "a'\nb"),
        ("a.?b[?0].namespace", [".", ["[?]", [".?", A, "b"], 0], "namespace"]),
        ("{?'k': a, 1: [?b]}", ["map", "k", ["?", A], 1, ["list", ["?", B]]]),
        ("has(a.b)", ["has", A, "b"]),
        ("a.all(k, v, b)", ["all", A, ["k", "v"], B]),
        ("a.filter(b, true)", ["collect", A, ["b"], True, B]),
        ("ip.isCanonical(a)", ["ip.isCanonical()", A]),
        ("ip.family()", [".family()", ["$", "ip"]]),
        ("list(a)", ["list()", A]),
    ],
)
def test_trees(source, tree):
    assert parse(source) == tree


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("a +", "unexpected end at character 4"),
        ("a b", "unexpected 'b' at character 3"),
        ("f(a,)", "unexpected"),
        ("'open", "unexpected"),
        ("if", "unexpected 'if'"),
        ("T{a: 1}", "unexpected '{'"),
        (r"'\q'", "malformed literal"),
        (r"'\ud800'", "malformed literal"),
        ("1e999", "malformed literal"),
        ("9" * 5000, "malformed literal"),
        ("9223372036854775808", "out of range"),
        ("has(a)", "needs a field"),
        ("a.all(1, true)", "plain name"),
        ("a.all(k, k, true)", "plain name"),
        ("(" * 5000, "nested too deeply"),
        ("a" + ".b" * 5000, f"more than {MAX_DEPTH}"),
        (" " * (MAX_LENGTH + 1), "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_cel_is_refused(source, message):
    with pytest.raises(CelSyntaxError, match=message):
        parse(source)


def test_a_long_run_of_alternatives_is_not_deep():
    assert len(parse(" || ".join(["a"] * 5000))) == 5001


def test_a_rule_gains_what_the_evaluator_needs():
    rule = {"rule": "oldSelf", "messageExpression": "(", "fieldPath": r".a['b.\'c']"}
    assert with_trees(rule)["parsed"] == {
        "tree": ["$", "oldSelf"],
        "is_transition": True,
        "message_tree": ["error", "unexpected end at character 2"],
        "steps": ["a", "b.'c"],
    }
    assert "is_transition" not in with_trees({"rule": "a.oldSelf"})["parsed"]


def test_any_text_gives_a_tree_of_plain_json_or_a_syntax_error():
    pieces = r"""a b 1 0x 2u .5 e ' " ''' \ \u \x4 r ` . ? : , ( ) [ ] { } - ! && in
        has( .all( .map( .or( null é //""".split()  # noqa: SIM905
    random, parsed = Random(0), 0
    for _ in range(10_000):
        text = "".join(random.choices([*pieces, " ", "\n"], k=random.randrange(7)))
        with suppress(CelSyntaxError):
            tree = parse(text)
            assert json.loads(json.dumps(tree, allow_nan=False)) == tree
            parsed += 1
    assert parsed > 300
