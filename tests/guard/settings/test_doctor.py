import sys

import pytest

from guard.cli import doctor
from guard.detection import model
from guard.settings import Settings
from guard.settings.files import settings_path


@pytest.fixture
def examine(monkeypatch, capsys, guard):
    """Run the doctor in this process, where starting Qt would disturb other tests."""
    monkeypatch.setattr(doctor, "_desktop", lambda: iter(()))
    return lambda: (doctor.run(None), capsys.readouterr().out)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_and_no_keyring_are_reported_but_no_fault(chatguard, monkeypatch):
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    done = chatguard("doctor")
    assert done.returncode == 0, done.stdout + done.stderr
    for line in ("ok    Sample", "note  Clipboard", "note  Tray", "note  Keyring", "sha256"):
        assert line in done.stdout


def test_terms_are_counted_and_never_shown(keyring, examine, managed, monkeypatch, home):
    Settings().always_hide("Bluefinch")
    settings = managed('[locked]\naudience = "work"\n[terms]\nhide = ["Redwing", "Osprey"]')
    monkeypatch.setattr(doctor, "Settings", lambda: settings)
    status, output = examine()
    assert status == 0
    for line in ("ok    Keyring", "1 to hide", "2 to hide", "locked: audience=work"):
        assert line in output
    for private in ("Bluefinch", "Redwing", str(home)):
        assert private not in output


def test_every_fault_is_listed(examine, managed, monkeypatch, tmp_path):
    settings_path().parent.mkdir()
    settings_path().write_text("my private note")
    monkeypatch.setattr(doctor, "Settings", lambda: managed("["))
    monkeypatch.setattr(model, "shipped_model", lambda: model.Model(tmp_path))
    status, output = examine()
    assert status == 1
    for line in ("FAULT Model", "FAULT Settings", "FAULT Policy", "3 faults found."):
        assert line in output
    assert "private note" not in output
