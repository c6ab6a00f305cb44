"""Helpers for any form that has been submitted at a table."""

import hashlib
import json
from typing import TypeVar

from django import forms
from django.http import QueryDict

F = TypeVar("F", bound=forms.BaseForm)


def one_time_key(user_id: int, data: QueryDict) -> str:
    """Hash a form's user and fields, so that a double tap or a retry is known as the same move."""
    if not data.get("key"):
        return ""
    fields = sorted(item for item in data.lists() if item[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(json.dumps([user_id, fields]).encode()).hexdigest()[:32]


def first_error(form: forms.BaseForm) -> str:
    return str(next(iter(form.errors.values()))[0])


def valid(form: F) -> F:
    if not form.is_valid():
        raise forms.ValidationError(first_error(form))
    return form
