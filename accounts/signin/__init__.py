"""Signing in and up, built on django-allauth."""
