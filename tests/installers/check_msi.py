"""The .msi, in a fresh Wine 10."""

import shutil
import uuid

import pytest

from installers.bundle.records import downloads
from installers.project import PUBLISHER, VERSION
from installers.toolchain.debian import inside
from installers.toolchain.python import WINDOWS
from installers.toolchain.steps import emptied
from installers.toolchain.wine import running_wine, wine_root
from installers.windows.build import MSI, amend
from installers.windows.signing import sign
from tests.installers.installed import (
    PATIENCE_SECONDS,
    PRIVATE,
    SCRATCH,
    Installation,
    InstalledChecks,
    finish,
    succeed,
)

PACKAGE = downloads(WINDOWS) / MSI
FOLDER = "drive_c/Program Files/ChatGuard"
SHORTCUT = "drive_c/**/Start Menu/Programs/ChatGuard.lnk"  # Wine uses the user's own menu
RUN = r"HKLM\Software\Microsoft\Windows\CurrentVersion\Run"
UNINSTALL = r"HKLM\Software\Microsoft\Windows\CurrentVersion\Uninstall"
ENVIRONMENT = r"HKLM\System\CurrentControlSet\Control\Session Manager\Environment"
AT_LOGIN = r'"C:\Program Files\ChatGuard\chatguard-app.exe" --tray'


@pytest.fixture(scope="module")
def wine(x_display):
    with running_wine(emptied(SCRATCH / "windows"), {"DISPLAY": x_display}) as wine:
        yield wine


@pytest.fixture
def installed(wine):
    def command(launcher, *arguments):
        return wine.command(rf"C:\Program Files\ChatGuard\{launcher}.exe", *arguments)

    if not (wine.prefix / FOLDER).exists():
        assert msiexec(wine, "/i", PACKAGE) == 0
    return Installation("msi", wine.prefix / FOLDER, command)


def msiexec(wine, *arguments):
    return finish(wine.command("msiexec", *arguments, "/qn"))[0]


def registry(wine, key):
    """The key's values. Uninstalling removes a key that it leaves empty, so it may be missing."""
    return finish(wine.command("reg", "query", key, "/s"))[1]


def as_version(version):
    """A copy of the package that Windows takes for another release."""
    copy = shutil.copy(PACKAGE, SCRATCH / f"{version}.msi")
    product, package = (f"{{{uuid.uuid4()}}}".upper() for _ in range(2))
    upgrades = succeed(inside(wine_root(), "msiinfo", "export", copy, "Upgrade"))
    table = SCRATCH / "Upgrade.idt"
    table.write_text(upgrades.replace(VERSION, version), newline="\r\n")
    amend(
        copy,
        f"UPDATE `Property` SET `Value` = '{version}' WHERE `Property` = 'ProductVersion'",
        f"UPDATE `Property` SET `Value` = '{product}' WHERE `Property` = 'ProductCode'",
        "DROP TABLE `Upgrade`",
    )
    summary = ("-s", "ChatGuard", PUBLISHER, "x64;1033", package)
    succeed(inside(wine_root(), "msibuild", copy, "-i", table, *summary))
    return copy


class TestMsi(InstalledChecks):
    target = WINDOWS
    download = PACKAGE

    def test_it_adds_a_menu_entry_and_the_command_but_no_autostart(self, installed, wine):
        [shortcut] = wine.prefix.glob(SHORTCUT)
        assert b"chatguard-app.exe" in shortcut.read_bytes()
        assert r"C:\Program Files\ChatGuard" in registry(wine, ENVIRONMENT)
        assert "ChatGuard" not in registry(wine, RUN)

    def test_the_policy_in_the_registry_is_obeyed(self, installed, wine):
        key = r"HKLM\Software\Policies\ChatGuard"
        value = ("/v", "hide", "/t", "REG_MULTI_SZ", "/d", "Project Bluefinch")
        succeed(wine.command("reg", "add", rf"{key}\Terms", *value))
        status, printed = installed.run("redact", "On Project Bluefinch")
        succeed(wine.command("reg", "delete", key, "/f"))
        assert (status, "On [" in printed) == (0, True)

    def test_signing(self, installed, folder, monkeypatch):
        key, certificate, pfx = (folder / f"test.{suffix}" for suffix in ("key", "pem", "pfx"))
        new = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Test"]
        succeed([*new, "-keyout", key, "-out", certificate])
        export = ["openssl", "pkcs12", "-export", "-passout", "pass:sesame"]
        succeed([*export, "-inkey", key, "-in", certificate, "-out", pfx])
        monkeypatch.setenv("CHATGUARD_PFX", str(pfx))
        monkeypatch.setenv("CHATGUARD_PFX_PASSWORD", "sesame")
        monkeypatch.delenv("CHATGUARD_TIMESTAMP_URL", raising=False)
        originals = [installed.folder / "chatguard.exe", PACKAGE]
        if "Signer" in finish(["osslsigncode", "verify", "-in", PACKAGE])[1]:
            pytest.skip("this build is signed already")
        microsoft_s = installed.folder / "_internal/vcruntime140.dll"
        copies = [shutil.copy(path, folder / path.name) for path in (*originals, microsoft_s)]
        sign(copies)
        assert copies.pop().read_bytes() == microsoft_s.read_bytes()
        for copy in copies:
            succeed(["osslsigncode", "verify", "-CAfile", certificate, "-in", copy])

    def test_upgrades_and_uninstalling_while_the_app_runs(self, installed, wine):
        newer, newest = as_version("100.0.0"), as_version("101.0.0")
        with installed.app() as app:
            assert msiexec(wine, "/i", newer, "AUTOSTART=1") == 0
            app.wait(PATIENCE_SECONDS)
        assert AT_LOGIN in registry(wine, RUN)
        assert registry(wine, UNINSTALL).count("REG_SZ    ChatGuard\n") == 1
        assert installed.run("check", PRIVATE)[0] == 1

        assert msiexec(wine, "/i", PACKAGE) != 0, "a downgrade is refused"
        assert msiexec(wine, "/i", newest) == 0
        assert "101.0.0" in registry(wine, UNINSTALL)
        assert AT_LOGIN in registry(wine, RUN), "an upgrade keeps the choice"

        rebuilt = as_version("101.0.0")
        assert msiexec(wine, "/i", rebuilt, "AUTOSTART=0") == 0
        assert "ChatGuard" not in registry(wine, RUN)

        with installed.app() as app:
            assert msiexec(wine, "/x", rebuilt) == 0
            app.wait(PATIENCE_SECONDS)
        assert not installed.folder.exists()
        assert not list(wine.prefix.glob(SHORTCUT))
        assert "ChatGuard" not in registry(wine, UNINSTALL) + registry(wine, ENVIRONMENT)
