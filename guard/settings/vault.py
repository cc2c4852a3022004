"""The key of the term lists, in the system's keyring. Every call here may wait on a prompt."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from keyring.backend import KeyringBackend
from keyring.errors import InitError, KeyringLocked

from guard.settings.files import StorageError

SERVICE, ACCOUNT = "ChatGuard", "term-lists-key"


class NoKeyringError(StorageError):
    """The system has no keyring, or it is not running."""


def system_keyring() -> KeyringBackend:
    """Name the system's own store: `keyring`'s choice can be configured to be a plain file."""
    if sys.platform == "win32":
        from keyring.backends.Windows import WinVaultKeyring as Backend
    elif sys.platform == "darwin":
        from keyring.backends.macOS import Keyring as Backend
    else:
        from keyring.backends.SecretService import Keyring as Backend
    try:
        Backend.priority  # noqa: B018 (raises unless the store can be reached)
        backend = Backend()  # type: ignore[no-untyped-call]
    except Exception:
        raise NoKeyringError("no system keyring is available") from None
    if sys.platform == "win32":
        backend.persist = "local machine"  # by default the key would roam with the profile
    return backend


def read_key() -> str | None:
    with _opened() as keyring:
        return keyring.get_password(SERVICE, ACCOUNT)


def write_key(key: str) -> None:
    with _opened() as keyring:
        keyring.set_password(SERVICE, ACCOUNT, key)
    if read_key() != key:
        raise StorageError("the keyring did not keep the key")


def delete_key() -> None:
    with _opened() as keyring:
        if keyring.get_password(SERVICE, ACCOUNT) is not None:
            keyring.delete_password(SERVICE, ACCOUNT)


@contextmanager
def _opened() -> Iterator[KeyringBackend]:
    keyring = system_keyring()
    try:
        yield keyring
    except KeyringLocked:
        raise StorageError("the keyring is locked") from None
    except InitError:
        raise StorageError("the keyring has not been set up") from None
    except Exception as error:  # each backend lets its own library's errors through
        raise StorageError(f"the keyring failed ({type(error).__name__})") from None
