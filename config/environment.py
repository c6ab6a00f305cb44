"""Reads what the host has set, and refuses in a sentence what cannot work."""

import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

env = environ.Env()


def data_folder() -> Path:
    folder = Path(env.str("STORYTABLE_DATA", "") or user_data_path("storytable")).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"STORYTABLE_DATA cannot be used: {error}.") from error
    return folder.resolve()


def stored_secret(path: Path) -> str:
    if not path.exists():
        # Linking a finished file is atomic, so processes that start together agree on one key.
        with NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            try:
                path.hardlink_to(draft.name)
            except FileExistsError:
                return path.read_text().strip()
    return path.read_text().strip()


def site_url() -> str:
    url: str = env.str("SITE_URL", "").rstrip("/") or "http://127.0.0.1:8000"
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path:
        raise ImproperlyConfigured(
            f"SITE_URL must look like https://stories.example.org, with no path; it is {url!r}."
        )
    return url


def database(folder: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", "")
    config: dict[str, Any] = (
        env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "storytable.sqlite3")}
    )
    options = config.setdefault("OPTIONS", {})
    match config.get("ENGINE"):
        case "django.db.backends.sqlite3":
            # Without IMMEDIATE, a reader that turns writer fails at once instead of waiting.
            options.update(
                transaction_mode="IMMEDIATE",
                timeout=20,
                init_command="PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            )
        case "django.db.backends.postgresql":
            options["pool"] = {"min_size": 1, "max_size": env.int("DATABASE_POOL_SIZE", 10)}
            config["CONN_HEALTH_CHECKS"] = True
        case _:
            raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://.")
    return config
