"""The pydantic, msgspec and TypedDict targets.

datamodel-code-generator writes each class. The graph goes straight to its model layer
and not through its schema parser, which would name, merge and place the types anew.

`dialect` is what a target must say, and each `for_*` module says it for one library.
`module` turns a dialect's classes into a file, and `layout` breaks long fields.
`bases` is copied into the packages.
"""
