"""Failures that have no place in a deck's files. Each message says why, and what to do."""


class UsageError(ValueError):
    """The caller asked for something that makes no sense, or that does not exist."""


class OutputError(Exception):
    """Files could not be written. Whatever was there before is unchanged."""
