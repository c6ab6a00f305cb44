"""Keeps stories and tokens out of the log, whichever library writes to it.

An exception's message can quote anything: a database error quotes the row, and a KeyError the key.
So the log gets each exception's kind and place, and its message only when a service is unreachable.
"""

import logging
import os
import re
import sqlite3
import traceback
from collections.abc import Iterator
from copy import copy

import psycopg
import redis
from django.core.exceptions import DisallowedHost, ImproperlyConfigured
from kombu.exceptions import OperationalError as BrokerError

SAFE_TO_QUOTE = (
    redis.ConnectionError,
    redis.TimeoutError,
    BrokerError,
    DisallowedHost,
    ImproperlyConfigured,
    sqlite3.OperationalError,
)
BEFORE_A_TOKEN = (
    "join|screen|book|unsubscribe|recordings|decks/add|seat|circles/join|webhooks|services"
    "|accounts/(?:return|link|first-admin|confirm-email|password/reset)"
)
TOKEN = re.compile(rf"(/(?:{BEFORE_A_TOKEN})/)\S+", re.IGNORECASE)
BOT_TOKEN = re.compile(r"/bot\d+:\S+")
QUERY = re.compile(r"(/\S*?)\?\S+")


def without_tokens(text: str) -> str:
    return BOT_TOKEN.sub("/bot…", TOKEN.sub(r"\1…", QUERY.sub(r"\1?…", text)))


def describe(error: BaseException) -> str:
    kind = type(error)
    name = f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")
    if isinstance(error, psycopg.Error) and error.sqlstate:
        return f"{name} (SQLSTATE {error.sqlstate})"
    if isinstance(error, (*SAFE_TO_QUOTE, psycopg.OperationalError)):
        return f"{name}: {error}".splitlines()[0]
    if isinstance(error, OSError) and error.errno:
        return f"{name}: {os.strerror(error.errno)}"
    return name


def causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)  # other handlers share it
        errors = list(causes(record.exc_info[1] if record.exc_info else None))
        if isinstance(record.args, tuple):
            record.args = tuple(
                describe(arg) if isinstance(arg, BaseException) else arg for arg in record.args
            )
        elif isinstance(record.args, dict) and errors:  # Celery's, with the traceback as text
            record.msg, record.args = "A task failed.", None
        if record.name == "asyncio":  # the lines after the first quote results and arguments
            record.msg, record.args = record.getMessage().splitlines()[0], None
        elif isinstance(record.msg, BaseException):
            record.msg = describe(record.msg)
        elif str(record.msg).startswith("Traceback (most"):  # daphne's, with no exc_info
            lines = str(record.msg).splitlines()
            record.msg = "\n".join([lines[0], *(x for x in lines if x.startswith('  File "'))])
        record.msg, record.args = without_tokens(record.getMessage()), None
        record.exc_info = record.exc_text = None
        return "\n".join([super().format(record), *map(self.trace, reversed(errors))])

    def trace(self, error: BaseException) -> str:
        frames = traceback.format_tb(error.__traceback__)
        return "".join(["Traceback (most recent call last):\n", *frames, describe(error)])
