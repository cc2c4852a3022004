"""Who made each file of a bundle. The licence texts and the SBOM both come from this."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path, PurePosixPath

from installers.project import HERE, BuildError
from installers.toolchain.python import Target

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|(thirdparty)?notice)(?!.*\.py)", re.IGNORECASE)
_LIBRARY = re.compile(r"\.(dll|pyd|dylib|so[.\d]*)$")
_QT_TEXTS = ("Qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt", "ICU.txt")
# For wheels that lack their licence's text, or offer a choice, or name theirs only vaguely.
_SUPPLIED = {
    "pyinstaller": ("GPL-2.0-or-later WITH Bootloader-exception", ()),
    "pyside6-essentials": ("LGPL-3.0-only", _QT_TEXTS),
    "python-stdnum": ("LGPL-2.1-or-later", ()),
    "shiboken6": ("LGPL-3.0-only", _QT_TEXTS[:3]),
    "tokenizers": ("Apache-2.0", ("Apache-2.0.txt",)),
}


@dataclass(frozen=True)
class Part:
    name: str
    version: str
    origin: str  # the type in its package URL
    licence: str
    texts: dict[str, Path]  # by the name under which each is shipped
    files: frozenset[str]

    @property
    def libraries(self) -> list[str]:
        return sorted(filter(_LIBRARY.search, self.files))


def parts_of(contents: Path, target: Target) -> list[Part]:
    """`contents` is the bundle's folder of modules and libraries."""
    files = {
        path.relative_to(contents).as_posix().removesuffix("c" if path.suffix == ".pyc" else "")
        for path in contents.rglob("*")
        if path.is_file() and not path.is_symlink()
    }
    parts = [_wheel(found, files) for found in distributions(path=[str(target.site_packages)])]
    unclaimed = files.difference(*(part.files for part in parts))
    parts += _conda_packages(target, set(filter(_LIBRARY.search, unclaimed)))
    if strays := sorted(filter(_LIBRARY.search, unclaimed.difference(*(p.files for p in parts)))):
        raise BuildError(f"no package accounts for {', '.join(strays)}")
    # The launchers are PyInstaller's.
    parts = [part for part in parts if part.files or part.name == "pyinstaller"]
    if bare := [part.name for part in parts if not part.texts]:
        raise BuildError(f"no licence text for {', '.join(bare)}: add it in {__file__}")
    return sorted(parts, key=lambda part: part.name)


def _wheel(wheel: Distribution, bundled: set[str]) -> Part:
    name = re.sub(r"[-_.]+", "-", wheel.name).lower()
    licence, supplied = _SUPPLIED.get(name) or (_declared_licence(wheel), ())
    record = wheel.files or []
    texts = {text: HERE / "licences" / text for text in supplied}
    for path in record:
        if _LICENCE_FILE.match(path.name) or "licenses" in path.parts:
            inner = "/".join(path.parts[1:]).removeprefix("licenses/") or path.name
            texts[inner] = Path(path.locate())
    return Part(name, wheel.version, "pypi", licence, texts, frozenset(map(str, record)) & bundled)


def _declared_licence(wheel: Distribution) -> str:
    fields = wheel.metadata
    classifiers = [c for c in fields.get_all("Classifier", []) if c.startswith("License ::")]
    declared = [
        *fields.get_all("License-Expression", []),
        *(text for text in fields.get_all("License", []) if "\n" not in text),
        *(classifier.rpartition(":: ")[2] for classifier in classifiers),
    ]
    return str(declared[0]) if declared else "see its licence text"


def _conda_packages(target: Target, libraries: set[str]) -> Iterator[Part]:
    """PyInstaller moves these libraries, so only their names can be matched."""
    for record in (target.environment / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        names = {PurePosixPath(path).name.lower() for path in package["files"]}
        own = frozenset(path for path in libraries if PurePosixPath(path).name.lower() in names)
        folder = Path(package["extracted_package_dir"], "info", "licenses")
        texts = {str(p.relative_to(folder)): p for p in folder.rglob("*") if p.is_file()}
        yield Part(package["name"], package["version"], "conda", package["license"], texts, own)
