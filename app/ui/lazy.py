"""Screens and menu commands are imported when first used, which keeps the start quick."""

from importlib import import_module
from typing import Any


def lazy(target: str) -> Any:
    """Whatever "module:name" names under app.ui."""
    module, name = target.split(":")
    return getattr(import_module(f"app.ui.{module}"), name)
