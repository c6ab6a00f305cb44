"""The site, with the pseudo-locale."""

from config.settings import *  # noqa: F403
from config.settings import LANGUAGES, LOCALE_PATHS
from tests.support import pseudo_locale

LANGUAGES = [*LANGUAGES, (pseudo_locale.CODE, "Pseudo")]
LOCALE_PATHS = [*LOCALE_PATHS, pseudo_locale.folder()]
