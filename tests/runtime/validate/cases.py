"""Schemas with values that kube-apiserver accepts, and values that it rejects.

The server suite holds these tables to the server, and the others hold us to them.
"""

from tests.support.schemas import INTEGER, STRING, array, crd, obj

OPEN = {"x-kubernetes-preserve-unknown-fields": True}
EMBEDDED = {"type": "object", "x-kubernetes-embedded-resource": True}
INT_OR_STRING = {"x-kubernetes-int-or-string": True}
NUMBER = {"type": "number"}
SET = {"x-kubernetes-list-type": "set"}
TCP = {**STRING, "default": "TCP"}
POD = {"apiVersion": "v1", "kind": "Pod"}
A_OR_B = [{"required": ["a"]}, {"required": ["b"]}]
UUID = "123e4567-e89b-{}2d3-{}456-426614174000".format


def map_of(values, **keywords):
    return {"type": "object", "additionalProperties": values, **keywords}


KEYWORDS = {
    "integer": (INTEGER, [0, 1.0, 2**63 - 1, None], [2**63, 1.5, "1", True]),
    "int32": ({**INTEGER, "format": "int32"}, [2**31 - 1], [-(2**63) - 1]),
    "bounds": ({**INTEGER, "minimum": 0, "maximum": 2}, [0, 2], [-1, 3]),
    "exclusive": (
        {
            **NUMBER,
            "minimum": 0,
            "maximum": 1,
            "exclusiveMinimum": True,
            "exclusiveMaximum": True,
        },
        [0.5],
        [0, 1, 1.0],
    ),
    "multiple": ({**NUMBER, "multipleOf": 3}, [0, -6, 9.0], [4, 4.5]),
    "length": ({**STRING, "minLength": 2, "maxLength": 2}, ["😀é"], ["😀", "abc"]),
    "enum": ({**STRING, "enum": ["a", ""]}, ["a", "", None], ["A"]),
    "flag": ({**OPEN, "enum": [True, {"a": [2]}]}, [True, {"a": [2]}], [1, {"a": []}]),
    "nullableEnum": ({**STRING, "nullable": True, "enum": ["a"]}, ["a"], [None]),
    "items": (array(STRING, minItems=1, maxItems=2), [["a"]], [[], [*"abc"], [None]]),
    "nullItems": (array({**STRING, "nullable": True}), [[None]], [[1]]),
    "defaultItems": (array(TCP), [[None]], [[1]]),
    "anyItems": (array(OPEN), [[None, {"a": 1}]], [{}]),
    "set": (array(STRING, **SET), [["a", "b"]], [["a", "b", "a"]]),
    "entries": (
        map_of(STRING, minProperties=1, maxProperties=1),
        [{"a": ""}],
        [{}, {"a": "", "b": ""}, {"a": 1}],
    ),
    "neededEntry": (map_of(STRING, required=["a"]), [{"a": ""}], [{"b": ""}]),
    "anyEntries": (map_of(True), [{"a": 1, "b": {}}], [{"a": {"b": 1}}]),
    "required": (
        obj(
            {"a": STRING, "b": TCP, "c": {**STRING, "nullable": True}},
            required=["a", "b", "c"],
        ),
        [{"a": "", "c": None}, {"a": "", "b": None, "c": ""}],
        [{"a": ""}, {"a": None, "c": ""}, {"a": "", "c": "", "d": None}],
    ),
    "additional": (
        obj({"a": STRING}, additionalProperties=True),
        [{"a": "", "b": 1, "c": {}, "d": [1]}],
        [{"b": {"c": 1}}, {"a": 1}],
    ),
    "intOrStringFormat": ({**STRING, "format": "int-or-string"}, ["80"], [80]),
    "bare": ({"type": "object"}, [{}], [{"a": 1}, []]),
    "open": (obj({"a": obj({"b": STRING})}, **OPEN), [{"z": {}}], [{"a": {"z": 1}}]),
    "openItems": (
        array(obj({"a": obj({"b": STRING})}), **OPEN),
        [[{"z": 1}]],
        [[{"a": {"z": 1}}]],
    ),
    "port": ({**INT_OR_STRING, "pattern": "^[a-z]+$"}, [1, "a"], ["1", 1.5, True]),
    "quantity": (
        {
            **INT_OR_STRING,
            "anyOf": [INTEGER, STRING],
            "pattern": "^[0-9]+([KMGTPE]i)?$",
        },
        [1, "1Gi"],
        [0.5, "1GB"],
    ),
    "oneOf": (
        obj({"a": STRING, "b": STRING}, oneOf=A_OR_B),
        [{"a": ""}, {"a": None, "b": ""}, None],
        [{}, {"a": "", "b": ""}, {"a": None}],
    ),
    "defaultedOneOf": (obj({"a": TCP, "b": STRING}, oneOf=A_OR_B), [{}], [{"b": ""}]),
    "anyOf": (
        obj(
            {"a": TCP, "b": STRING},
            anyOf=[{"properties": {"a": {"enum": ["UDP"]}}}, {"required": ["b"]}],
        ),
        [{"a": "UDP"}, {"b": ""}],
        [{}, {"a": None}],
    ),
    "allOf": (
        array(STRING, allOf=[{"items": {"minLength": 1}}, {"maxItems": 1}]),
        [["a"]],
        [[""], ["a", "b"]],
    ),
    "not": ({**STRING, "not": {"enum": ["a"]}}, ["b", None], ["a"]),
    "embedded": (
        {**EMBEDDED, **OPEN},
        [POD, {**POD, "spec": {"a": 1}, "metadata": {"name": "A b"}}],
        [
            {"kind": "Pod"},
            {**POD, "metadata": {"nam": "a"}},
            {**POD, "kind": None},
            {**POD, "kind": 1},
        ],
    ),
    "typedEmbedded": (
        {**EMBEDDED, "properties": {"spec": STRING}},
        [{**POD, "metadata": {"labels": {"a": "b"}}}],
        [{"spec": ""}, {**POD, "status": ""}],
    ),
}

