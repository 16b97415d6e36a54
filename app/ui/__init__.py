"""The window. It holds no rules and no arithmetic."""

import builtins

import PySide6.QtCore  # noqa: F401

# For `from __feature__ import`, which we never use, PySide reads and keeps the source of every
# module imported after it: 14 MiB in the end. It leaves the import that it replaced under this name.
builtins.__import__ = vars(builtins)["__orig_import__"]
