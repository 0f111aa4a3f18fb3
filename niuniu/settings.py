"""Every setting comes from the environment. docs/hosting.md lists them."""

import hashlib
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import tzlocal
from csp.constants import NONE, SELF

from common.internals import split_domain_port

from . import paths, secret_key, sizes
from .environment import Environment, is_public
from .ops import checksum

env = Environment()


def _local_time_zone() -> str:
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        return "UTC"


DATA_DIR = paths.data_dir()
SECRET_KEY = env.str("NIUNIU_SECRET_KEY", "") or secret_key.read(DATA_DIR)
DEBUG = env.flag("NIUNIU_DEBUG")
SIGNUP = env.choice("NIUNIU_SIGNUP", ("", "closed", "invite", "open"))
BACKUPS_KEPT = env.count("NIUNIU_BACKUPS", default=7, most=1000)
BACKUP_DIR = Path(env.text("NIUNIU_BACKUP_DIR") or paths.backup_dir()).expanduser().resolve()

# Addresses

_given_url = env.address("NIUNIU_URL")
SHARED_URL = _given_url or env.str("NIUNIU_LAN_URL", "")  # `serve --lan` sets the second.
_url = urlsplit(SHARED_URL)
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *filter(None, [split_domain_port(_url.netloc)[0]]),
    *env.hosts("NIUNIU_ALLOWED_HOSTS"),
]
CSRF_TRUSTED_ORIGINS = [SHARED_URL] if SHARED_URL else []
_https = _url.scheme == "https"
ALLAUTH_TRUSTED_PROXY_COUNT = env.count("NIUNIU_PROXIES", default=int(_https), most=9)
IS_PUBLIC = bool(ALLAUTH_TRUSTED_PROXY_COUNT) or is_public(_given_url)
if _https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 86400
    SECURE_SSL_HOST = _url.netloc
    # HSTS is for this name alone: a home domain's other names may well have no certificate.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Over plain HTTP, browsers log it as an error.

# Storage

_pragmas = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # On macOS a plain fsync leaves the data in the drive's cache.
    "temp_store=MEMORY",
    "secure_delete=ON",
    "wal_autocheckpoint=0",  # See `niuniu.ops.sqlite_file`.
    f"journal_size_limit={sizes.WAL_BYTES}",
)
SQLITE_PRAGMAS = ";".join(f"PRAGMA {pragma}" for pragma in _pragmas)
DATABASES: dict[str, dict[str, Any]]
_schemes, _example = ("postgres", "postgresql"), "postgres://user:password@host/name"
if _database_url := env.service("DATABASE_URL", _schemes, _example, env.db_url_config):
    DATABASES = {"default": env.db_url_config(_database_url) | {"CONN_HEALTH_CHECKS": True}}
    # Short waits, or tables would sit out the pool's back-off after PostgreSQL has returned.
    _pool = {"min_size": 1, "max_size": 16, "timeout": 2, "reconnect_timeout": 1}
    DATABASES["default"]["OPTIONS"] = {
        "pool": _pool,
        "connect_timeout": 5,
        # Without these, a connection whose other end has vanished waits for hours.
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "keepalives_count": 3,
        "tcp_user_timeout": 15_000,
        # A statement that recurs is prepared. Parsing and planning were half of PostgreSQL's work.
        "server_side_binding": True,
        "prepare_threshold": 5,
        **DATABASES["default"].get("OPTIONS", {}),
    }
else:
    _file = DATA_DIR / "niuniu.sqlite3"
    checksum.refuse_as_database(_file)
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": _file,
            "OPTIONS": {
                # A deferred transaction that reads and then writes fails instead of waiting.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": SQLITE_PRAGMAS,
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.service("REDIS_URL", ("redis", "rediss"), "redis://host:6379/0")
# Redis's channels are shared even between its numbered databases, so each site marks its own.
_site = SECRET_KEY, str(DATABASES["default"]["NAME"]), urlsplit(REDIS_URL).path.strip("/") or "0"
REDIS_PREFIX = f"niuniu:{hashlib.sha256(repr(_site).encode()).hexdigest()[:12]}:"
SCALE_OUT = bool(REDIS_URL)
CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if SCALE_OUT:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": REDIS_PREFIX,
            "OPTIONS": {"socket_timeout": 2, "socket_connect_timeout": 2},
        }
    }
    # The core Redis layer times out on idle sockets, and does not survive a restart of Redis.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": REDIS_PREFIX},
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "common.layer.LocalLayer"}}

