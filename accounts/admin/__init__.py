"""The admin's pages about users and the site's rules."""

from . import users  # noqa: F401 (importing it registers its pages)
