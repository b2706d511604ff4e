"""Tables that the tests against the server prove, and makers of random cases."""

from k8s_models.selectors import label

LABELS = {"a": "1", "b": "x", "empty": "", "in": "notin"}
QUERIES = {
    True: [
        *("", " ", "a", "!c", "a=1", "a == 1", "a!=2", "c!=1", "c!=", "empty="),
        *(
            "a in (1,2)",
            "a in(2, 1)",
            "c notin (1)",
            "empty in ()",
            "empty in (x,)",
            "empty in (x,,,)",
        ),
        *("a>0", "a<02", "in in (notin)", "in", "a,\tb=x\n,! c", "empty=,a"),
    ],
    False: [
        *("c", "!a", "!empty", "a=2", "c=", "a!=1", "a notin (1)", "c in ()", "a,c"),
        *("a>1", "a<1", "b>0", "b<9", "c<9", "empty<9", "a=1,a=2", "A"),
    ],
}
INVALID_QUERIES = [
    *(",", "a,", ",a", "a,,b", "!", "!a=1", "!!a", "a b", "a=1 2", "a===1", "a= =1"),
    *(
        "a in",
        "a in 1",
        "a in (1",
        "a in (1 2)",
        "a in ((1))",
        "a in (1,,)",
        "a in (1))",
        "(a)",
    ),
    *("a>", "a>x", "a>-1", "a>=1", "a>1.5", "a>9223372036854775808", "=1", "a=-"),
    *("a/b/c", "/a", "A.b/c", "-a", "a" * 64, "a=" + "b" * 64, "a=\u00e9", "a|b"),
]
INVALID_FIELD_QUERIES = [
    "type",
    "type=a=b",
    "type=a\\b",
    "type=a\\",
    "=a",
    "type in (a)",
]

KEYS = ["a", "b", "example.com/c", "in"]
VALUES = ["", "1", "07", "10", "x", "notin"]


def random_labels(random):
    return {key: random.choice(VALUES) for key in KEYS if random.random() < 0.65}


def random_test(random):
    key, values = label(random.choice(KEYS)), random.sample(
        VALUES, random.randint(1, 3)
    )
    return random.choice(
        [
            key.equals(values[0]),
            key.not_equals(values[0]),
            key.is_in(values),
            key.not_in(values),
            key.exists(),
            key.does_not_exist(),
            key.greater_than(random.randint(0, 10)),
            key.less_than(random.randint(0, 10)),
        ]
    )


def random_query(random):
    """A valid query, often with a slip or two."""
    tests = [random_test(random) for _ in range(random.randint(1, 3))]
    text = ",".join(map(str, tests))
    for _ in range(random.choice([0, 0, 1, 1, 2])):
        at = random.randint(0, len(text))
        added = random.choice(["", " ", " ", "\t", *",,,()!=<>-a1", " in "])
        text = text[:at] + added + text[at + random.randint(0, 1) :]
    return text
