"""Wine 10 and wixl, from Debian 13: the versions in Debian 12 are too old."""

import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from installers.toolchain.debian import debian_root, inside
from installers.toolchain.python import WINDOWS
from installers.toolchain.steps import run

_PACKAGES = """wine wine64 wixl msitools fonts-wine fonts-dejavu-core libfontconfig1 libfreetype6
    libxcomposite1 libxcursor1 libxfixes3 libxi6 libxrandr2 libxrender1"""


def wine_root() -> Path:
    return debian_root("wine", "trixie", _PACKAGES)


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@dataclass(frozen=True)
class Wine:
    prefix: Path
    variables: Mapping[str, str]

    def command(self, *arguments: str | Path, program: str = "wine") -> list[str | Path]:
        """Arguments that are a Path are given as Windows sees them."""
        variables = (
            f"WINEPREFIX={self.prefix}",
            "WINEDEBUG=-all",
            "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
            *(f"{name}={value}" for name, value in self.variables.items()),
        )
        words = (windows_path(a) if isinstance(a, Path) else a for a in arguments)
        return inside(wine_root(), *variables, program, *words)


@contextmanager
def running_wine(prefix: Path, variables: Mapping[str, str]) -> Iterator[Wine]:
    """Start a Windows whose drive C is in `prefix`, and end all its programs afterwards."""
    wine = Wine(prefix, variables)
    prefix.mkdir(parents=True, exist_ok=True)
    # The server and its services would hold an inherited pipe open.
    detached = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    run(*wine.command("--persistent", program="wineserver"), **detached)
    try:
        run(*wine.command("wineboot"), **detached)
        # NumPy needs functions that Windows has in its C runtime and Wine lacks.
        runtime = prefix / "drive_c/windows/system32/ucrtbase.dll"
        runtime.unlink()
        shutil.copyfile(WINDOWS.environment / runtime.name, runtime)
        yield wine
    finally:
        subprocess.run(wine.command("--kill", program="wineserver"), check=False)
        run(*wine.command("--wait", program="wineserver"))
