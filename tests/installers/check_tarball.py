"""The tarball, unpacked on this machine."""

import pytest

from installers.bundle.records import downloads
from installers.linux.build import TARBALL
from installers.toolchain.python import LINUX
from installers.toolchain.steps import emptied
from tests.installers.installed import (
    NEEDS_LIBRARIES,
    POPUP,
    SCRATCH,
    Installation,
    InstalledChecks,
    succeed,
)
from tests.test_offline import internet_sockets


@pytest.fixture(scope="module")
def installed(x_display):
    place = emptied(SCRATCH / "portable é")
    succeed(["tar", "--extract", "--file", TestTarball.download, "--directory", place])
    folder = place / "chatguard"
    return Installation("tarball", folder, lambda launcher, *rest: [folder / launcher, *rest])


class TestTarball(InstalledChecks):
    target = LINUX
    download = downloads(LINUX) / TARBALL

    def test_the_commands_open_no_internet_socket(self, installed, tmp_path):
        script = f"""
            PATH="{installed.folder}:$PATH"
            chatguard check "$TEXT"; chatguard redact "{NEEDS_LIBRARIES}"
            echo "$TEXT" > note.txt; chatguard scan note.txt --html report.html
            chatguard doctor
        """
        printed, attempts = internet_sockets(script, tmp_path)
        for expected in ("Health", "[VALUE_1]", "note.txt", "No faults"):
            assert expected in printed
        assert attempts == []

    def test_the_app_opens_no_internet_socket(self, installed, tmp_path):
        script = f"""
            "{installed.folder}/chatguard-app" & app=$!
            for attempt in $(seq 30); do
                echo "$TEXT $attempt times. {NEEDS_LIBRARIES}" | xclip -selection clipboard
                sleep 4
                xdotool search --onlyvisible --name '{POPUP}' && echo shown && break
            done
            kill $app
            # The trace lasts as long as xclip, and this one ends after one paste.
            echo | xclip -selection clipboard -loops 1; xclip -selection clipboard -out
        """
        printed, attempts = internet_sockets(script, tmp_path)
        assert "shown" in printed
        assert attempts == []
