"""Seeded random Deployments, and random edits of any JSON value."""

import copy

QUANTITIES = [0.5, "500m", "0.5", 1, "1000m", "1", "1e0", "0.0005", "1m"]
AMOUNTS = ["1Gi", "1024Mi", 2**30, "0.5Gi", "512Mi", "1G", "1000M", "1e9"]
WORDS = ["a", "b", "a && b", "<é>"]


def some(random, required=(), **optional):
    chosen = {key: value for key, value in optional.items() if random.random() < 0.5}
    return dict(required) | chosen


def few(random, make, names="abcd", least=0):
    return [make(name) for name in random.sample(names, random.randint(least, 3))]


def container(random, name):
    def variable(name):
        source = {"fieldRef": {"fieldPath": "metadata.name"}}
        value = random.choice([{"value": random.choice(WORDS)}, {"valueFrom": source}])
        return {"name": name, **value}

    def port(name):
        number, _, protocol = name.partition("/")
        return {"containerPort": int(number)} | (
            {"protocol": protocol} if protocol else {}
        )

    limits = some(random, cpu=random.choice(QUANTITIES), memory=random.choice(AMOUNTS))
    probe = some(random, {"httpGet": {"port": 80}}, periodSeconds=random.choice([0, 5]))
    return some(
        random,
        {"name": name, "image": random.choice(["app", "app:1", "host:1/app:latest"])},
        args=random.choices(WORDS, k=random.randint(0, 3)),
        env=few(random, variable),
        ports=few(random, port, ["53", "53/UDP", "80/TCP", "443"]),
        resources=some(random, limits=limits),
        readinessProbe=probe,
        securityContext=some(random, runAsUser=random.randint(0, 1)),
        tty=random.choice([True, False]),
    )


def deployment(random, name):
    def labels():
        return dict(few(random, lambda key: (f"x.io/{key}", random.choice("12"))))

    def volume(name):
        token = {"sources": [{"serviceAccountToken": {"path": "token"}}]}
        sources = [{"emptyDir": {}}, {"configMap": {"name": "a"}}, {"projected": token}]
        return {"name": name, **random.choice(sources)}

    pod = some(
        random,
        {"containers": few(random, lambda name: container(random, name), least=1)},
        initContainers=few(random, lambda name: {"name": name, "image": "i"}, "xyz"),
        volumes=few(random, volume),
        nodeSelector=labels(),
        tolerations=few(random, lambda key: {"key": key, "operator": "Exists"}),
        hostPID=random.choice([True, False]),
    )
    rolling = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 2}}
    spec = {
        "selector": {"matchLabels": {"app": "a"}},
        "template": {"metadata": {"labels": {"app": "a", **labels()}}, "spec": pod},
    }
    finalizers = few(random, "x.io/{}".format)
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": some(
            random, {"name": name}, labels=labels(), finalizers=finalizers
        ),
        "spec": some(
            random,
            spec,
            replicas=random.randint(0, 2),
            strategy=random.choice([{"type": "Recreate"}, rolling]),
        ),
    }


def paths(value, steps=()):
    """Of every part, but for those that say which object this is."""
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            path = (*steps, step)
            if path not in [("apiVersion",), ("kind",), ("metadata", "name")]:
                if path != ("metadata",):
                    yield path
                yield from paths(value[step], path)


def at(value, path):
    for step in path:
        value = value[step]
    return value


def edited(value, path, edit):
    """A copy, with the part at `path` removed, nulled, zeroed or reversed."""
    value = copy.deepcopy(value)
    holder, last = at(value, path[:-1]), path[-1]
    if edit == "remove":
        del holder[last]
    elif edit == "null":
        holder[last] = None
    elif edit == "zero":
        holder[last] = type(holder[last])()
    elif isinstance(holder[last], list):
        holder[last].reverse()
    return value
