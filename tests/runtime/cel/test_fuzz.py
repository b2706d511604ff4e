"""Any expression gives a value or a clear error."""

from collections import Counter
from importlib import import_module
from random import Random

from kubetypes.runtime.cel import functions
from kubetypes.runtime.cel.cost import TooCostly
from kubetypes.runtime.cel.values import TYPE_NAMES, CelError, type_of
from tests.runtime.cel.evaluating import evaluate

_VALUES = {
    "int": "0; 1; -1; 3; 9223372036854775807; -9223372036854775808; [].sum()",
    "uint": "0u; 2u; 18446744073709551615u",
    "double": "0.0; -0.5; 1e308; 5e-324; (0.0 / 0.0); (-1.0 / 0.0)",
    "bool": "true; false",
    "string": r"""''; 'a'; 'é\x00'; '('; '%'; '%.999f%e%s%x'; '1e999';
        '9e-9999999999Ki'; '0e99999999999'; '1Ei'; '::1'; '1.2.3.4/8'; '1.2.3';
        'v1-'; '//[a]:1/%zz?%#'; '-'; '99:99'; '../..'; 'Europe'; 'Asia/Tokyo'; '.s';
        '0001-01-01T00:00:00+23:59'; odd""",
    "bytes": r"b''; b'\xff'",
    "null": "null",
    "list": "[]; [1, 2]; ['a', 'b']; [null, [1.5], {}]; [optional.none()]; [1, 'a']",
    "map": "{}; {'a': 1}; {true: [], 1: null}",
    "optional": "optional.none(); optional.of(null); optional.of({'a': 1})",
    "type": "int; type(null)",
    "duration": "duration('0'); duration('-2562047h'); duration('1ns')",
    "timestamp": "timestamp('0001-01-01T00:00:00Z'); timestamp(253402300799)",
    "ip": "ip('::'); ip('1.2.3.4')",
    "cidr": "cidr('::/0'); cidr('1.2.3.4/32')",
    "url": "url('/'); url('a:b'); url('a://[::1]:1/é?a=%ff')",
    "quantity": "quantity('0e-99999'); quantity('9e999'); quantity('1n')",
    "semver": "semver('1.2.3-a.1'); semver('0.0.0-1')",
    "format": "format.uri(); format.dns1035LabelPrefix(); format.datetime()",
}
_FORMS = """
    (@)[@] ; (@)[?@] ; (@).a ; (@).?a ; has((@).a) ; @ ? @ : @ ; @ && @ ; @ || @
    [?@, @] ; {@: @, ?@: @} ; (@).all(x, @) ; (@).exists(x, y, x == y)
    (@).map(x, @, [x, @]) ; (@).f(@, @, @, @) ; @
    (@).sortBy(x, x) ; (@).transformMap(x, y, @) ; (@).transformMapEntry(x, y, @)
    (@).or(@) ; (@).orValue(@) ; (@).optMap(x, @) ; (@).optFlatMap(x, @)
""".strip().replace("\n", " ;").split(" ; ")


def signatures():
    for library in functions._LIBRARIES:
        import_module(f"{functions.__package__}.library.{library}")
    return sorted(key for key in functions._defined if key[0][0] != "@")


def expression(random, calls, wanted="any", depth=0):
    """Mostly well typed, so that it reaches the functions' bodies."""
    if depth and random.random() < 0.75:
        name = random.choice([*_VALUES]) if wanted == "any" else wanted
        return random.choice(_VALUES[name].split(";"))
    if random.random() < 0.2:
        first, *rest = random.choice(_FORMS).split("@")
        parts = (f"({expression(random, calls, depth=1)}){text}" for text in rest)
        return first + "".join(parts)
    name, *types = random.choice(calls)
    parts = [f"({expression(random, calls, type_, 1)})" for type_ in types]
    if name.endswith("()"):
        target = parts.pop(0) if name[0] == "." else ""
        return f"{target}{name[:-1]}{', '.join(parts)})"
    return f"{parts[0] * (len(parts) - 1)} {name} {parts[-1]}"


def outcomes(seed, count):
    random, calls, seen = Random(seed), signatures(), Counter()
    for source in (expression(random, calls) for _ in range(count)):
        try:
            value = evaluate(source, odd="\ud800" + "9" * 5000)
        except (CelError, TooCostly):
            seen["error"] += 1
        except Exception as error:
            raise AssertionError(source) from error
        else:
            seen[type_of(value)] += 1
    return seen


def test_random_expressions():
    seen = outcomes(seed=0, count=5000)
    assert seen.keys() == {*TYPE_NAMES, "error"}
    assert seen["error"] < 3000


def test_each_function_is_found_from_a_cold_start():
    """By its name, or else by the library that made one of its arguments."""
    built_in = {"any", *(name for name in _VALUES if "(" not in _VALUES[name][:12])}
    for name, *types in signatures():
        assert functions.libraries_for(name) or not built_in >= {*types}, name