BEYOND_JSON_SCHEMA = {
    "keyed": (
        array(
            obj({"port": INTEGER, "protocol": TCP, "name": STRING}, required=["port"]),
            **{
                "x-kubernetes-list-type": "map",
                "x-kubernetes-list-map-keys": ["port", "protocol"],
            },
        ),
        [[{"port": 53}, {"port": 53, "protocol": "UDP"}]],
        [[{"port": 53}, {"port": 53, "protocol": "TCP", "name": "a"}]],
    ),
    "nullEntry": (map_of(STRING, minProperties=1), [{"a": ""}], [{"a": None}]),
    "tenths": ({**NUMBER, "multipleOf": 0.1}, [0.3, -0.7], [0.35]),
    "fractional": (
        {**NUMBER, "minimum": 0.5, "maximum": 2.5, "exclusiveMaximum": True},
        [0, 0.5, 2.25],
        [0.25, 2, 2.5],
    ),
    "halves": ({**NUMBER, "multipleOf": 0.5}, [1.5], [1, 1.25]),
    "identified": (
        {**EMBEDDED, **OPEN},
        [{**POD, "apiVersion": "a/b"}],
        [
            {**POD, "apiVersion": "a/b/c"},
            {**POD, "kind": "a_b"},
            {**POD, "metadata": {"name": "a/b"}},
            {**POD, "metadata": {"generation": -1}},
            {**POD, "metadata": {"labels": {"a": "b c"}}},
        ],
    ),
}

