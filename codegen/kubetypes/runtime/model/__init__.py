"""The top layer: the base classes, their state, and reading and writing them.

A field may have any public name. So the members that these modules share are private
ones, and they tell pyright so.
"""
