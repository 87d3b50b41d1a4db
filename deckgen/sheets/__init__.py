"""Everything that is printed to be cut out, and the pages that help to print it.

Lengths are millimetres from the bottom left of a portrait page. `grid` and `marks` are pure
geometry. docs/printing.md is the teacher's guide.
"""
