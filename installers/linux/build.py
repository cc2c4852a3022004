"""Wrap the frozen folder in a .deb and a tarball."""

import gzip
import os
import re
import shutil
import textwrap
from datetime import UTC, datetime
from email.utils import format_datetime
from pathlib import Path
from string import Template

from installers.bundle.freeze import freeze
from installers.bundle.records import add_records, publish
from installers.project import CONSOLE, HERE, PUBLISHER, ROOT, VERSION
from installers.toolchain.python import LINUX
from installers.toolchain.steps import emptied, output, run
from run import QT_LIBRARIES, install_system_packages

DEB = f"chatguard_{VERSION}_amd64.deb"
TARBALL = f"chatguard-{VERSION}-linux-x86_64.tar.xz"
_SOURCES = HERE / "linux"
_XZ_LEVEL = 6
_MAINTAINER = os.environ.get("CHATGUARD_MAINTAINER") or f"{PUBLISHER} <chatguard@example.org>"


def build() -> None:
    # PyInstaller loads Qt to ask where its plugins are.
    install_system_packages(["binutils", "xz-utils", *QT_LIBRARIES.split()])
    package(freeze(LINUX))


def package(bundle: Path) -> None:
    os.umask(0o022)
    _strip(bundle)
    add_records(bundle, LINUX)
    for path in bundle.rglob("*"):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or _is_launcher(path, bundle) else 0o644)
    stage = emptied(LINUX.work / "package")
    _lay_out(bundle, stage / "deb")
    _describe(stage / "deb")
    run("dpkg-deb", "--root-owner-group", "-Zxz", f"-z{_XZ_LEVEL}", "-b", "deb", DEB, cwd=stage)
    tar = ("tar", "--create", "--sort=name", "--owner=0", "--group=0", "--numeric-owner")
    compress = f"--use-compress-program=xz -{_XZ_LEVEL} --threads=0"
    run(*tar, compress, "--file", stage / TARBALL, bundle.name, cwd=bundle.parent)
    publish(bundle, LINUX, stage / DEB, stage / TARBALL)


def _strip(bundle: Path) -> None:
    """Qt stays as published, and stripping can break what a wheel has patched in NAME.libs."""
    libraries = (path for path in bundle.rglob("*.so*") if not path.is_symlink())
    kept = re.compile(r"/(PySide6|shiboken6|\w+\.libs)$|/PySide6/")
    run("strip", "--strip-debug", *(p for p in libraries if not kept.search(str(p.parent))))


def _is_launcher(path: Path, bundle: Path) -> bool:
    return path.parent == bundle and not path.suffix


def _lay_out(bundle: Path, tree: Path) -> None:
    shutil.copytree(bundle, tree / "usr/lib/chatguard", symlinks=True, copy_function=os.link)
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin" / CONSOLE).symlink_to(f"../lib/chatguard/{CONSOLE}")
    changelog = (
        f"chatguard ({VERSION}) stable; urgency=medium\n\n  * Release {VERSION}.\n\n"
        f" -- {_MAINTAINER}  {format_datetime(datetime.now(UTC))}\n"
    )
    others = b"\nThe licences of the bundled parts are in /usr/lib/chatguard/licences.\n"
    shared = {
        "applications/chatguard.desktop": (_SOURCES / "chatguard.desktop").read_bytes(),
        "doc/chatguard/changelog.gz": gzip.compress(changelog.encode(), mtime=0),
        "doc/chatguard/copyright": (ROOT / "LICENSE").read_bytes() + others,
        "doc/chatguard/examples/policy.toml": (HERE / "policy/policy.toml").read_bytes(),
        "icons/hicolor/scalable/apps/chatguard.svg": (
            ROOT / "resources/icons/chatguard.svg"
        ).read_bytes(),
        "lintian/overrides/chatguard": (_SOURCES / "lintian-overrides").read_bytes(),
        "man/man1/chatguard.1.gz": gzip.compress(_manual(bundle / CONSOLE).encode(), mtime=0),
    }
    for name, content in shared.items():
        path = tree / "usr/share" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _describe(tree: Path) -> None:
    files = sorted(p for p in tree.rglob("*") if p.is_file() and not p.is_symlink())
    sums = output("md5sum", *(path.relative_to(tree) for path in files), cwd=tree)
    kibibytes = sum(path.stat().st_size // 1024 + 1 for path in files)
    (tree / "DEBIAN").mkdir()
    (tree / "DEBIAN/md5sums").write_text(sums)
    control = _filled("control", maintainer=_MAINTAINER, kibibytes=str(kibibytes))
    one_line_depends = control.replace(",\n lib", ", lib")
    (tree / "DEBIAN/control").write_text(one_line_depends)


def _manual(program: Path) -> str:
    """The commands describe themselves, so the page cannot fall behind them."""

    def help_of(*command: str) -> str:
        return output(program, *command, "--help", env={"COLUMNS": "72"})

    sections = []
    for command in re.findall(r"^ {4}(\w+)", help_of(), re.MULTILINE):
        escaped = help_of(command).replace("\\", r"\e").replace("-", r"\-")
        as_text = textwrap.indent(escaped, r"\&")  # or a leading dot would be a request
        sections.append(f".SS {command}\n.nf\n{as_text}.fi")
    return _filled("chatguard.1", date=f"{datetime.now(UTC):%F}", commands="\n".join(sections))


def _filled(template: str, **values: str) -> str:
    return Template((_SOURCES / template).read_text()).substitute(values, version=VERSION)
