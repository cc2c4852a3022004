"""Where each system keeps managed policy. Nothing that the user sets moves these places."""

import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

from guard.settings import files
from guard.settings.files import StorageError
from guard.settings.managed import Document, Source

POLICY_FILE = Path("/etc/chatguard/policy.toml")
REGISTRY_KEY = r"Software\Policies\ChatGuard"
PREFERENCE_DOMAIN = "org.chatguard.ChatGuard"
MANAGED_PREFERENCES = Path("/Library/Managed Preferences")


def system_sources() -> list[Source]:
    if sys.platform == "win32":
        import winreg

        return [registry_source(winreg)]
    if sys.platform == "darwin":
        import pwd

        return profile_sources(MANAGED_PREFERENCES, pwd.getpwuid(os.getuid()).pw_name)
    return [file_source(POLICY_FILE)]


def file_source(path: Path) -> Source:
    def read() -> Document | None:
        document = files.read_toml(path)
        if document is None and path.is_symlink():
            raise StorageError(f"{path} links to a file that is missing")
        if document == {} and not files.read_bytes(path):  # as a failed copy leaves it
            raise StorageError(f"{path} is empty")
        return document

    return str(path), read


def profile_sources(folder: Path, user: str) -> list[Source]:
    """macOS writes the forced values of device and user profiles here, where only root can."""
    paths = [place / f"{PREFERENCE_DOMAIN}.plist" for place in (folder / user, folder)]
    return [(str(path), partial(_read_plist, path)) for path in paths]


def _read_plist(path: Path) -> Document | None:
    import plistlib

    if (content := files.read_bytes(path)) is None:
        return None
    try:
        document = {k: v for k, v in plistlib.loads(content).items() if not k.startswith("Payload")}
    except Exception:  # plistlib raises whatever its parsers do
        raise StorageError(f"{path} is not a valid property list") from None
    files.require_version(document.pop("version", files.VERSION), path)
    return document


def registry_source(winreg: Any) -> Source:
    name = rf"HKLM\{REGISTRY_KEY}"

    def read_key(key: Any) -> dict[str, Any]:
        subkeys, values, _ = winreg.QueryInfoKey(key)
        entries = [winreg.EnumValue(key, index)[:2] for index in range(values)]
        for child in [winreg.EnumKey(key, index) for index in range(subkeys)]:
            with winreg.OpenKey(key, child) as opened:
                entries.append((child, read_key(opened)))
        # Names ignore case, and the nameless value is one that every key may have.
        return {entry.lower(): value for entry, value in entries if entry}

    def read() -> Document | None:
        root = None
        try:
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, REGISTRY_KEY) as root:
                document = read_key(root)
        except OSError as error:
            if root is None and isinstance(error, FileNotFoundError):
                return None
            raise StorageError(f"{name} cannot be read ({error.strerror})") from None
        files.require_version(document.pop("version", files.VERSION), name)
        return document

    return name, read
