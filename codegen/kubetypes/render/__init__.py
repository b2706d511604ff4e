"""Turns a normalised graph into the text of a package's files.

`package` lists the files. For each module, `views` prepares what the templates print,
so they hold no logic, and `layout` breaks its long statements as black would. Every
target goes this one way; `targets` holds what differs between them. `runtime_files`
picks what is copied, `root` adds the modules at the top of a package, and `files` marks
each file for the user's linters.
"""
