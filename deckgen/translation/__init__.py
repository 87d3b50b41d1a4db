"""Catalogues: what a deck prints, in another language. docs/translating.md is the manual."""
