"""Finds a data folder's files and makes them readable as Parquet. Typing is left to SQL."""


class InputError(Exception):
    """A fault in the user's files, with a message that says what to do."""
