"""The window. It holds no rules and no arithmetic."""

import builtins
import linecache

import PySide6.QtCore  # noqa: F401

# For `from __feature__ import`, which we never use, PySide wraps `import` so that it reads and
# keeps the source of every module: 14 MiB in the end. This is its name for what it wrapped.
builtins.__import__ = vars(builtins)["__orig_import__"]
linecache.clearcache()
