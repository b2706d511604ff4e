"""What every package has: the base classes, and reading, writing and copying them.

    fields       what a class declares
    state        what an object holds, and building it from JSON on first use
    reading      checking JSON against a class
    encode       objects to JSON values
    model        the base classes, which join these

A field may have any public name, so the members that these modules share are private.
"""
