"""Changing a deck's files from a grid and a form, and keeping all that was not changed."""
