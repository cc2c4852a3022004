"""Small Debian systems in folders, and commands that run inside them."""

import os
import shutil
from pathlib import Path

from installers.project import ROOT, WORK, BuildError
from installers.toolchain.steps import cached, output, run
from run import install_system_packages

APT_INSTALL = ("apt-get", "install", "-qq", "--no-install-recommends")
_ENVIRONMENT = (
    "PATH=/usr/sbin:/usr/bin:/sbin:/bin",
    "HOME=/root",
    "LANG=C.UTF-8",
    "DEBIAN_FRONTEND=noninteractive",
)
# The mounts belong to a private namespace, so they end with the command.
_MOUNT_AND_ENTER = """
    root=$1 project=$2 work=$3; shift 3
    for path in /dev /proc /sys; do mount --rbind $path "$root$path"; done
    for path in "$project" "$work"; do mount --mkdir --bind "$path" "$root$path"; done
    exec chroot "$root" env -i -C "$project" "$@"
"""


def inside(root: Path, *command: str | Path) -> list[str | Path]:
    """The command as run in `root`, where the checkout and WORK have their usual paths."""
    enter = ("unshare", "--mount", "sh", "-ec", _MOUNT_AND_ENTER, "sh")
    return [*enter, root, ROOT, WORK, *_ENVIRONMENT, *command]


def debian_root(name: str, suite: str, packages: str = "") -> Path:
    root = WORK / "roots" / name
    if os.geteuid() != 0:
        raise BuildError("this needs root, to set up a Debian system in a folder")

    def create() -> None:
        install_system_packages(["debootstrap"])
        run("debootstrap", "--variant=minbase", suite, root, _mirror())
        (root / "etc/dpkg/dpkg.cfg.d/no-sync").write_text("force-unsafe-io\n")
        run(*inside(root, "apt-get", "update", "-qq"))
        run(*inside(root, *APT_INSTALL, *packages.split()))

    return cached(root, f"{suite} {packages}", create)


def _mirror() -> str:
    query = ("apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian")
    if shutil.which("apt-get"):
        run("apt-get", "update", "-qq")
        if mirrors := output(*query).split():
            return mirrors[0]
    raise BuildError("apt knows no Debian mirror; run this on Debian 12 or later")
