"""Run PyInstaller for one target."""

from pathlib import Path

from installers.project import HERE
from installers.toolchain.python import WINDOWS, Target, prepare_environment
from installers.toolchain.steps import emptied, run
from installers.toolchain.wine import running_wine, windows_path


def frozen_folder(target: Target) -> Path:
    return target.work / "frozen" / "chatguard"


def freeze(target: Target) -> Path:
    prepare_environment(target)
    # -I keeps the checkout, and the builder's own packages, off the module path.
    arguments: list[str | Path] = ["-I", "-m", "PyInstaller", "--log-level=WARN"]
    arguments += ["--distpath", emptied(frozen_folder(target).parent)]
    arguments += ["--workpath", emptied(target.work / "pyinstaller")]
    arguments.append(HERE / "bundle" / "chatguard.spec")
    print(f"Freezing for {target.system}", flush=True)
    if target is WINDOWS:
        libraries = {"WINEPATH": windows_path(target.environment / "Library" / "bin")}
        with running_wine(target.work / "prefix", libraries) as wine:
            run(*wine.command(target.environment / "python.exe", *arguments))
    else:
        run(target.environment / "bin" / "python", *arguments)
    return frozen_folder(target)
