"""The live world, one package a feature. A package imports only those below it in the layers contract."""

import game  # noqa: F401 - installs the finder for released names
