"""Chooses the adapter, and imports no other: each needs libraries of its own system."""

from importlib import import_module

from app.platform.desktop import Desktop


def create_desktop() -> Desktop:
    """The adapter for this session. The QApplication must exist."""
    desktop: Desktop = import_module("app.platform.x11").create()
    return desktop
