"""Reads what the host has set, and refuses in a sentence what cannot work."""

import math
import os
import secrets
from contextlib import suppress
from email.utils import parseaddr
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import Any, TypeVar
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from lobby.storage import sync_folder

from .serving.lan_address import is_private

N = TypeVar("N", int, float)

YES, NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")
NO_MAIL = "console"
SHORTEST_SECRET = 50


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    return os.environ.get(name, default).replace(",", " ").split()


def flag(name: str) -> bool:
    if (value := text(name).lower()) not in YES + NO:
        raise ImproperlyConfigured(f"{name} must be true or false; it is {value!r}.")
    return value in YES


def number(name: str, default: N, least: int = 0) -> N:
    value = text(name, str(default))
    with suppress(ValueError):
        if least <= (parsed := type(default)(value)) < math.inf:
            return parsed
    kind = "a whole number" if isinstance(default, int) else "a number"
    raise ImproperlyConfigured(f"{name} must be {kind}, {least} or more; it is {value!r}.")


def url_in(name: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    """Check the URL in a variable. A refusal does not quote it, since it may hold a password."""
    with suppress(ValueError):
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.port != 0 and (parts.hostname or parts.path):
            return parts
    raise ImproperlyConfigured(f"{name} must look like {example}.")


def data_folder() -> Path:
    folder = Path(text("STORYTABLE_DATA") or user_data_path("storytable")).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"STORYTABLE_DATA must be a folder that can be written; {folder}: {error.strerror}."
        ) from error
    return folder.resolve()


def secret_key(path: Path, must_be_strong: bool) -> str:
    key = text("SECRET_KEY") or stored_secret(path)
    if must_be_strong and (len(key) < SHORTEST_SECRET or len(set(key)) < 5):
        raise ImproperlyConfigured(
            f"SECRET_KEY must be {SHORTEST_SECRET} or more random characters, or left unset."
        )
    return key


def stored_secret(path: Path) -> str:
    if not path.exists():
        try:
            store_new_secret(path)
        except OSError as error:
            raise ImproperlyConfigured(f"{path} cannot be written: {error.strerror}.") from error
    try:
        if key := path.read_text().strip():
            return key
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be read: {error.strerror}.") from error
    raise ImproperlyConfigured(f"{path} is empty: put the key back, or delete it to get a new one.")


def store_new_secret(path: Path) -> None:
    # Linking a finished file is atomic, so processes that start together agree on one key.
    with NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(secrets.token_urlsafe(SHORTEST_SECRET))
        draft.flush()
        os.fsync(draft.fileno())
        path.hardlink_to(draft.name)
    sync_folder(path.parent)


def site_url() -> str:
    """SITE_URL, spelled as a browser spells an origin, since the two are compared."""
    if not text("SITE_URL"):
        return "http://127.0.0.1:8000"
    example = "https://stories.example.org, with no path"
    parts = url_in("SITE_URL", ("http", "https"), example)
    try:
        host = (parts.hostname or "").encode("idna").decode()
    except UnicodeError:
        host = ""
    if not host or " " in host or parts.username or any((parts.path.strip("/"), *parts[3:])):
        raise ImproperlyConfigured(f"SITE_URL must look like {example}.")
    if parts.scheme == "http" and not is_private(host):
        raise ImproperlyConfigured(
            f"SITE_URL must begin with https://, because {host} is a public address."
        )
    usual_port = parts.port in (None, 443 if parts.scheme == "https" else 80)
    host = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{host}" + ("" if usual_port else f":{parts.port}")


def debug(is_public: bool) -> bool:
    if flag("DEBUG") and is_public:
        raise ImproperlyConfigured("DEBUG must be off at an https:// address: it shows secrets.")
    return flag("DEBUG")


def redis_url() -> str:
    if text("REDIS_URL"):
        example = "redis://127.0.0.1:6379/0"
        parts = url_in("REDIS_URL", ("redis", "rediss"), example)
        if not parts.hostname or not (parts.path.strip("/") or "0").isdecimal():
            raise ImproperlyConfigured(f"REDIS_URL must look like {example}.")
    return text("REDIS_URL")


def smtp(is_public: bool) -> dict[str, Any]:
    """Django's mail settings, or none when mail is to be printed."""
    url, example = text("EMAIL_URL"), "smtp+tls://user:password@mail.example.org:587"
    if is_public and not url:
        raise ImproperlyConfigured(
            f"EMAIL_URL is missing: set it to {example}, or to {NO_MAIL} for a site with no mail."
        )
    if url in ("", NO_MAIL):
        return {}
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    parts = url_in("EMAIL_URL", tuple(ports), example)
    if not parts.hostname:
        raise ImproperlyConfigured(f"EMAIL_URL must look like {example}.")
    return {**environ.Env.email_url_config(url), "EMAIL_PORT": parts.port or ports[parts.scheme]}


def sender(default: str) -> str:
    if "@" not in parseaddr(text("EMAIL_FROM", "a@b"))[1] or "\n" in text("EMAIL_FROM"):
        raise ImproperlyConfigured("EMAIL_FROM must look like Storytable <play@example.org>.")
    return text("EMAIL_FROM", default)


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(folder / "storytable.sqlite3"),
    }
    if text("DATABASE_URL"):
        example = "postgres://user:password@host/name or sqlite:////path/to/file"
        url_in("DATABASE_URL", ("postgres", "postgresql", "sqlite"), example)
        config = environ.Env.db_url_config(text("DATABASE_URL"))
        if config.get("NAME") in (None, "", ":memory:"):
            raise ImproperlyConfigured(f"DATABASE_URL must look like {example}.")
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3"):
        # Without IMMEDIATE, a reader that turns writer fails at once instead of waiting.
        options.update(
            transaction_mode="IMMEDIATE",
            timeout=20,
            # Only some builds wipe freed pages unasked, and an erased story must not stay in one.
            init_command=(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
        )
    else:
        options.setdefault("connect_timeout", 5)
        options["pool"] = {
            "min_size": 1,
            "max_size": number("DATABASE_POOL_SIZE", 10, least=2),
            "timeout": 10,
            # The pool doubles its pause between tries, and would sleep on long after an outage.
            "reconnect_timeout": 3,
        }
        config["CONN_HEALTH_CHECKS"] = True
        # Behind PgBouncer, the next fetch from such a cursor may reach another connection.
        config["DISABLE_SERVER_SIDE_CURSORS"] = True
    return config
