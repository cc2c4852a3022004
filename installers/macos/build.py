"""Wrap ChatGuard.app in a .pkg. It is signed and notarised if the variables for that are set."""

import os
import platform
import plistlib
import shutil
from pathlib import Path

from installers.bundle.freeze import freeze
from installers.bundle.records import SBOM, add_records, publish
from installers.project import CONSOLE, HERE, IDENTIFIER, VERSION, BuildError
from installers.toolchain.python import MACOS
from installers.toolchain.steps import emptied, run

PKG = f"chatguard-{VERSION}-macos-arm64.pkg"
_APP = "Applications/ChatGuard.app"
_SOURCES = HERE / "macos"


def build() -> None:
    if (platform.system(), platform.machine()) != ("Darwin", "arm64"):
        raise BuildError("the .pkg can be built only on a Mac with Apple silicon")
    bundle = freeze(MACOS)
    add_records(bundle, MACOS)
    stage = emptied(MACOS.work / "package")
    app = stage / "root" / _APP
    run("ditto", bundle.with_name("ChatGuard.app"), app)
    shutil.copytree(bundle / "licences", app / "Contents/Resources/licences")
    shutil.copy(bundle / SBOM, app / "Contents/Resources")
    _sign(app)
    _package(stage)
    if profile := os.environ.get("CHATGUARD_NOTARY_PROFILE"):
        run("xcrun", "notarytool", "submit", stage / PKG, "--keychain-profile", profile, "--wait")
        run("xcrun", "stapler", "staple", stage / PKG)
    publish(bundle, MACOS, stage / PKG)


def _sign(app: Path) -> None:
    """Adding files has broken PyInstaller's seal, and Apple silicon runs nothing unsigned."""
    options: list[str | Path] = ["--sign", "-"]
    if identity := os.environ.get("CHATGUARD_APP_IDENTITY"):
        options = ["--sign", identity, "--timestamp", "--options=runtime"]
        options += ["--entitlements", _SOURCES / "entitlements.plist"]
    run("codesign", "--force", "--deep", *options, app)
    run("codesign", "--verify", "--deep", "--strict", app)


def _package(stage: Path) -> None:
    command = stage / "root/usr/local/bin" / CONSOLE
    command.parent.mkdir(parents=True)
    command.symlink_to(f"/{_APP}/Contents/MacOS/{CONSOLE}")
    component = {
        "RootRelativeBundlePath": _APP,
        "BundleIsRelocatable": False,  # or Installer updates any copy that it finds elsewhere
        "BundleIsVersionChecked": True,
        "BundleOverwriteAction": "upgrade",
    }
    (stage / "components.plist").write_bytes(plistlib.dumps([component]))
    content = ("--root", "root", "--component-plist", "components.plist", "--install-location", "/")
    names = ("--identifier", IDENTIFIER, "--version", VERSION)
    run("pkgbuild", *content, *names, "--scripts", _SOURCES / "scripts", "app.pkg", cwd=stage)
    identity = os.environ.get("CHATGUARD_INSTALLER_IDENTITY")
    signing = ("--sign", identity) if identity else ()
    needs = ("--product", _SOURCES / "requirements.plist")
    run("productbuild", "--synthesize", *needs, "--package", "app.pkg", "product.xml", cwd=stage)
    run("productbuild", "--distribution", "product.xml", *names, *signing, PKG, cwd=stage)
