"""Every change to Evennia or Twisted that no setting or subclass can make.

Each has a test in tests/server/patches that shows the fault in unpatched code. When that test fails, delete the patch.
"""
