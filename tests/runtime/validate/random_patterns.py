"""Random patterns that Go compiles, and texts over the characters that they use."""

_ATOMS = r"""
    a b K é 1 - . \. \n \d \D \w \W \s \S \pL \PL \p{Lu} [ab] [^a] [a-k] [^\W1] []-]
    [[:upper:]] [[:^alpha:]1] \Qa.\E \x61 ^ $ \A \z \b \B
""".split()  # noqa: SIM905
_COUNTS = ["", "", "", "", "*", "+", "?", "*?", "{2}", "{0,2}", "{1,}", "{0}"]
_FLAGS = ["(?i)", "(?m)", "(?s)", "(?-i)", "|"]
_GROUPS = ["(", "(?:", "(?i:", "(?ms:"]


def random_pattern(random, depth=0):
    parts = []
    for _ in range(random.randint(1, 4)):
        if random.random() < 0.2:
            parts.append(random.choice(_FLAGS))
        if depth < 2 and random.random() < 0.2:
            parts += random.choice(_GROUPS), random_pattern(random, depth + 1), ")"
        else:
            parts.append(random.choice(_ATOMS))
        parts.append(random.choice(_COUNTS))
    pattern = "".join(parts)
    return f"^{pattern}$" if depth == 0 and random.random() < 0.5 else pattern


def random_text(random):
    return "".join(random.choices("aaabAkK\u212aéÉ1-. \n", k=random.randrange(5)))
