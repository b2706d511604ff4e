"""CEL rules at generation time.

A graph and its lock hold each rule's source text. A schema module also holds its tree,
so that a generated package needs no parser.
"""
