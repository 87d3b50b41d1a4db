"""Runs a game's kernel. Inside, seats count from 0; the public classes count them from 1."""
