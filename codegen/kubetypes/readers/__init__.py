"""Turns documents into the type graph. No later stage sees a raw schema.

`crd` and `openapi` find the named schemas in a document, `schema` converts each of
them, and `gather` joins the results of many documents.
"""
