import plistlib
import subprocess
import sys

import pytest

from app.platform import DesktopError
from app.platform.freedesktop.autostart import XdgAutostart
from app.platform.launch import launch_command
from app.platform.macos.autostart import LaunchAgent

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Windows has tests of its own")


@pytest.fixture
def entry(home):
    return home / "config_home" / "autostart" / "chatguard.desktop"


@pytest.mark.parametrize("autostart", [XdgAutostart(), LaunchAgent()])
def test_on_and_off(autostart):
    assert not autostart.is_enabled()
    for enabled in (True, True, False, False):
        autostart.set_enabled(enabled)
        assert autostart.is_enabled() == enabled


def test_the_command_of_an_installation_runs_from_any_folder(tmp_path):
    (tmp_path / "guard.py").write_text("raise SystemExit('not ours')")
    output = subprocess.check_output(launch_command("--version"), cwd=tmp_path, text=True)
    assert "chatguard" in output.lower()


def test_glib_starts_a_bundle_from_an_awkward_path(entry, tmp_path, monkeypatch):
    program = tmp_path / 'My "Apps" $HOME `é` \\ it\'s' / "chatguard-app"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\nprintf "%s|" "$@"\n')
    program.chmod(0o755)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(program.with_name("chatguard")))
    XdgAutostart().set_enabled(True, ["--tray", "100%"])
    assert subprocess.check_output(["gio", "launch", entry], text=True) == "--tray|100%|"


def test_an_entry_that_the_desktop_switched_off_counts_as_off(entry):
    XdgAutostart().set_enabled(True)
    entry.write_text(entry.read_text() + "Hidden=true\n")
    assert not XdgAutostart().is_enabled()


def test_a_folder_that_cannot_be_written_gives_a_sentence(entry):
    entry.parent.touch()
    with pytest.raises(DesktopError, match="Could not change"):
        XdgAutostart().set_enabled(True)


def test_the_launch_agent_holds_the_command(home):
    LaunchAgent().set_enabled(True, ["--tray"])
    [path] = (home / "Library" / "LaunchAgents").iterdir()
    agent = plistlib.loads(path.read_bytes())
    assert (agent["ProgramArguments"], agent["RunAtLoad"]) == (launch_command("--tray"), True)
    assert agent["Label"] == path.stem
