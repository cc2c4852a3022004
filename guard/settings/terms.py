"""The user's "always hide" and "always allow" lists, encrypted on disk.

keyring and cryptography are imported only once there is a list to read or write.
"""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from guard.errors import InputError
from guard.settings import files
from guard.settings.files import StorageError
from guard.text.folding import fold

MAX_TERMS = 5000
MAX_TERM_CHARACTERS = 200
_HEADER = b"chatguard-terms %d\n" % files.VERSION
_WAY_OUT = 'restore a backup, or start again with "Forget everything"'


@dataclass(frozen=True, repr=False)
class TermLists:
    hide: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()


def identity(term: str) -> str:
    """Equal for terms that match the same words."""
    return " ".join(fold(term).casefold().split())


def tidy(terms: Iterable[str]) -> tuple[str, ...]:
    """Drop blanks and repeats, and keep the order."""
    unique: dict[str, str] = {}
    for term in terms:
        unique.setdefault(identity(term), " ".join(term.split()))
    unique.pop("", None)
    return tuple(unique.values())


def without(terms: Iterable[str], unwanted: Iterable[str]) -> tuple[str, ...]:
    dropped = set(map(identity, unwanted))
    return tuple(term for term in terms if identity(term) not in dropped)


def terms_path() -> Path:
    return files.data_path("terms.enc")


def are_stored() -> bool:
    try:
        return files.read_bytes(terms_path()) is not None
    except StorageError:
        return True


def load_terms() -> TermLists:
    content = files.read_bytes(terms_path())
    return TermLists() if content is None else _decrypt(content)[0]


def change_terms(change: Callable[[TermLists], TermLists]) -> TermLists:
    """Apply `change` to what is stored now. Lists that cannot be read are never replaced."""
    path = terms_path()
    with files.changing(path):
        content = files.read_bytes(path)
        stored, key = (TermLists(), None) if content is None else _decrypt(content)
        lists = _checked(change(stored))
        if lists == TermLists():
            files.remove_file(path)
        else:
            files.replace_file(path, _encrypt(lists, key or _first_key()))
    return lists


def forget_terms() -> None:
    from guard.settings import vault

    path = terms_path()
    with files.changing(path):
        existed = path.exists()
        files.remove_file(path)
        try:
            vault.delete_key()
        except StorageError as error:
            if existed or not isinstance(error, vault.NoKeyringError):
                raise StorageError(f"the terms are gone, but their key remains: {error}") from None


def _checked(lists: TermLists) -> TermLists:
    hide = tidy(lists.hide)
    allow = without(tidy(lists.allow), hide)
    if len(hide) + len(allow) > MAX_TERMS:
        raise InputError(f"the lists can hold {MAX_TERMS:,} terms in all")
    if any(len(term) > MAX_TERM_CHARACTERS for term in hide + allow):
        raise InputError(f"a term can be {MAX_TERM_CHARACTERS} characters long at most")
    return TermLists(hide, allow)


def _first_key() -> str:
    from cryptography.fernet import Fernet

    from guard.settings import vault

    # A key that is already there stays: a backup of the lists may need it.
    if not (key := vault.read_key()):
        vault.write_key(key := Fernet.generate_key().decode())
    return key


def _encrypt(lists: TermLists, key: str) -> bytes:
    from cryptography.fernet import Fernet

    try:
        cipher = Fernet(key)
    except ValueError:
        raise StorageError("the key in the keyring is damaged") from None
    content = _HEADER + cipher.encrypt(json.dumps(vars(lists)).encode())
    if len(content) > files.MAX_FILE_BYTES:
        raise InputError("the lists are too large to store")
    return content


def _decrypt(content: bytes) -> tuple[TermLists, str]:
    from cryptography.fernet import Fernet, InvalidToken

    from guard.settings import vault

    if not (header := re.match(rb"chatguard-terms (\d{1,9})\r?\n", content)):
        raise StorageError(f"{terms_path()} is damaged; {_WAY_OUT}")
    files.require_version(int(header[1]), terms_path())
    if not (key := vault.read_key()):
        raise StorageError(f"their key is no longer in the keyring; {_WAY_OUT}")
    try:
        stored = json.loads(Fernet(key).decrypt(content[header.end() :]))
    except (InvalidToken, ValueError):
        raise StorageError(
            f"{terms_path()} is damaged, or its key was replaced; {_WAY_OUT}"
        ) from None
    return TermLists(tuple(stored["hide"]), tuple(stored["allow"])), key