# The application

INSTALLED_APPS = [
    "niuniu",
    "niuniu.middleware.once",
    "tables",
    "tables.nights",
    "tables.tv",
    "clubs",
    "accounts",
    "common.chores",
    "common.saving",
    "allauth",
    "allauth.account",
    "django_htmx",
    "servestatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "niuniu.middleware.privacy.private_middleware",
    "niuniu.middleware.proxies.correcting_middleware",
    "django.middleware.security.SecurityMiddleware",
    "niuniu.middleware.compression.CompressionMiddleware",
    "niuniu.assets.static_middleware",
    "csp.middleware.CSPMiddleware",
    "niuniu.middleware.proxies.explaining_middleware",
    "accounts.cookies.own_cookies_middleware",
    "niuniu.middleware.once.middleware.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.signin.sharing.login_middleware",
    "accounts.adapter.invited_middleware",
    "accounts.language.language_middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "niuniu.middleware.once.middleware.KeyRequiredMiddleware",
    "niuniu.middleware.shut_out.ShutOutMiddleware",
    "niuniu.errors.RefusalMiddleware",
]
ROOT_URLCONF = "niuniu.urls"
ASGI_APPLICATION = "niuniu.asgi.application"
CSRF_FAILURE_VIEW = "niuniu.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = sizes.MOST_BODY_BYTES

_processors = [
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [paths.ASSETS / "templates"],
        "OPTIONS": {
            "environment": "niuniu.templating.environment",
            "context_processors": _processors,
        },
    },
    {  # For Django's admin and allauth's mails.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": ["django.template.context_processors.request", *_processors]
        },
    },
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [paths.ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True  # Served from where they lie, so there is no collectstatic step.
SERVESTATIC_MAX_AGE = 0  # But see `niuniu.assets`, whose addresses the pages use.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],  # The picture of the final scores, which WeChat can then save.
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# People

AUTH_USER_MODEL = "accounts.User"
PERSON_STEPS = "niuniu.person_steps"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.validators.LongEnough"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 86400  # A guest's session is all that they have.
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password_from_key": "accounts.forms.NewPasswordForm",
}
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # A guest may sign in: see accounts/signin.
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.validators.FOR_USERNAMES"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_SESSION_REMEMBER = True
# A whole party shares one address.
ACCOUNT_RATE_LIMITS = {
    "signup": "120/m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,10/300s/key",
}

_mail_url = env.service("EMAIL_URL", tuple(env.EMAIL_SCHEMES), "smtp+tls://user:password@host:587")
HAS_MAIL = bool(_mail_url)
if HAS_MAIL:
    globals().update(env.email_url_config(_mail_url))
EMAIL_TIMEOUT = 5
DEFAULT_FROM_EMAIL = env.sender("NIUNIU_MAIL_FROM", f"niuniu@{_url.hostname or 'localhost'}")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文"), ("zh-hant", "繁體中文")]
LOCALE_PATHS = [paths.ASSETS / "locale"]
TIME_ZONE = env.time_zone("NIUNIU_TIME_ZONE", default=_local_time_zone)
env.refuse_misspelt_names()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {
            "()": "niuniu.logs.Redacting",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"repeats": {"()": "niuniu.logs.FewerRepeats"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "redacting",
            "filters": ["repeats"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "celery.worker.state": {"level": "ERROR"},
        **{app: {"level": "INFO"} for app in ("niuniu", "tables", "clubs", "accounts", "common")},
    },
}
