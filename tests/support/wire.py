"""Spells protobuf messages by hand, with no schema."""

import struct


def varint(number):
    low = number & 127
    return bytes([low]) if low == number else bytes([low | 128]) + varint(number >> 7)


def field(number, value):
    """A list is a nested message, of pairs of a number and a value."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    if isinstance(value, float):
        return varint(number << 3 | 1) + struct.pack("<d", value)
    if isinstance(value, list):
        value = message(*value)
    body = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(body)) + body


def message(*fields):
    return b"".join(field(*pair) for pair in fields)


def mutate(data, random):
    """The bytes with a few changed, cut, added or repeated."""
    changed = bytearray(data)
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(changed) + 1)
        stop = start + random.choice((0, 1, 1, 1, 2, 9))
        size = random.choice((stop - start, stop - start, 0, 11))
        source = random.randrange(len(data))
        options = random.randbytes(size), b"\xff" * size, data[source : source + size]
        changed[start:stop] = random.choice(options)
    return bytes(changed)
