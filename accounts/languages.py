"""Switching to a user's language outside their own request."""

from contextlib import AbstractContextManager, nullcontext

from django.utils import translation


def in_language(code: str) -> AbstractContextManager[object]:
    """Like `translation.override`, but it does nothing if this language is already active."""
    return nullcontext() if translation.get_language() == code else translation.override(code)
