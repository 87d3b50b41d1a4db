"""Turns the kernel into Python. Only integers and generated names are emitted, never a deck's text.

In generated code `s` is the machine, `f` the top frame, and `P`, `C` and `F` its piles, counters
and faces.
"""
