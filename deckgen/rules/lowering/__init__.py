"""Checked rules become a kernel Program."""
