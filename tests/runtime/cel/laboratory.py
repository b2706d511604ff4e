"""Expressions that cover every function, and random values for them to work on."""

import re
from random import Random

from tests.runtime.cel.evaluating import ruled
from tests.support.generating import REPO
from tests.support.schemas import array, crd, obj

ANSWERS = REPO / "tests/data/cel-answers.jsonl"

_TEXT = {"type": "string", "maxLength": 60}
_INT, _DOUBLE = {"type": "integer"}, {"type": "number"}
_PAIR = obj({"k": _TEXT, "v": _INT}, required=["k"])
_SET = {"x-kubernetes-list-type": "set"}
_KEYED = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["k"]}

_WORDS = ["", "a", "ab", "b", "aab", "a,b,,c", " Aé ", "é", ",", "abab", "Z", "a\\b"]
_INTS = [0, 0, 1, 1, 2, 3, -1, -7, 5, 2**63 - 1, -(2**63), 2**53 + 1]
_DOUBLES = [0, 1, 0.5, -2.5, 3, 1e6, 123456.7, 1e-5, 1e21, 2.0**63, 1052.0329, -0.25]
_NUMERALS = """
    1 -1 +1 007 1.5 1e3 .5 5. 0x10 1_0 inf -Infinity nan 1e999 true T False yes
    9223372036854775808 18446744073709551616
"""
_PATTERNS = r"a+ a*? a|ab (a|b)* ^a b$ [^,]* \pL+ (?i)A (?U)a+ a{1,2}? \b ( a?? (|a)+"
_TIMES = """
    2027-01-02T03:04:05Z 2024-02-29T23:59:59.123456789+05:30 1969-12-31T23:59:59.5Z
    2027-01-02T04:04:05+01:00 2026-07-01T00:00:00-08:00 9999-01-01T00:00:00Z
"""
_TIME_TEXTS = "2027-01-02 2027-13-02T03:04:05Z 2027-01-02t03:04:05z 2027-01-02T03:04:05"
_SPANS = "0 1s 90m 1.5h -1h30m 1ns 1500ms 1.000000001s .5s 1µs 2000000h 60s 1m -1.5s"
_URLS = """
    https://example.com HTTP://u:p@Example.com:8080/a%20b/c?x=1&y=2&x=%20+3#top /a/b?q
    https://[::1]:80/ https://[::1]/é ../a mailto:a@b.c //host/path https://a:/%zz *
    https://a/?a;b=1&c=%zz&d https://a/b#%zz https://a#b https://a/a{b}%2Fc file:///x
    https://a:b/ a:b?c=d ///a https://%C3%A9.com/(x)! https://a?b/c
"""
_IPS = """
    10.0.0.1 10.1.2.3 127.0.0.1 0.0.0.0 255.255.255.255 224.0.0.1 224.0.1.1 169.254.1.1
    01.2.3.4 1.2.3 :: ::1 2001:db8::1 2001:DB8:0:0:1:0:0:1 fe80::1 fe80::1%eth0 ff02::1
    ff12::1 ff05::2 ::ffff:1.2.3.4 ::ffff:102:304 ::1.2.3.4 1:0:2:3:4:5:6:7
    1::2:3:4:5:6:7
"""
_CIDRS = """
    10.0.0.0/8 10.1.2.3/16 10.0.0.1/32 0.0.0.0/0 10.0.0.0/33 10.0.0.0/08 10.0.0.0 ::/0
    2001:db8::/32 2001:db8::1/128 fe80::%a/10 ::ffff:1.2.3.4/120 10.0.0.0/+8
"""
_QUANTITIES = """
    1 0 -1 1000m 1.0 700m 1.5k 1Ki 1.5Gi 2Gi 1Ti 100Ti 1Ei 8Ei 1e3 1E 1e-3 1e18 1e19
    1.5e1
    0.1n 5u + . Ki 1K 1ki 1e 0m 007 9223372036854775807 999999999999999999 1.G --1 1.2.3
"""
_VERSIONS = """
    1.2.3 1.10.0 v1.2.3 1.2 1 01.02.03 1.2.3-alpha 1.2.3-alpha.1 1.2.3-1 1.2.3-01 v1.0
    1.2.3+build 1.2.3-rc.1+b.2 1.2-rc 1.2.00-rc 1.2.3- 1..3 1.2.3-alpha.beta 0.0.0
    1.2.3.4
"""
_NAMES = f"""
    a a-b a- a_- - 1a A a.b a/b example.com/Name a_b {"a" * 60} https://a/b YQ== YQ
    123e4567-e89b-12d3-a456-426614174000 2027-01-02 2027-01-02T03:04:05Z
"""
FORMATS = """
    dns1123Label dns1123Subdomain dns1035Label qualifiedName labelValue uri uuid byte
    date
    datetime dns1123LabelPrefix dns1123SubdomainPrefix dns1035LabelPrefix
""".split()  # noqa: SIM905


