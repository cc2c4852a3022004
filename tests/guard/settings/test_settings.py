import subprocess
import sys
from datetime import timedelta

import pytest

from guard import Category, GuardError, Policy
from guard.settings import (
    AUDIENCE,
    CATEGORIES,
    CONTEXT_IDLE_MINUTES,
    MASK_HOTKEY,
    PHONE_REGION,
    SENSITIVITY,
    SETTINGS,
    START_AT_LOGIN,
    UNTIL_RESUMED,
    Settings,
    StorageError,
)
from guard.settings.files import settings_path
from guard.settings.region import region_of


def write_settings(content):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(content)


def test_a_new_user_gets_the_engines_defaults_and_no_files(home):
    settings = Settings()
    settings.load_terms()
    assert (settings.policy(), settings.problems) == (Policy(), [])
    assert not list(home.glob("*/chatguard"))


def test_every_declared_value_is_valid():
    for setting in SETTINGS.values():
        for value in (setting.default, *setting.safe):
            assert setting.parse(value) == value


def test_changes_by_two_instances_are_both_kept():
    first, second = Settings(), Settings()
    first.set(AUDIENCE, "work")
    second.set(CATEGORIES[Category.HEALTH], False)
    assert Settings().policy().audience == "work"
    assert Settings().clipboard_policy().audience == "public"
    assert Settings().policy().categories == set(Category) - {Category.HEALTH}


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        (AUDIENCE, "my diary"),
        (START_AT_LOGIN, 2),
        (CONTEXT_IDLE_MINUTES, 0),
        (CONTEXT_IDLE_MINUTES, True),
        (MASK_HOTKEY, "Shift+A"),
        (MASK_HOTKEY, "A"),
        (PHONE_REGION, "UK"),
    ],
)
def test_bad_values_are_refused(setting, value):
    with pytest.raises(GuardError, match=f"{setting.key} must be"):
        Settings().set(setting, value)
    assert not settings_path().exists()


def test_a_file_edited_in_notepad_is_read():
    write_settings(b'\xef\xbb\xbfsensitivity = "Strict "\r\n\r\nstart_at_login = "TRUE"\r\n')
    settings = Settings()
    assert (settings[SENSITIVITY], settings[START_AT_LOGIN], settings.problems) == (
        "strict",
        True,
        [],
    )


def test_a_bad_entry_is_reported_and_kept_while_the_rest_applies():
    write_settings(b'audiance = "work"\nsensitivity = "strict"\n')
    settings = Settings()
    assert settings[SENSITIVITY] == "strict"
    assert "did you mean audience?" in settings.problems[0]
    settings.set(START_AT_LOGIN, True)
    assert "audiance" in settings_path().read_text()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"version = 1\naudience = work", "not valid TOML .at line 2"),
        (b"version = 2", "newer version"),
        ("version = 1".encode("utf-16"), "not saved as UTF-8"),
        (b"#" * 4_000_001, "over the limit"),
    ],
    ids=["damaged", "newer", "utf-16", "huge"],
)
def test_an_unreadable_file_is_never_overwritten(content, cause):
    write_settings(content)
    settings = Settings()
    assert len(settings.problems) == 1
    with pytest.raises(StorageError, match=cause):
        settings.set(SENSITIVITY, "strict")
    assert settings[SENSITIVITY] == "strict"
    assert settings_path().read_bytes() == content
    settings.forget_everything()
    assert settings.problems == []


def test_a_linked_file_stays_linked(tmp_path):
    settings_path().parent.mkdir()
    settings_path().symlink_to(tmp_path / "dotfile.toml")
    Settings().set(AUDIENCE, "work")
    assert '"work"' in (tmp_path / "dotfile.toml").read_text()


@pytest.mark.parametrize(
    ("locale", "region"),
    [
        ("en_GB.UTF-8", "GB"),
        ("de_DE@euro", "DE"),
        ("zh-Hant-TW", "TW"),
        ("en_US@rg=frzzzz", "FR"),
        ("es-419", "US"),
        ("C.UTF-8", "US"),
        ("", "US"),
    ],
)
def test_region_of_a_locale(locale, region):
    assert region_of(locale) == region


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not use LANG")
def test_the_region_follows_the_system_until_chosen(monkeypatch):
    monkeypatch.delenv("LC_TELEPHONE", raising=False)
    monkeypatch.setenv("LANG", "en_AU.UTF-8")
    assert Settings().policy().region == "AU"
    Settings().set(PHONE_REGION, "nz")
    assert Settings().policy().region == "NZ"


def test_state_survives_a_restart(managed):
    assert not Settings().state.first_run_done
    Settings().state.finish_first_run()
    Settings().state.pause(None)
    assert Settings().paused_until == UNTIL_RESUMED
    assert managed("[locked]\nallow_pause = false").paused_until is None
    Settings().state.resume()
    assert Settings().paused_until is None
    Settings().state.pause(timedelta(hours=1))
    assert Settings().paused_until < UNTIL_RESUMED
    Settings().state.pause(timedelta(seconds=-1))
    assert Settings().paused_until is None
    assert Settings().state.first_run_done


def test_reading_settings_imports_nothing_heavy():
    script = """
import argparse, sys
from guard.cli.options import policy_from
policy_from(argparse.Namespace(audience=None, sensitivity=None))
print({"keyring", "cryptography", "filelock", "PySide6", "onnxruntime"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
