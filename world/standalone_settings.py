"""Django settings for the world's models alone, for `makemigrations` and mypy.

With Evennia's apps installed, `makemigrations` also writes a migration into Evennia itself and makes ours
depend on it. The models refer to Evennia's objects by plain ids, so they need none of its apps.
"""

INSTALLED_APPS = ["world"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
