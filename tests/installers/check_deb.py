"""The .deb, in a fresh Debian 12 that has only what the package depends on."""

import gzip
import re
import shutil

import pytest

from guard.cli.main import COMMANDS
from installers.bundle.records import downloads
from installers.linux.build import DEB
from installers.project import CONSOLE, VERSION
from installers.toolchain.debian import APT_INSTALL, debian_root, inside
from installers.toolchain.python import LINUX
from installers.toolchain.steps import emptied
from tests.installers.installed import PRIVATE, SCRATCH, Installation, InstalledChecks, succeed

PACKAGE = downloads(LINUX) / DEB
FOLDER = "usr/lib/chatguard"
AS_USER = ("setpriv", "--reuid=1000", "--regid=1000", "--clear-groups", "env", "HOME=/home/kit")


@pytest.fixture(scope="module")
def root():
    root = emptied(SCRATCH / "debian")
    succeed(["cp", "--archive", f"{debian_root('bare', 'bookworm')}/.", root])
    succeed(inside(root, "useradd", "--create-home", "--uid=1000", "kit"))
    succeed(inside(root, "apt-get", "update"))
    yield root
    shutil.rmtree(root)


@pytest.fixture
def installed(root, x_display):
    def command(launcher, *arguments):
        if launcher == CONSOLE:
            return inside(root, f"DISPLAY={x_display}", launcher, *arguments)
        return inside(root, f"DISPLAY={x_display}", f"/{FOLDER}/{launcher}", *arguments)

    if not (root / FOLDER).exists():
        succeed(inside(root, *APT_INSTALL, PACKAGE))
    return Installation("deb", root / FOLDER, command)


def older_package():
    """Like the real one, with a file that the real one lacks."""
    tree = emptied(SCRATCH / "older")
    succeed(["dpkg-deb", "--control", PACKAGE, tree / "DEBIAN"])
    (tree / "DEBIAN/md5sums").unlink()
    control = tree / "DEBIAN/control"
    control.write_text(control.read_text().replace(f"Version: {VERSION}", "Version: 0.0.1"))
    for name in ("chatguard", "_internal/obsolete.pyc"):
        (tree / FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / FOLDER / name).write_text("old")
    succeed(["dpkg-deb", "--build", tree])
    return tree.with_suffix(".deb")


class TestDeb(InstalledChecks):
    target = LINUX
    download = PACKAGE

    def test_lintian_finds_no_error(self):
        tools = debian_root("lintian", "bookworm", "lintian desktop-file-utils")
        print(succeed(inside(tools, "lintian", "--fail-on=error", PACKAGE)))
        entry = "installers/linux/chatguard.desktop"
        assert succeed(inside(tools, "desktop-file-validate", entry)) == ""

    def test_it_brings_no_python_and_every_library_that_it_needs(self, installed, root):
        assert not list(root.glob("usr/bin/python*"))
        # Qt uses its GTK theme only where GTK is installed.
        libraries = [p for p in installed.folder.rglob("*.so*") if p.name != "libqgtk3.so"]
        paths = [f"/{path.relative_to(root)}" for path in libraries]
        linked = succeed(inside(root, f"LD_LIBRARY_PATH=/{FOLDER}/_internal", "ldd", *paths))
        assert set(re.findall(r".*not found.*", linked)) == set()

    def test_an_ordinary_user_gets_the_sample_policy(self, installed, root):
        policy = root / "etc/chatguard/policy.toml"
        policy.parent.mkdir()
        shutil.copy(root / "usr/share/doc/chatguard/examples/policy.toml", policy)
        try:
            printed = succeed(inside(root, *AS_USER, "chatguard", "redact", "On Project Bluefinch"))
        finally:
            shutil.rmtree(policy.parent)
        assert re.fullmatch(r"On \[\w+\]\s*", printed)

    def test_the_menu_entry_icon_and_manual_are_there(self, installed, root):
        assert (root / "usr/share/applications/chatguard.desktop").is_file()
        assert (root / "usr/share/icons/hicolor/scalable/apps/chatguard.svg").is_file()
        manual = gzip.decompress((root / "usr/share/man/man1/chatguard.1.gz").read_bytes())
        assert re.findall(r"\.SS (\w+)", manual.decode()) == list(COMMANDS)

    def test_upgrade_and_purge(self, installed, root):
        succeed(inside(root, "dpkg", "--install", older_package()))
        assert (installed.folder / "_internal/obsolete.pyc").exists()
        succeed(inside(root, *APT_INSTALL, PACKAGE))
        assert not (installed.folder / "_internal/obsolete.pyc").exists()
        assert succeed(inside(root, "dpkg", "--verify", "chatguard")) == ""
        assert installed.run("check", PRIVATE)[0] == 1

        succeed(inside(root, "apt-get", "purge", "--yes", "chatguard"))
        assert succeed(["find", root / "usr", root / "etc", "-iname", "*chatguard*"]) == ""
