"""Formulas: LaTeX is read into atoms, laid out in boxes, and drawn as outlines among words."""
