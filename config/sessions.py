"""Sessions that last a year from their last use. A guest has nothing else to sign in with."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.utils import timezone

# Renewing on every request would make every request a write.
RENEW_AFTER = timedelta(days=7)


class SessionStore(db.SessionStore):
    is_renewed = False

    def load(self) -> dict[str, Any]:
        row = self._get_session_from_db()  # type: ignore[attr-defined]
        if row is None:
            return {}
        saved_at = row.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE)
        if timezone.now() - saved_at > RENEW_AFTER:
            self.modified = self.is_renewed = True
        data: dict[str, Any] = self.decode(row.session_data)
        return data
