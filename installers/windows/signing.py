"""Authenticode signatures, made only when CHATGUARD_PFX names a certificate."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

from installers.toolchain.steps import run
from run import install_system_packages


def sign(paths: Iterable[Path]) -> None:
    """A file that its maker has signed keeps that signature."""
    if not (certificate := os.environ.get("CHATGUARD_PFX")):
        return
    install_system_packages(["osslsigncode"])
    command = ["osslsigncode", "sign", "-h", "sha256", "-n", "ChatGuard", "-pkcs12", certificate]
    command += ["-readpass", "/dev/stdin"]  # an argument would show in the process list
    if server := os.environ.get("CHATGUARD_TIMESTAMP_URL"):
        command += ["-ts", server]
    password = os.environ.get("CHATGUARD_PFX_PASSWORD", "").encode()
    for path in paths:
        if not _is_signed(path):
            signed = path.with_name(f"{path.name}.signed")
            run(*command, "-in", path, "-out", signed, input=password, stdout=subprocess.DEVNULL)
            signed.replace(path)


def _is_signed(path: Path) -> bool:
    signature = path.with_name(f"{path.name}.signature")
    extract = ("osslsigncode", "extract-signature", "-in", path, "-out", signature)
    found = subprocess.run(extract, capture_output=True, check=False).returncode == 0
    signature.unlink(missing_ok=True)
    return found
