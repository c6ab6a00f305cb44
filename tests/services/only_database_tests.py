"""A pytest plugin for the run on PostgreSQL: what uses no database need not run twice."""

from django.db import connection


def pytest_collection_modifyitems(items):
    items[:] = [
        item
        for item in items
        if {"db", "transactional_db"} & set(item.fixturenames)
        or item.get_closest_marker("django_db")
    ]


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"database: {connection.vendor}")
