import os
import shutil
import subprocess
import sys
import time
from contextlib import closing

import pytest

from guard.settings import Settings
from guard.settings.managed import read_policy
from guard.settings.sources import file_source

# No service directories: nothing is started behind the test's back, and so no prompt can show.
BUS_CONFIG = """<busconfig><type>session</type><listen>unix:path={socket}</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
</policy></busconfig>"""


@pytest.fixture
def managed(tmp_path):
    """Settings under the given policy.toml."""

    def settings_under(policy, flags=None):
        path = tmp_path / "policy.toml"
        path.write_bytes(policy.encode() if isinstance(policy, str) else policy)
        return Settings(flags, read_policy([file_source(path)]))

    return settings_under


@pytest.fixture
def with_own_mounts():
    """Run a shell script whose mounts no other process sees. `$PYTHON` is this interpreter."""
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("needs user namespaces")

    def run(script, **variables):
        # Root keeps its identity, which the D-Bus daemon checks.
        command = [
            "unshare",
            "-m" if os.getuid() == 0 else "-cm",
            "--keep-caps",
            "sh",
            "-ec",
            script,
        ]
        environment = {**os.environ, "PYTHON": sys.executable, **variables}
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)

    return run


class GnomeKeyring:
    def __init__(self):
        self.daemon = None

    def start(self):
        self.daemon = subprocess.Popen(
            ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.daemon.stdin.write(b"login password")
        self.daemon.stdin.close()
        deadline = time.monotonic() + 60
        while not self._is_unlocked():
            assert time.monotonic() < deadline, "gnome-keyring did not start"
            time.sleep(0.02)

    def stop(self):
        self.daemon.kill()
        self.daemon.wait()

    def lock(self):
        self._with_collection(lambda collection: collection.lock())

    def empty(self):
        self._with_collection(lambda keys: [item.delete() for item in keys.get_all_items()])

    def secrets(self):
        return self._with_collection(lambda keys: [i.get_secret() for i in keys.get_all_items()])

    def _is_unlocked(self):
        from secretstorage.exceptions import SecretStorageException

        try:
            return not self._with_collection(lambda collection: collection.is_locked())
        except SecretStorageException:
            return False

    def _with_collection(self, action):
        import secretstorage

        with closing(secretstorage.dbus_init()) as connection:
            return action(secretstorage.Collection(connection))


@pytest.fixture
def keyring(home, monkeypatch):
    """A real, unlocked gnome-keyring on a D-Bus session of its own."""
    if not shutil.which("gnome-keyring-daemon"):
        pytest.skip("needs gnome-keyring")
    monkeypatch.delenv("GNOME_KEYRING_CONTROL", raising=False)
    config = home / "bus.conf"
    config.write_text(BUS_CONFIG.format(socket=home / "bus"))
    command = ["dbus-daemon", f"--config-file={config}", "--nofork", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bus:
        keyring = GnomeKeyring()
        try:
            monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.stdout.readline().strip())
            keyring.start()
            yield keyring
        finally:
            bus.kill()
            if keyring.daemon:
                keyring.stop()
