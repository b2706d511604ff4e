"""What differs between the sorts of class that a package can hold.

`target` is what each must say, and a `for_*` module says it for one sort. The pydantic,
msgspec and TypedDict targets have datamodel-code-generator declare their fields,
through `adapter`. `bases` is copied into their packages.
"""
