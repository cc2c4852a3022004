"""The country that the system is set to."""

import os
import re
import sys
from contextlib import suppress

from guard.settings.declaration import PHONE_REGION

FALLBACK = "US"


def system_region() -> str:
    return region_of(_locale_name())


def region_of(locale_name: str) -> str:
    """Read "en_GB.UTF-8", "zh-Hant-TW" or, with macOS's region override, "en_US@rg=dezzzz"."""
    codes = re.findall(r"(?:[_-]|rg=)([a-z]{2})(?:zzzz)?(?![a-z0-9])", locale_name, re.IGNORECASE)
    with suppress(IndexError, ValueError):
        return PHONE_REGION.parse(codes[-1])
    return FALLBACK


def _locale_name() -> str:
    if sys.platform == "win32":
        import ctypes

        name = ctypes.create_unicode_buffer(85)  # LOCALE_NAME_MAX_LENGTH
        ctypes.windll.kernel32.GetUserDefaultLocaleName(name, len(name))
        return name.value
    if sys.platform == "darwin":  # a program started from the Finder has no LANG
        import plistlib
        from pathlib import Path

        with suppress(OSError, ValueError, KeyError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return str(plistlib.loads(preferences.read_bytes())["AppleLocale"])
    return next(filter(None, map(os.environ.get, ("LC_ALL", "LC_TELEPHONE", "LANG"))), "")