PATTERNS = {
    r"^a$": (["a"], ["a\n", "b\na"]),
    r"b": (["abc"], ["B"]),
    r"^\d\w\s$": (["1_ "], ["\u0661_ ", "1é ", "1_\v", "1_\xa0"]),
    r"\bx\b": (["éxé", "x"], ["ax"]),
    r"^\B$": ([""], ["a"]),
    r"^a(?i)b|c$": (["aB", "C"], ["Ab"]),
    r"^((?i)k)k$": (["Kk", "\u212ak"], ["kK"]),
    r"(?i)^[^k](?-i:a)$": (["ba"], ["Ka", "bA"]),
    r"^[[:alpha:]][[:^digit:]]$": (["a-"], ["é-", "a1", ":]"]),
    r"^\pN\p{Lu}\PL\p{^Nd}$": (["\u0661É1a"], ["1é1a", "1Aaa", "1A11"]),
    r"^\p{Greek}\p{Han}$": (["λ字"], ["a字", "λあ"]),
    r"^\Qa.*\E+\z": (["a.**"], ["ab"]),
    r"(?m)^a$": (["b\na\nc"], ["b\ra"]),
    r"^.(?s:.)$": (["\r\n", "😀a"], ["\na"]),
    r"^a{,2}b{2}c{1,}}$": (["a{,2}bbc}"], ["abbc}"]),
    r"^[]a-c-e\x60\101\x{1F600}]+$": (["]b-e`A😀"], ["d"]),
    r"^(?P<n>a)(?U)b*?\-\ $": (["abb- "], ["a"]),
}

FORMATS = {
    "bsonobjectid": (["507f1f77bcf86cd799439011"], ["507f"]),
    "byte": (["YQ==", "YWI=", "YWJj"], ["", "YQ", "YQ==\n"]),
    "cidr": (["192.0.2.0/24", "2001:db8::/64", "010.0.0.0/08"], ["192.0.2.0/33", "::"]),
    "creditcard": (["4111 1111 1111 1111"], ["4111 1111 1111 1112"]),
    "date": (["2024-02-29"], ["2023-02-29", "2023-1-1"]),
    "date-time": (
        ["2027-01-02T03:04:05Z", "2027-01-02t03:04:05.1+05:30"],
        ["2027-01-02 03:04:05Z", "2027-01-02T03:04Z", "20270102T030405Z"],
    ),
    "datetime": (["2027-01-02T03:04:05Z"], ["2027-01-02T24:00:00Z"]),
    "duration": (["1h30m", "0", "-1.5s", "3 days", "2w"], ["", "1", "1y"]),
    "email": (
        ["a@example.com", "A B <a@example.com>", '"a b"@c', "a@b (c)"],
        ["a", "a@", "a..b@c"],
    ),
    "hexcolor": (["#fff", "a0B1c2"], ["#ffff"]),
    "hostname": (["a", "a-b.example.com", "bücher.example"], ["-a", "a.b", "a" * 64]),
    "ipv4": (["192.0.2.1", "192.0.02.1", "::ffff:192.0.2.1"], ["192.0.2.256", "::1"]),
    "ipv6": (["2001:db8::1", "::ffff:192.0.2.1"], ["192.0.2.1", "2001:db8::1%a"]),
    "isbn": (["0321751043", "978-0321751041"], ["1"]),
    "isbn10": (["0-8044-2957-X"], ["0321751044"]),
    "isbn13": (["978 0321751041"], ["9780321751042"]),
    "mac": (["00:00:5e:00:53:01", "0000.5e00.5301"], ["00:00:5e-00-53-01"]),
    "password": ([""], []),
    "rgbcolor": (["rgb(0, 10,255)"], ["rgb(0,0,256)"]),
    "ssn": (["000-00 0000"], ["000000000"]),
    "uri": (
        ["https://u:p@example.com:1/a%20b?c#d", "/a b", "urn:a", "a://[2001:db8::1]:1"],
        ["", "a/b", "https://a b", "https://a:b", "/%zz"],
    ),
    "url": (["not checked"], []),
    "uuid": ([UUID(1, 1), UUID(1, 1).replace("-", "").upper()], ["123"]),
    "uuid3": ([UUID(3, 1)], [UUID(4, 8)]),
    "uuid4": ([UUID(4, 8)], [UUID(4, 1)]),
    "uuid5": ([UUID(5, "b")], [UUID(4, 8)]),
}

