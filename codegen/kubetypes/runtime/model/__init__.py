"""What every package has: the base classes, and reading, writing and copying them.

Start at `fields` (what a class declares) and `state` (what an object holds).
A field may have any public name, so the members that these modules share are private.
"""
