"""The site's own settings, on a scratch folder and deaf to the developer's environment."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="storytable-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

for _name in ("REDIS_URL", "EMAIL_URL", "SITE_URL", "DEBUG", "ALLOWED_HOSTS", "TURN_MAIL_GRACE"):
    os.environ.pop(_name, None)
os.environ.update(
    STORYTABLE_DATA=_scratch,
    SECRET_KEY="only-for-tests",
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    PUSH_HOSTS="",  # no test may reach a real push service
    WEBHOOK_HOSTS="",  # or chat app
    TELEGRAM_BOT_TOKEN="",
)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, MIDDLEWARE  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, so that threads and servers started by a test share it.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# It would list every static file anew for each test client. The sites that tests start have it.
MIDDLEWARE = [name for name in MIDDLEWARE if not name.endswith("StaticFilesMiddleware")]