SCALE = {"specReplicasPath": ".spec.size", "statusReplicasPath": ".status.ready"}
OWNER = {**POD, "name": "a", "uid": "1"}
METADATA = (
    [
        {"name": "a.b-c"},
        {"generateName": "a-"},
        {"name": "a", "labels": {"example.com/A_b": "", "a": None}},
        {"name": "a", "annotations": {"Example.com/a": "any text"}},
        {"name": "a", "finalizers": ["a", "a"], "ownerReferences": [OWNER, OWNER]},
        {"name": "a", "creationTimestamp": None},
    ],
    [
        {},
        {"name": "A"},
        {"name": "a" * 254},
        {"generateName": "a_"},
        {"name": "a", "lables": {}},
        {"name": "a", "labels": {"a/b/c": ""}},
        {"name": "a", "labels": {"a": "b" * 64}},
        {"name": "a", "annotations": {"": ""}},
        {"name": "a", "annotations": {"a": "é" * 2**17}},
        {"name": "a", "finalizers": ["a b"]},
        {"name": "a", "finalizers": ["orphan", "foregroundDeletion"]},
        {"name": "a", "ownerReferences": [{**OWNER, "uid": ""}]},
        {"name": "a", "ownerReferences": [{**OWNER, "kind": "Event"}]},
        {
            "name": "a",
            "ownerReferences": [{**OWNER, "controller": True, "uid": n} for n in "12"],
        },
        {"name": "a", "creationTimestamp": "2027-01-02t03:04:05z"},
    ],
)

EXPRESSIBLE = KEYWORDS | {
    f"pattern{number}": ({**STRING, "pattern": pattern}, *values)
    for number, (pattern, values) in enumerate(PATTERNS.items())
}
FIELDS = (
    EXPRESSIBLE
    | BEYOND_JSON_SCHEMA
    | {name: ({**STRING, "format": name}, *values) for name, values in FORMATS.items()}
)


def document(kind="Sample", **parts):
    identity = {"apiVersion": "checks.example.com/v1", "kind": kind}
    return {**identity, "metadata": {"name": "a"}, **parts}


def spec_cases(fields):
    """Pairs of a document and whether it is valid."""
    return [
        (document(spec={name: value}), valid)
        for name, (_, good, bad) in fields.items()
        for valid, values in ((True, good), (False, bad))
        for value in values
    ]


def _with_status(kind, **version):
    definition = crd(obj({"size": INTEGER}), kind, "checks.example.com")
    definition["spec"]["versions"][0] |= version
    root = definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    root["properties"]["status"] = obj({"ready": {**INTEGER, "minimum": 0}})
    root["properties"]["metadata"] = obj({"name": {**STRING, "maxLength": 3}})
    return definition


CRDS = [
    crd(
        obj({k: case[0] for k, case in FIELDS.items()}), "Sample", "checks.example.com"
    ),
    _with_status("Joined"),
    _with_status("Split", subresources={"status": {}, "scale": SCALE}),
]
CASES = [
    *spec_cases(FIELDS),
    *((document(metadata=metadata), True) for metadata in METADATA[0]),
    *((document(metadata=metadata), False) for metadata in METADATA[1]),
    (document("Joined", metadata={"name": "long"}), False),
    (document("Joined", metadata={"generateName": "a"}), False),
    (document("Joined", status={"ready": -1}), False),
    (document("Split", status={"ready": -1}), True),
    (document("Joined", spec={"size": -1}), True),
    (document("Split", spec={"size": 0}), True),
    (document("Split", spec={"size": -1}), False),
    (document("Split", spec={"size": 2**31}), False),
    (document("Split", status={"raedy": 1}), False),
]


def problems_of(package, data):
    """What `from_dict` refuses counts as a problem too."""
    try:
        return package.validate(package.from_dict(data))
    except package.DecodeError as error:
        return [error]
