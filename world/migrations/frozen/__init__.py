"""Copies of the code that migrations 0006 and 0008 run, as it was in 0.2.0. Never change them.

Django does not look for migrations in a package.
"""
