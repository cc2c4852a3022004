"""Build or check the installers. It needs only Python 3.11 and micromamba to start with."""

import argparse
import subprocess
import sys

from installers.linux import build as linux
from installers.macos import build as macos
from installers.project import ROOT, BuildError
from installers.toolchain.python import tool, update_pins
from installers.windows import build as windows
from run import install_system_packages

CHECK_TOOLS = "imagemagick osslsigncode strace xclip xdotool xvfb xz-utils"


def check(pytest_arguments: list[str]) -> int:
    install_system_packages(CHECK_TOOLS.split())
    # The files are not named test_*.py, which keeps them out of the everyday run.
    checks = ("-o", "testpaths=tests/installers", "-o", "python_files=check_*.py")
    no_qt_plugin = ("-W", "ignore::pytest.PytestConfigWarning")
    command = [str(tool("python")), "-m", "pytest", *checks, *no_qt_plugin, *pytest_arguments]
    return subprocess.call(command, cwd=ROOT)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m installers", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("linux", help="build the .deb and the tarball in dist/linux")
    commands.add_parser("windows", help="build the .msi in dist/windows (on Debian, as root)")
    commands.add_parser("macos", help="build the .pkg in dist/macos (on a Mac)")
    commands.add_parser("check", help="test what is in dist/; further arguments go to pytest")
    commands.add_parser("pin", help="update pins/bundle.txt from pyproject.toml")
    options, rest = parser.parse_known_args()
    if options.command == "check":
        return check(rest)
    parser.parse_args()  # only `check` takes unknown arguments
    steps = {"linux": linux.build, "windows": windows.build, "macos": macos.build}
    steps.get(options.command, update_pins)()
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BuildError, subprocess.CalledProcessError) as error:
        sys.exit(f"installers: {error}")
