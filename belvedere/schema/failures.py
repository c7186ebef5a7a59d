"""Failures of the database or the disk, put into one line."""

import errno
import logging

import psycopg

from belvedere.errors import BelvedereError

# psycopg logs the errors that follow from one that it raises, and Python would print them.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


def first_line(error: psycopg.Error) -> str:
    message = error.diag.message_primary or str(error).removeprefix("connection failed: ")
    return " ".join(message.strip().partition("\n")[0].split()).rstrip(".")


def describe_failure(error: BaseException) -> str | None:
    """A message for our own errors, a lost server or a full disk; None for a bug."""
    if isinstance(error, BelvedereError):
        return str(error)
    if isinstance(error, psycopg.errors.DiskFull):
        return (
            "The database's disk is full. Free some space and run the command again; finished work is kept."
        )
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        place = f" at {error.filename}" if error.filename else ""
        return f"The disk is full{place}. Free some space and run the command again; finished work is kept."
    if isinstance(error, psycopg.OperationalError):
        return f"The database failed: {first_line(error)}. Run the command again; finished work is kept."
    return None