def _one_of(values):
    values = values.split() if isinstance(values, str) else values
    return lambda random: random.choice(values)


def _some_of(values):
    return lambda random: random.choices(values, k=random.randrange(4))


def _distinct(random):
    return random.sample("abc", random.randrange(4))


def _pairs(random):
    return [{"k": key, "v": random.randrange(2)} for key in _distinct(random)]


def _list(item, **keywords):
    return array(item, maxItems=4, **keywords)


_FIELDS = {
    "s t": (_TEXT, _one_of(_WORDS)),
    "i j": (_INT, _one_of(_INTS)),
    "x y": (_DOUBLE, _one_of(_DOUBLES)),
    "flag": ({"type": "boolean"}, _one_of([True, False])),
    "data": ({**_TEXT, "format": "byte"}, _one_of("YQ== YWI= w6k=")),
    "either": ({"x-kubernetes-int-or-string": True}, _one_of([1, 80, "80%", "a"])),
    "numeral": (_TEXT, _one_of(_NUMERALS)),
    "pattern": (_TEXT, _one_of(_PATTERNS)),
    "time then": ({**_TEXT, "format": "date-time"}, _one_of(_TIMES)),
    "timeText": (_TEXT, _one_of(_TIMES + _TIME_TEXTS)),
    "day": ({**_TEXT, "format": "date"}, _one_of("2027-01-02 1999-12-31")),
    "zone": (_TEXT, _one_of("UTC +05:30 -02:00 02:00 -00:30 Europe/Paris Nowhere")),
    "span gap": ({**_TEXT, "format": "duration"}, _one_of(f"{_SPANS} 3d 1w2days")),
    "spanText": (_TEXT, _one_of(f"{_SPANS} 3d 1 s +5s 1.s 9999999h")),
    "url": (_TEXT, _one_of(_URLS)),
    "ip": (_TEXT, _one_of(_IPS)),
    "net subnet": (_TEXT, _one_of(_CIDRS)),
    "q r": (_TEXT, _one_of(_QUANTITIES)),
    "v w": (_TEXT, _one_of(_VERSIONS)),
    "name": (_TEXT, _one_of(_NAMES)),
    "ints more": (_list(_INT), _some_of([0, 1, 2, 3])),
    "doubles": (_list(_DOUBLE), _some_of([0, 1, 0.5])),
    "words": (_list(_TEXT), _some_of(_WORDS)),
    "spans": (_list({**_TEXT, "format": "duration"}), _some_of(["1s", "2m"])),
    "set otherSet": (_list(_TEXT, **_SET), _distinct),
    "keyed otherKeyed": (_list(_PAIR, **_KEYED), _pairs),
    "pairs": (_list(_PAIR), _pairs),
    "counts": (
        {"type": "object", "additionalProperties": _INT, "maxProperties": 4},
        lambda random: {key: random.randrange(3) for key in _distinct(random)},
    ),
    "maybe": ({**_TEXT, "nullable": True}, _one_of([None, "", "a"])),
    "gaps": (_list({**_INT, "nullable": True}), _some_of([None, 1])),
    "a-b a.b a/b a__b namespace if": (_INT, _one_of([1, 2])),
}

