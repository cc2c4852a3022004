"""Replaces the stock hook, which also takes 40 MB of place, carrier and time zone names."""

from PyInstaller.utils.hooks import collect_submodules  # type: ignore[import-untyped]

hiddenimports = collect_submodules("phonenumbers.data")
