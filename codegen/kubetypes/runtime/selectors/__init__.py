"""Label, field and node selectors, on JSON values.

Every form of selector is read into `requirements`' one form, and written from it:
`queries` does so for text, and `structured` for JSON. `matching` applies it to an
object. `scheduling` holds a pod against a node, and `joined_affinity` joins affinity
rules.
"""
