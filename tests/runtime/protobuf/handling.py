"""What a program may do to an object without changing it."""

import copy
import dataclasses
import pickle

import k8s_models


def touched(value):
    """The same value, after each field in it has been read."""
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            touched(item)
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            touched(getattr(value, field.name))
    return value


def handled(read, package=k8s_models):
    """The object after each kind of handling, both before and after it is touched."""
    for instance in read(), touched(read()):
        yield instance
        yield copy.deepcopy(instance)
        yield pickle.loads(pickle.dumps(instance))
        yield touched(package.freeze(instance))
        yield package.thaw(package.freeze(instance))
        yield copy.copy(instance)
        yield dataclasses.replace(instance)
