"""The workshop's pages. `wall`, `cards`, `transfer` and `words` serve the admin too."""

from ..serving import INERT
from .pictures import picture

__all__ = ["INERT", "picture"]
