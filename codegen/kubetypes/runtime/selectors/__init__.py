"""Label, field and node selectors, and the scheduling rules that are made from them.

Every form of selector is read into `requirements`' one form, and written from it:
`queries` does so for text, and `structured` for JSON. `matches` applies it to an
object, and `scheduling` holds a pod against a node.
"""