# `$x` is short for `self.x`.
_EXPRESSIONS = r"""
    $i + $j ; $i - $j ; $i * $j ; $i / $j ; $i % $j ; -$i ; $i < $j ; $i >= $j
    uint($i) + uint($j) ; uint($i) - uint($j) ; uint($i) / uint($j) ; uint($i) % 2u
    $x + $y ; $x - $y ; $x * $y ; $x / $y ; -$x ; $x <= $y ; $x > $i ; $x / $y < 1.0
    dyn($x) == $i ; uint($i) < $j ; $s < $t ; $s + $t ; $s != $t ; !$flag ; $flag < true
    $flag ? $s : $t ; $i / $j > 0 || $flag ; $flag && $i / $j > 0 ; size($s)
    $data.size()
    int($x) ; uint($x) ; double($i) ; string($x) ; string($i) ; string($flag)
    bytes($s)
    int($numeral) ; uint($numeral) ; double($numeral) ; bool($numeral) ; string($data)
    $data + b'\x61' ; $data < b'b' ; type($either) == int ; $either == 80 ; $either > 2
    type($either) == string ? $either.endsWith('%') : $either < 10 ; type($x) == double
    $s.contains($t) ; $s.startsWith($t) ; $s.endsWith($t) ; $s.charAt($i) ; $s.trim()
    $s.indexOf($t) ; $s.indexOf($t, $i) ; $s.lastIndexOf($t) ; $s.lastIndexOf($t, $i)
    $s.lowerAscii() ; $s.upperAscii() ; $s.replace($t, '-') ; $s.replace($t, '-', $i)
    $s.split($t) ; $s.split($t, $i) ; $s.substring($i) ; $s.substring($i, $j)
    $words.join() ; $words.join($s) ; strings.quote($s) ; '%s %s'.format([$s, $x])
    '%d %o %x %X %b'.format([$i, $i, $i, $i, $i]) ; '%x %%'.format([$s])
    '%f %.2f %.0f'.format([$x, $x, $y]) ; '%e'.format([$x]) ; '%.2e'.format([$x])
    '%f'.format([$x / $y]) ; '%s'.format([$counts]) ; '%s %s'.format([$span, $time])
    $s.matches($pattern) ; matches($s, '^a') ; $s.find($pattern) ; $s.findAll($pattern)
    $s.findAll($pattern, $i)
    $ints[$i] ; $i in $ints ; $ints + $more ; $ints == $more ; $ints.isSorted()
    $ints.sum() ; $doubles.sum() + 0.5 ; $spans.sum() < duration('1m') ; $ints.min()
    $words.max() ; $ints.indexOf($i) ; $ints.lastIndexOf($i) ; $words.isSorted()
    $spans.sum() == duration('0s') ; $pairs.map(p, double(p.v)).sum() < 1.5
    sets.contains($ints, $more) ; sets.equivalent($ints, $more)
    sets.intersects($ints, $more) ; $ints.all(n, 2 / n > 0)
    $ints.exists(n, 2 / n == 1)
    $ints.exists_one(n, n > 1) ; $ints.map(n, n * 2) ; $ints.map(n, n > 1, n + $i)
    $ints.filter(n, n in $more) ; $ints.all(i, n, i <= n) ; $ints.exists(i, n, i == n)
    $ints.existsOne(i, n, i == n) ; $ints.transformList(i, n, i + n)
    $ints.transformList(i, n, n > 0, i) ; $ints.transformMap(i, n, n * n)
    $counts.transformMap(k, n, n > 0, k) ; $counts.transformMapEntry(k, n, {n: k})
    $counts.transformMapEntry(k, n, n > 1, {k + k: n}) ; $counts.all(k, n, n > 0)
    $counts.exists(k, k == $s) ; $counts[$s] ; $s in $counts ; has($counts.a)
    $counts.b
    $counts == {'a': 1} ; size($counts) ; {$s: 1, $t: 2}[$t]
    $set == $otherSet ; $set == ['b', 'a'] ; ['b', 'a'] == $set ; size($set + $otherSet)
    $set + ['c'] == ['c', 'b', 'a'] ; $keyed == dyn($otherKeyed) ; $s in $set
    ($keyed + dyn($otherKeyed))[1].v ; $pairs[0] == $pairs[1]
    $pairs.all(p, $pairs.exists_one(o, o.v == p.v)) ; $keyed[0] in $keyed
    has($maybe) ; $maybe ; dyn($maybe) == null ; $?maybe.orValue('none')
    dyn($gaps[0]) == null
    $gaps.all(n, n > 0) ; $counts[?$s].hasValue() ; $ints[?$i].orValue(-1)
    $counts.?a.or($counts.?b).value() ; $?maybe.optMap(m, size(m)).orValue(9)
    $?counts.a.hasValue() ; $?counts.optFlatMap(c, c.?a).hasValue()
    dyn([?$?maybe, $s])
    dyn({?'k': $?maybe}) ; optional.ofNonZeroValue($s).hasValue()
    $?i == optional.of(1)
    optional.ofNonZeroValue($span) == optional.none() ; $ints.first().orValue(9)
    $ints.last().orValue(9) ; optional.unwrap([$?maybe]) ; [$?maybe].unwrapOpt()
    $a__dash__b + $a__dot__b + $a__slash__b + $a__underscores__b ; $__namespace__
    $__if__ ; $namespace ; has($a__dash__b)
    $time ; $day ; $span ; $time - $then ; $time + $span ; $span + $time ; $time - $span
    $span + $gap ; $span - $gap ; $time < $then ; $time == $then ; $span > $gap
    int($time) ; timestamp($timeText) ; duration($spanText) ; string($span) ; int($span)
    timestamp($i) ; [$time.getFullYear(), $time.getMonth(), $time.getDate()]
    [$time.getDayOfMonth(), $time.getDayOfWeek(), $time.getDayOfYear($zone)]
    [$time.getHours(), $time.getMinutes(), $time.getSeconds(), $time.getMilliseconds()]
    [$time.getHours($zone), $time.getMinutes($zone)] ; $span.getMilliseconds()
    [$span.getHours(), $span.getMinutes(), $span.getSeconds()]
    isURL($url) ; url($url).getScheme() ; url($url).getHost() ; url($url).getHostname()
    url($url).getPort() ; url($url).getEscapedPath() ; url($url).getQuery()
    url($url) == url('https://example.com')
    isIP($ip) ; string(ip($ip)) ; ip.isCanonical($ip) ; ip($ip).family()
    ip($ip).isUnspecified() ; ip($ip).isLoopback() ; ip($ip).isLinkLocalMulticast()
    ip($ip).isLinkLocalUnicast() ; ip($ip).isGlobalUnicast() ; ip($ip) == ip('::1')
    isCIDR($net) ; string(cidr($net)) ; cidr($net).containsIP($ip)
    cidr($net).containsIP(ip($ip)) ; cidr($net).containsCIDR($subnet)
    cidr($net).containsCIDR(cidr($subnet)) ; string(cidr($net).ip())
    cidr($net).prefixLength() ; cidr($net) == cidr($net).masked()
    isQuantity($q) ; sign(quantity($q)) ; quantity($q).isInteger()
    quantity($q).asInteger() ; quantity($q).asApproximateFloat() - 0.7 == 0.0
    string(quantity($q).asApproximateFloat())
    quantity($q) == quantity($r) ; quantity($q).compareTo(quantity($r))
    quantity($q).isLessThan(quantity($r)) ; quantity($q).isGreaterThan(quantity($r))
    quantity($q).add(quantity($r)).asInteger() ; quantity($q).sub(1).isInteger()
    sign(quantity($q).sub(quantity($r))) ; quantity($q).add(2) == quantity('3')
    isSemver($v) ; isSemver($v, true) ; semver($v).major() ; semver($v, true).minor()
    semver($v, true).patch() ; semver($v).compareTo(semver($w, true))
    semver($v).isLessThan(semver($w)) ; semver($v).isGreaterThan(semver($w))
    semver($v) == semver('1.2.3') ; format.named($name).hasValue()
    format.named('labelValue').value().validate($name).hasValue()
"""
EXPRESSIONS = [
    *(
        part.strip().replace("$", "self.")
        for line in _EXPRESSIONS.strip().splitlines()
        for part in line.split(" ; ")
    ),
    *(f"format.{name}().validate(self.name).hasValue()" for name in FORMATS),
]
_PROPERTIES = {
    name: schema for names, (schema, _) in _FIELDS.items() for name in names.split()
}


def laboratory_crd(kind, rules):
    return crd(ruled(obj(_PROPERTIES), *rules), kind)


def revealing(expression):
    """A rule that never holds, and whose message is the expression's value."""
    return {
        "rule": f"[{expression}].size() == 0",
        "message": f"«{expression}»",
        "messageExpression": f"r'''«{expression.replace('%', '%%')}»=%s'''"
        f".format([[{expression}]])",
    }


def random_spec(random):
    return {
        name: draw(random)
        for names, (_, draw) in _FIELDS.items()
        for name in names.split()
    }


def recorded_specs():
    """The values for which ANSWERS holds what a server made of each expression."""
    random = Random(0)
    return [random_spec(random) for _ in range(24)]


def answers_in(messages):
    """From each expression to its value as CEL spells it, or None for an error."""
    found = (re.search(r"«(.*)»(?:=\[(.*)\])?", message) for message in messages)
    return dict(match.groups() for match in found)
