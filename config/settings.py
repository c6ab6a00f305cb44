"""Everything that a host may change comes from the environment; docs/configuration.md lists it."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from jinja2 import StrictUndefined

from . import environment

# Once installed this is site-packages: write nothing here.
BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = environment.data_folder()

SITE_URL = environment.site_url()
SITE_HOST = urlsplit(SITE_URL).hostname or ""
# A public address is always https://, and a proxy in front of the site speaks it.
IS_PUBLIC = SITE_URL.startswith("https:")
DEBUG = environment.debug(IS_PUBLIC)
SECRET_KEY_FILE = DATA_DIR / "secret_key"
SECRET_KEY = environment.secret_key(SECRET_KEY_FILE, must_be_strong=IS_PUBLIC)
REDIS_URL = environment.redis_url()
METRICS_TOKEN = environment.text("METRICS_TOKEN")

ALLOWED_HOSTS = [
    f"[{SITE_HOST}]" if ":" in SITE_HOST else SITE_HOST,
    *("localhost", "127.0.0.1", "[::1]"),
    *environment.words("ALLOWED_HOSTS"),
]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "config.views.csrf_failure"
if IS_PUBLIC:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]  # asked of each process, past the proxy
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = environment.number("HSTS_SECONDS", 365 * 24 * 3600)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SESSION_ENGINE = "config.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # Older Safari does not count the site's own sockets as 'self'.
        "connect-src": ["'self'", SITE_URL.replace("http", "ws", 1)],
        "media-src": ["'self'", "blob:"],  # a take that the site does not have yet
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

INSTALLED_APPS = [
    "config",
    "accounts",
    "lobby.decks",
    "lobby.notices",
    "lobby.games",
    "lobby.tables",
    "lobby.circles",
    "lobby.events",
    "factum",
    "storiez",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.serving.static_files.StaticFilesMiddleware",
    "config.middleware.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "config.middleware.repeated_forms.RepeatedFormMiddleware",
    "config.middleware.overtaken_requests.OvertakenRequestMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.middleware.page_user.PageUserMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.TimeZoneMiddleware",
    "accounts.middleware.LanguageMiddleware",
    "accounts.middleware.GuestEntranceMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
_loaders = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
    "config.compat.templates.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _loaders)],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "accounts.templatetags.languages",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.views.site",
            ],
        },
    },
    {  # for the board, whose templates end in .jinja
        "NAME": "jinja2",
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "environment": "lobby.games.board.rendering.create_environment",
            "undefined": StrictUndefined,
        },
    },
]
FORM_RENDERER = "config.forms.FormRenderer"

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "German"),
    ("es", "Spanish"),
    ("fr", "French"),
    ("ru", "Russian"),
]
# Where `makemessages` puts the site's messages. Each game has a `locale` folder of its own.
LOCALE_PATHS = [BASE_DIR / "config" / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "uploads"
STORAGES = {
    "default": {"BACKEND": "lobby.storage.AtomicFileStorage"},
    "recordings": {
        "BACKEND": "lobby.storage.AtomicFileStorage",
        "OPTIONS": {"location": DATA_DIR / "recordings"},
    },
    "staticfiles": {"BACKEND": "config.serving.static_files.VersionedStorage"},
}

CACHES: dict[str, dict[str, Any]]
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "config.cache.ForgivingRedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "lobby.games.sockets.redis_layer.RedisLayer",
            "CONFIG": {"url": REDIS_URL},
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},  # forgetting a count would lift a limit
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "lobby.games.sockets.layers.MemoryLayer"}}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.signin.adapter.Adapter"
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.forms.SignupExtras"
ACCOUNT_FORMS = {
    "signup": "accounts.signin.views.SignupForm",
    "reset_password_from_key": "accounts.signin.views.ResetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 15 * 60
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Or a code that is waiting would turn every way in to the code form. See signin.EntranceMixin.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_SESSION_REMEMBER = True
# allauth's own limits for an address would stop a class behind one router.
ACCOUNT_RATE_LIMITS = {
    "signup": "120/m/ip,300/h/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
    "request_login_code": "60/m/ip,3/m/key",
    "reset_password": "60/m/ip,5/m/key",
    "reset_password_from_key": "60/m/ip",
}
ALLAUTH_TRUSTED_PROXY_COUNT = environment.number("TRUSTED_PROXY_COUNT", int(IS_PUBLIC))

EMAIL_BACKEND = "lobby.notices.transports.console.ReadableConsoleBackend"
vars().update(_smtp := environment.smtp(IS_PUBLIC))
HAS_SMTP = bool(_smtp)
EMAIL_TIMEOUT = 30
DEFAULT_FROM_EMAIL = environment.sender(f"Storytable <storytable@{SITE_HOST}>")
TURN_MAIL_GRACE = environment.number("TURN_MAIL_GRACE", 60)
BOT_SLOWNESS = environment.number("BOT_SLOWNESS", 1.0)
INVITATIONS_A_DAY = environment.number("INVITATIONS_A_DAY", 500)

# A leading dot allows any host under that domain.
PUSH_HOSTS = environment.words(
    "PUSH_HOSTS",
    "fcm.googleapis.com jmt17.google.com updates.push.services.mozilla.com"
    " .push.apple.com .notify.windows.com",
)

WEBHOOK_HOSTS = environment.words(
    "WEBHOOK_HOSTS", "discord.com discordapp.com hooks.slack.com api.telegram.org ntfy.sh"
)
TELEGRAM_BOT_TOKEN = environment.text("TELEGRAM_BOT_TOKEN")
TELEGRAM_BOT_NAME = environment.text("TELEGRAM_BOT_NAME").removeprefix("@")
TELEGRAM_API = environment.text("TELEGRAM_API", "https://api.telegram.org").rstrip("/")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "logging.Formatter" if DEBUG else "config.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
