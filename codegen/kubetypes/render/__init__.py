"""Turns a normalised graph into the text of a package's files.

`views` prepares everything that the templates print, so they hold no logic.
`wrapping` breaks long statements as black would, and hands black the rest.
"""
