"""Puts files on disk without ever losing anything of the user's.

A manifest in each output folder says which files are ours, and what we wrote in them.
`plan` compares a folder with what it should hold, and `commit` carries plans out.
"""
