from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2(Argon2PasswordHasher):
    """19 MiB and two passes on one lane. Django's 100 MiB on eight lanes starves the game on a small host."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
