"""The machinery behind generated classes, copied into each package as `_runtime`.

It needs only the standard library, and imports only its siblings. `model` is the
base of every class, and `layout` reads a class's annotations on first use. The
codecs work from that layout. Whatever else a program may not need loads on demand.
"""
