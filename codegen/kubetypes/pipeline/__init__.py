"""Joins the stages. `resolve` gets a package's graph, and `generate` writes it out."""
