"""The real settings, on a throwaway data folder. TEST_DATABASE_URL picks PostgreSQL."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="niuniu-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("NIUNIU_")]:
    del os.environ[_name]
os.environ.update(
    NIUNIU_DATA_DIR=_folder,
    NIUNIU_TIME_ZONE="UTC",
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL="",
    EMAIL_URL="memorymail://",
    LANGUAGE="en",
)

from niuniu.settings import *  # noqa: E402, F403
from niuniu.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads lock it as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or every test client would first list all the static files.
SERVESTATIC_USE_FINDERS = SERVESTATIC_USE_STATIC_ROOT = False
