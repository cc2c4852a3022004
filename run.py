#!/usr/bin/env python3
"""Set up a private environment in .venv, then start ChatGuard or run its tests.

python3 run.py [ARGUMENTS]         start the app, or pass ARGUMENTS to `chatguard`
python3 run.py test [ARGUMENTS]    run the tests, passing ARGUMENTS to pytest
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEVELOPMENT = ".[dev]"

# Debian and Ubuntu names.
QT_LIBRARIES = """fonts-dejavu-core libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0
    libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0
    libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0"""
TEST_TOOLS = """dbus git gnome-keyring gnome-settings-daemon-common iproute2 libglib2.0-bin openbox
    strace sway trayer util-linux wl-clipboard wtype x11-utils xclip xdg-utils xdotool xvfb"""


def missing_packages(wanted: list[str]) -> list[str]:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"]
    listing = subprocess.run(query, capture_output=True, text=True, check=True).stdout
    installed = [line for line in listing.splitlines() if line.startswith("installed")]
    present = set(" ".join(installed).replace(",", " ").split())
    return [name for name in wanted if name not in present]


def install_system_packages(wanted: list[str]) -> None:
    if not shutil.which("apt-get") or not (missing := missing_packages(wanted)):
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    if os.geteuid() != 0:
        sys.exit(f"Install these first, then run this again:\n\n  sudo {' '.join(install)}\n")
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run([*install, "-qq"], check=True, env=quiet, stdout=subprocess.DEVNULL)


def install_project(target: str) -> None:
    """Install once for each version of pyproject.toml, so that later starts need no network."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + target.encode()).hexdigest()
    stamp = ENVIRONMENT / f"installed-{digest[:16]}"
    if stamp.exists():
        return
    print("Installing into .venv; this takes a minute or two.", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet"]
    subprocess.run([*pip, "--editable", target], check=True, cwd=ROOT, stdout=sys.stderr)
    if target == DEVELOPMENT:  # its exact pins clash with ours, and the tests use none of them
        subprocess.run([*pip, "--no-deps", "pycanon==1.3.6"], check=True, stdout=sys.stderr)
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script runs before anything is installed
        sys.exit("ChatGuard needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    packages = QT_LIBRARIES.split() + (TEST_TOOLS.split() if testing else [])
    if sys.base_prefix == "/usr":  # Debian ships its Python without `venv`
        packages.append("python3-venv")
    install_system_packages(packages)
    install_project(DEVELOPMENT if testing else ".")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "guard", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
