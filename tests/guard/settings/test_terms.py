import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from guard import GuardError
from guard.settings import SENSITIVITY, Settings, StorageError, TermLists
from guard.settings.terms import terms_path


def reopened():
    settings = Settings()
    settings.load_terms()
    return settings


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.fixture
def stored(keyring):
    Settings().always_hide("Bluefinch")
    return terms_path().read_bytes()


def assert_unreadable_and_kept(cause):
    before, settings = terms_path().read_bytes(), reopened()
    assert cause in settings.problems[0]
    assert settings.policy().terms.unreadable
    with pytest.raises(StorageError, match=cause):
        settings.always_hide("another")
    assert terms_path().read_bytes() == before


def test_terms_survive_a_restart_and_are_nowhere_in_the_clear(keyring, home):
    Settings().always_hide("Bluefinch", " Zoë  Quill ", "", "bluefinch")
    Settings().always_allow("Harbour Road")
    assert reopened().terms == TermLists(("Bluefinch", "Zoë Quill"), ("Harbour Road",))
    assert terms_path().stat().st_mode & 0o777 == 0o600
    (key,) = keyring.secrets()
    for path in files_in(home):
        assert b"Bluefinch" not in path.read_bytes()
        assert key not in path.read_bytes()


def test_nothing_is_clear_until_the_terms_are_loaded(stored):
    assert Settings().policy().terms.unreadable
    assert not reopened().policy().terms.unreadable


def test_a_term_is_on_one_list_and_empty_lists_leave_no_file(stored):
    settings = reopened()
    settings.always_allow("BLUEFINCH")
    assert settings.terms == TermLists((), ("BLUEFINCH",))
    settings.always_hide("bluefinch")
    assert settings.terms == TermLists(("bluefinch",), ())
    settings.remove_terms("Bluefinch")
    assert not terms_path().exists()


def test_writers_at_the_same_time_lose_nothing(keyring):
    names = [f"name{number}" for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: Settings().always_hide(name), names))
    assert sorted(reopened().terms.hide) == names


@pytest.mark.parametrize("terms", [["x" * 201], [f"t{number}" for number in range(5001)]])
def test_limits(terms):
    with pytest.raises(GuardError, match=r"200 characters|5,000 terms"):
        Settings().always_hide(*terms)


def test_a_locked_keyring_loses_nothing(keyring, stored):
    keyring.lock()
    assert_unreadable_and_kept("keyring is locked")
    settings = reopened()
    keyring.stop()
    assert_unreadable_and_kept("no system keyring")
    keyring.start()
    settings.load_terms()
    assert (settings.terms.hide, settings.problems) == (("Bluefinch",), [])


def test_an_emptied_keyring_gets_no_new_key_until_everything_is_forgotten(keyring, stored):
    keyring.empty()
    assert_unreadable_and_kept("no longer in the keyring")
    assert keyring.secrets() == []
    Settings().forget_everything()
    Settings().always_hide("fresh")
    assert reopened().terms.hide == ("fresh",)


def test_damaged_and_newer_files_are_kept(stored):
    for content, cause in [
        (b"", "damaged"),
        (stored[:-20], "damaged"),
        (stored[:60] + b"\xff" * 8 + stored[68:], "damaged"),
        (stored.replace(b"terms 1", b"terms 2"), "newer version"),
    ]:
        terms_path().write_bytes(content)
        assert_unreadable_and_kept(cause)


def test_without_a_keyring_nothing_is_written_even_if_another_backend_is_configured(
    home, tmp_path, monkeypatch
):
    (tmp_path / "plain.py").write_text(
        "import keyring.backend, pathlib\n"
        "FILE = pathlib.Path.home() / 'key'\n"
        "class Keyring(keyring.backend.KeyringBackend):\n"
        "    priority = 99\n"
        "    def get_password(self, *_): return FILE.read_text() if FILE.exists() else None\n"
        "    def set_password(self, service, user, key): FILE.write_text(key)\n"
    )
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "plain.Keyring")
    script = "from guard.settings import Settings; Settings().always_hide(input())"
    done = subprocess.run(
        [sys.executable, "-c", script],
        input="Bluefinch",
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert "no system keyring is available" in done.stderr
    assert "Bluefinch" not in done.stderr
    assert not any(path.read_bytes() for path in files_in(home))


def test_a_full_disk_keeps_the_old_lists(keyring, with_own_mounts):
    script = """
import contextlib
from guard.settings import Settings, StorageError
from guard.settings.files import data_path
settings = Settings()
settings.always_hide("Bluefinch")
with contextlib.suppress(OSError):
    data_path("filler").write_bytes(bytes(10**6))
try:
    settings.always_hide("another")
except StorageError as error:
    print(error)
settings.load_terms()
print(settings.terms.hide)
"""
    terms_path().parent.mkdir()
    done = with_own_mounts(
        'mount -t tmpfs -o size=64k none "$FOLDER"; "$PYTHON" -c "$SCRIPT"',
        FOLDER=str(terms_path().parent),
        SCRIPT=script,
    )
    assert "No space left on device" in done.stdout, done.stderr
    assert done.stdout.endswith("('Bluefinch',)\n")


def test_a_kill_in_mid_write_keeps_the_old_lists_and_blocks_nobody(stored):
    script = """
import os
from guard.settings import Settings
def die_half_way(descriptor):
    os.ftruncate(descriptor, 40)
    os.kill(os.getpid(), 9)
os.fsync = die_half_way
Settings().always_hide("lost")
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert terms_path().read_bytes() == stored
    Settings().always_hide("next")
    assert reopened().terms.hide == ("Bluefinch", "next")


def test_forget_everything_removes_files_and_key(keyring, stored, home):
    settings = reopened()
    settings.set(SENSITIVITY, "strict")
    settings.state.finish_first_run()
    settings.forget_everything()
    assert keyring.secrets() == []
    assert not any(path.read_bytes() for path in home.glob("*/chatguard/*"))
    assert settings.policy() == Settings().policy()
    assert (settings[SENSITIVITY], settings.terms) == ("balanced", TermLists())


def test_forgetting_says_when_the_key_is_out_of_reach(keyring, stored):
    keyring.lock()
    with pytest.raises(StorageError, match="key remains: the keyring is locked"):
        Settings().forget_everything()
    assert not terms_path().exists()


def test_terms_reach_the_command_line(keyring, stored, chatguard):
    assert chatguard("redact", "Bluefinch is late.").stdout == "[VALUE_1] is late.\n"
    keyring.lock()
    done = chatguard("check", "The library opens at nine.")
    assert done.returncode == 3
    assert "keyring is locked" in done.stderr


def test_the_users_own_hide_term_beats_a_managed_allow(stored, managed):
    settings = managed('[terms]\nallow = ["bluefinch", "Harbour Road"]')
    settings.load_terms()
    assert settings.policy().terms.allow == ("Harbour Road",)
