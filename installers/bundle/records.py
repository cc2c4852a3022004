"""What goes with a build: licence texts, a CycloneDX SBOM and SHA-256 sums."""

import hashlib
import json
import shutil
import uuid
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from installers.bundle.inventory import Part, parts_of
from installers.project import DIST, VERSION
from installers.toolchain.python import Target
from installers.toolchain.steps import emptied

SUMS = "SHA256SUMS"
SBOM = f"chatguard-{VERSION}.cdx.json"


def downloads(target: Target) -> Path:
    return DIST / target.system


def add_records(bundle: Path, target: Target) -> None:
    """Put the licence texts and the SBOM in the frozen folder."""
    contents = bundle / "_internal"
    parts = parts_of(contents, target)
    _write_licences(parts, emptied(bundle / "licences"))
    sbom = _sbom(parts, contents / "guard" / "shipped")
    (bundle / SBOM).write_text(json.dumps(sbom, indent=2) + "\n", encoding="utf-8")


def publish(bundle: Path, target: Target, *installers: Path) -> None:
    """Replace the target's last build in dist/, now that this one is whole."""
    folder = emptied(downloads(target))
    shutil.copy(bundle / SBOM, folder)
    for installer in installers:
        shutil.move(installer, folder)
    paths = sorted(folder.iterdir())
    (folder / SUMS).write_text("".join(f"{sha256(path)}  {path.name}\n" for path in paths))
    for path in paths:
        print(f"{path.stat().st_size / 1e6:6.1f} MB  {path}")


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _write_licences(parts: list[Part], folder: Path) -> None:
    lines = ["The parts of ChatGuard. Each has a folder here with its licence texts.", ""]
    for part in parts:
        lines.append(f"{part.name} {part.version}: {part.licence}")
        for name, source in part.texts.items():
            copy = folder / f"{part.name}-{part.version}" / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
    (folder / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _sbom(parts: list[Part], model_folder: Path) -> dict[str, Any]:
    [product] = [_component(part) for part in parts if part.name == "chatguard"]
    components = [_component(part) for part in parts if part.name != "chatguard"]
    components.append(_model(model_folder))
    return {
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "serialNumber": uuid.uuid4().urn,
        "version": 1,
        "metadata": {
            "timestamp": datetime.now(UTC).isoformat(timespec="seconds"),
            "component": product
            | {"type": "application", "purl": f"pkg:generic/chatguard@{VERSION}"},
        },
        "components": components,
        "dependencies": [{"ref": "chatguard", "dependsOn": [c["bom-ref"] for c in components]}],
    }


def _component(part: Part) -> dict[str, Any]:
    return {
        "type": "library",
        "bom-ref": part.name,
        "name": part.name,
        "version": part.version,
        "purl": f"pkg:{part.origin}/{part.name}@{part.version}",
        "licenses": [{"license": {"name": part.licence}}],
        # A scanner can then tell that a wheel brings Qt, ICU or OpenBLAS with it.
        "components": [{"type": "file", "name": name} for name in part.libraries],
    }


def _model(folder: Path) -> dict[str, Any]:
    return {
        "type": "machine-learning-model",
        "bom-ref": "chatguard-model",
        "name": "chatguard-model",
        "version": VERSION,
        "description": "Finds private disclosures. NOTICE.md says what it was made from.",
        "components": [
            {
                "type": "file",
                "name": path.name,
                "hashes": [{"alg": "SHA-256", "content": sha256(path)}],
            }
            for path in sorted(folder.iterdir())
            if path.suffix in (".onnx", ".json")
        ],
    }
