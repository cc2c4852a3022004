"""Wrap the frozen folder in an .msi."""

import uuid
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

from installers.bundle.freeze import freeze
from installers.bundle.records import add_records, publish
from installers.project import HERE, PUBLISHER, SUMMARY, VERSION
from installers.toolchain.debian import inside
from installers.toolchain.python import WINDOWS
from installers.toolchain.steps import emptied, run
from installers.toolchain.wine import wine_root
from installers.windows.signing import sign

MSI = f"chatguard-{VERSION}-windows-x64.msi"
_WIX = "http://schemas.microsoft.com/wix/2006/wi"
# What wixl's subset of WiX cannot say.
_AMENDMENTS = (
    "UPDATE `Environment` SET `Name` = '=-*PATH'",  # the minus: undo it on uninstalling
    # Without AUTOSTART, an upgrade keeps the last choice.
    """UPDATE `Component` SET `Condition` = 'AUTOSTART="1" OR (AUTOSTARTFOUND AND NOT AUTOSTART)'
    WHERE `Component` = 'Autostart'""",
    """UPDATE `Property` SET `Value` = 'AUTOSTART;AUTOSTARTFOUND;INSTALLDIR;NEWERFOUND;OLDERFOUND'
    WHERE `Property` = 'SecureCustomProperties'""",
)


def build() -> None:
    package(freeze(WINDOWS))


def package(bundle: Path) -> None:
    add_records(bundle, WINDOWS)
    sign([path for path in bundle.rglob("*") if path.suffix.lower() in (".exe", ".dll", ".pyd")])
    stage = emptied(WINDOWS.work / "package")
    _file_list(bundle).write(stage / "files.wxs", encoding="utf-8")
    variables = {
        "Version": VERSION,
        "Publisher": PUBLISHER,
        "Summary": SUMMARY,
        "Icon": "../pyinstaller/chatguard/chatguard.ico",
    }
    wixl = ["wixl", "--arch=x64", *(f"--define={name}={text}" for name, text in variables.items())]
    sources = (HERE / "windows" / "chatguard.wxs", "files.wxs")
    run(*inside(wine_root(), "env", "-C", stage, *wixl, "--output", MSI, *sources))
    amend(stage / MSI, *_AMENDMENTS)
    sign([stage / MSI])
    publish(bundle, WINDOWS, stage / MSI)


def amend(msi: Path, *statements: str) -> None:
    queries = (word for statement in statements for word in ("-q", " ".join(statement.split())))
    run(*inside(wine_root(), "msibuild", msi, *queries))


def _file_list(bundle: Path) -> ElementTree:
    """One component a folder. One a file, as wixl-heat writes, makes installing slow."""
    wix = Element("Wix", xmlns=_WIX)
    fragment = SubElement(wix, "Fragment")
    folders = {bundle: SubElement(fragment, "DirectoryRef", Id="INSTALLDIR")}
    group = SubElement(fragment, "ComponentGroup", Id="Bundle")
    components: dict[Path, Element] = {}
    for number, path in enumerate(sorted(bundle.rglob("*"))):
        parent = folders[path.parent]
        if path.is_dir():
            folders[path] = SubElement(parent, "Directory", Id=f"d{number}", Name=path.name)
            continue
        if is_first := path.parent not in components:
            # No two versions are installed at once, so their components need not match.
            guid = str(uuid.uuid4()).upper()
            components[path.parent] = SubElement(
                parent, "Component", Id=f"c{number}", Guid=guid, Win64="yes"
            )
            SubElement(group, "ComponentRef", Id=f"c{number}")
        source = {"Source": f"../{path.relative_to(WINDOWS.work)}", "Name": path.name}
        key = "yes" if is_first else "no"
        SubElement(components[path.parent], "File", source, Id=f"f{number}", KeyPath=key)
    return ElementTree(wix)
