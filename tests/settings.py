"""The real settings, on a throwaway data folder. SAYSO_TEST_DATABASE_URL runs the tests on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="sayso-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [
    each for each in os.environ if each.startswith("SAYSO_") and not each.startswith("SAYSO_TEST_")
]:
    del os.environ[_name]
os.environ["SAYSO_DATA"] = _folder
os.environ["SAYSO_DATABASE_URL"] = os.environ.get("SAYSO_TEST_DATABASE_URL", "")

from server.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not os.environ["SAYSO_DATABASE_URL"]:
    DATABASES["default"]["NAME"] = "file:sayso-tests?mode=memory&cache=shared"  # noqa: F405
