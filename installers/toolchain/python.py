"""Python environments: conda-forge's interpreter, which exists for every target, and wheels."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from installers.project import HERE, PYPROJECT, ROOT, WORK, BuildError
from installers.toolchain.steps import cached, emptied, run

PYTHON_VERSION = "3.12.14"
_MINOR = PYTHON_VERSION.rpartition(".")[0]
PINS = HERE / "pins"


@dataclass(frozen=True)
class Target:
    system: str
    processor: str
    conda_platform: str
    wheel_platform: str

    @property
    def work(self) -> Path:
        return WORK / self.system

    @property
    def environment(self) -> Path:
        return self.work / "python"

    @property
    def site_packages(self) -> Path:
        library = "Lib" if self is WINDOWS else f"lib/python{_MINOR}"
        return self.environment / library / "site-packages"


LINUX = Target("linux", "x86_64", "linux-64", "x86_64-manylinux_2_34")
WINDOWS = Target("windows", "x64", "win-64", "x86_64-pc-windows-msvc")
MACOS = Target("macos", "arm64", "osx-arm64", "aarch64-apple-darwin")


def tool(name: str) -> Path:
    """A program from pins/tools.txt."""
    folder, pins = WORK / "tools", PINS / "tools.txt"

    def create() -> None:
        _install_python(folder)
        run(folder / "bin/python", "-m", "pip", "install", "--quiet", "--requirement", pins)

    return cached(folder, PYTHON_VERSION + pins.read_text(), create) / "bin" / name


def prepare_environment(target: Target) -> None:
    """Install the pinned libraries once, and ChatGuard's wheel afresh."""
    pins = PINS / "bundle.txt"

    def create() -> None:
        _install_python(target.environment, f"--platform={target.conda_platform}")
        if target is WINDOWS:  # pure Python packages land here, and it would shadow `Lib`
            shutil.rmtree(target.environment / "lib")
        _install_wheels(target, "--requirements", pins)

    cached(target.environment, PYTHON_VERSION + pins.read_text(), create)
    _install_wheels(target, "--reinstall", _clean_source(target.work / "source"))


def update_pins() -> None:
    """Resolve again after a change to pyproject.toml, keeping the versions that still fit."""
    options = ("--universal", "--no-header", "--no-annotate", f"--python-version={_MINOR}")
    inputs = (ROOT / "pyproject.toml", PINS / "bundle.in")
    run(tool("uv"), "pip", "compile", "--quiet", *options, *inputs, "-o", PINS / "bundle.txt")


def _install_python(folder: Path, *options: str) -> None:
    if not shutil.which("micromamba"):
        raise BuildError("install micromamba first: it fetches the Python that is bundled")
    create = ("micromamba", "create", "--quiet", "--yes", "--root-prefix", WORK / "conda")
    channel = ("--override-channels", "--channel=conda-forge")
    run(*create, *channel, "--prefix", folder, *options, f"python={PYTHON_VERSION}", "pip")


def _install_wheels(target: Target, *what: str | Path) -> None:
    install = (tool("uv"), "pip", "install", "--quiet", "--no-deps", "--python", tool("python"))
    place = ("--python-platform", target.wheel_platform, "--target", target.site_packages)
    run(*install, *place, *what, env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": "14.0"})


def _clean_source(folder: Path) -> Path:
    """In the checkout, setuptools would pack whatever an earlier build left in build/."""
    emptied(folder)
    for name in PYPROJECT["tool"]["setuptools"]["package-dir"].values():
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    project = PYPROJECT["project"]
    for name in ("pyproject.toml", project["readme"], *project["license-files"]):
        shutil.copy(ROOT / name, folder)
    return folder
